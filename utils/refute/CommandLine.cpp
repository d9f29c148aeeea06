//===- CommandLine.cpp - What the user asked for --------------------------===//

#include "CommandLine.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace refute;

namespace {
enum class CommandOption : uint8_t {
#define REFUTE_COMMAND_OPTION(Id, ...) Id,
#include "refute/Basic/Options.inc"
};
} // namespace

void refute::printError(Error Cause) {
  WithColor::error(errs(), "refute") << toString(std::move(Cause)) << '\n';
}

void refute::printNote(StringRef Text) {
  WithColor::note(errs(), "refute") << Text << '\n';
}

ArrayRef<OptionInfo> refute::commandOptions() {
  static constexpr OptionInfo Table[] = {
#define REFUTE_COMMAND_OPTION(Id, ...) {__VA_ARGS__},
#include "refute/Basic/Options.inc"
  };
  return Table;
}

static std::string databaseAt(StringRef Path) {
  SmallString<128> File = Path;
  if (sys::fs::is_directory(Path))
    sys::path::append(File, "compile_commands.json");
  return std::string(File);
}

static bool parseShard(StringRef Value, CommandLine &Line) {
  auto [Share, Shares] = Value.split('/');
  unsigned Number = 0;
  if (Share.getAsInteger(10, Number) || Shares.getAsInteger(10, Line.Shards))
    return false;
  Line.Shard = Number - 1;
  return Line.Shard < Line.Shards;
}

static Error apply(unsigned Row, StringRef Value, CommandLine &Line) {
  using Action = CommandLine::Action;
  bool IsValid = true;
  switch (static_cast<CommandOption>(Row)) {
  case CommandOption::Database:
    Line.Database = databaseAt(Value);
    break;
  case CommandOption::Jobs:
    IsValid = !Value.getAsInteger(10, Line.Jobs) && Line.Jobs;
    break;
  case CommandOption::Shard:
    IsValid = parseShard(Value, Line);
    break;
  case CommandOption::Step: {
    Expected<unsigned> Index =
        lookUpName("step", Value, {"summarize", "scan", "merge"});
    if (!Index)
      return Index.takeError();
    Line.Until = static_cast<CommandLine::Step>(*Index);
    break;
  }
  case CommandOption::Explain:
    Line.Does = Action::Explain;
    Value.consume_front("refute-");
    return parseCheck(Value).moveInto(Line.Explained);
  case CommandOption::Fix:
    Line.Fixes = true;
    break;
  case CommandOption::Launch:
    Line.Does = Action::Launch;
    break;
  case CommandOption::Serve:
    Line.Does = Action::Serve;
    break;
  case CommandOption::PrintFlags:
    Line.Does = Action::PrintFlags;
    break;
  case CommandOption::ListChecks:
    Line.Does = Action::ListChecks;
    break;
  case CommandOption::ShowVersion:
    Line.Does = Action::Version;
    break;
  case CommandOption::ShowHelp:
    Line.Does = Action::Help;
    break;
  }
  const OptionInfo &Info = commandOptions()[Row];
  return IsValid
             ? Error::success()
             : makeError(diag::BadOptionValue, Value, Info.Name, Info.Value);
}

/// Takes one `NAME` or `NAME=VALUE` of either table.
static Error addOption(StringRef Option, CommandLine &Line) {
  auto [Name, Value] = Option.split('=');
  SmallVector<StringRef> Names;
  for (ArrayRef<OptionInfo> Table : {commandOptions(), allOptions()})
    for (const OptionInfo &Info : Table)
      Names.push_back(Info.Name);
  Expected<unsigned> Row = lookUpName("option", Name, Names);
  if (!Row)
    return Row.takeError();
  if (*Row >= commandOptions().size()) {
    Line.Options.emplace_back(Option);
    return Error::success();
  }
  if (Error Cause = commandOptions()[*Row].checkForm(Option))
    return Cause;
  return apply(*Row, Value, Line);
}

/// The `NAME=VALUE` that the short option at the front of \p Arguments stands
/// for. Its value may be the next argument, which is then taken.
static Expected<std::string> expandShort(ArrayRef<const char *> &Arguments) {
  StringRef Argument = Arguments.front();
  if (Argument == "-h")
    return "help";
  StringRef Name = StringSwitch<StringRef>(Argument.take_front(2))
                       .Case("-p", "database")
                       .Case("-j", "jobs")
                       .Case("-o", "output")
                       .Default("");
  if (Name.empty())
    return makeError(diag::NotAnOption, Argument);
  StringRef Value = Argument.drop_front(2);
  Value.consume_front("=");
  if (Argument.size() == 2 && Arguments.size() > 1) {
    Arguments = Arguments.drop_front();
    Value = Arguments.front();
  }
  return (Name + "=" + Value).str();
}

Expected<CommandLine> CommandLine::parse(ArrayRef<const char *> Arguments) {
  CommandLine Line;
  for (; !Arguments.empty(); Arguments = Arguments.drop_front()) {
    StringRef Argument = Arguments.front();
    if (Argument == "--") {
      Line.CompilerFlags.assign(Arguments.begin() + 1, Arguments.end());
      break;
    }
    if (!Argument.starts_with('-')) {
      Line.Files.emplace_back(Argument);
      continue;
    }
    Expected<std::string> Option =
        Argument.consume_front("--") ? Argument.str() : expandShort(Arguments);
    if (!Option)
      return Option.takeError();
    if (Error Cause = addOption(*Option, Line))
      return Cause;
    if (Line.Does == Action::Launch) {
      Line.Launched.assign(Arguments.begin() + 1, Arguments.end());
      if (Line.Launched.empty())
        return makeError(diag::NothingToLaunch);
      break;
    }
  }
  if (is_contained({Action::Launch, Action::Serve}, Line.Does) &&
      (!Line.Files.empty() || Line.Fixes || Line.Until || Line.Shards > 1))
    return makeError(diag::OnlyForScan);
  if (Line.Does == Action::Scan && Line.Files.empty() && Line.Database.empty())
    return makeError(diag::NoInput);
  if (Line.Until == Step::Merge && Line.Shards > 1)
    return makeError(diag::MergeOfShard);
  // Only a compile and an editor keep the user waiting.
  if (Line.Does == Action::Scan)
    Line.Options.emplace_back("thorough");
  return Line;
}

std::string CommandLine::installed(StringRef Path) const {
  using sys::path::parent_path;
  return (parent_path(parent_path(Program)).rtrim('/') + "/" + Path).str();
}
