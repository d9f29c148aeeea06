//===- Settings.cpp - Options from arguments and from .refute -------------===//

#include "refute/Report/Settings.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Report/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace refute;

std::string refute::findSettings(StringRef Path) {
  std::string Start = canonicalPath(Path);
  for (StringRef Folder = Start; !Folder.empty();
       Folder = sys::path::parent_path(Folder)) {
    SmallString<128> Candidate = Folder;
    sys::path::append(Candidate, ".refute");
    if (sys::fs::is_regular_file(Candidate))
      return std::string(Candidate);
  }
  return "";
}

namespace {

/// Applies a YAML mapping from the names of options to their values.
class SettingsReader {
public:
  SettingsReader(StringRef Path, Options &Opts)
      : Path(Path), Folder(sys::path::parent_path(canonicalPath(Path))),
        Opts(Opts) {}

  Error read(StringRef Text);

private:
  Error applyAll(yaml::KeyValueNode &Setting);
  Error apply(const OptionInfo &Option, yaml::Node *Value);

  StringRef Path;
  std::string Folder;
  Options &Opts;
};

} // namespace

static Expected<std::string> textOf(yaml::Node *Node) {
  if (const auto *Block = dyn_cast_if_present<yaml::BlockScalarNode>(Node))
    return Block->getValue().trim().str();
  SmallString<64> Storage;
  if (const auto *Scalar = dyn_cast_if_present<yaml::ScalarNode>(Node))
    return Scalar->getValue(Storage).str();
  return makeError(diag::SettingNotText);
}

static bool takesPath(const OptionInfo &Option) {
  return Option.Value == "FILE" || Option.Value == "DIR";
}

/// A pattern that matches \p Text alone.
static std::string quotePattern(StringRef Text) {
  std::string Quoted;
  for (char C : Text) {
    if (StringRef("?*[{\\").contains(C))
      Quoted += '\\';
    Quoted += C;
  }
  return Quoted;
}

/// Makes the relative ones of \p Patterns start at \p Folder.
static void anchor(MutableArrayRef<std::string> Patterns, StringRef Folder) {
  for (std::string &Pattern : Patterns)
    if (!Pattern.starts_with('/'))
      Pattern = (quotePattern(Folder.rtrim('/')) + "/" +
                 sys::path::remove_leading_dotslash(Pattern))
                    .str();
}

Error SettingsReader::apply(const OptionInfo &Option, yaml::Node *Value) {
  Expected<std::string> Text = textOf(Value);
  if (!Text)
    return Text.takeError();
  if (Option.Value.empty()) {
    std::optional<bool> IsOn = yaml::parseBool(*Text);
    if (!IsOn)
      return makeError(diag::SettingNotFlag, Option.Name);
    return *IsOn ? Opts.set(Option.Name) : Error::success();
  }

  SmallString<128> Full(*Text);
  if (!Full.empty() && takesPath(Option))
    sys::path::make_absolute(Folder, Full);
  size_t Excluded = Opts.Excludes.size(), Public = Opts.PublicHeaders.size(),
         Required = Opts.RequireVerified.size();
  if (Error Cause = Opts.set((Option.Name + "=" + Full).str()))
    return Cause;
  anchor(MutableArrayRef(Opts.Excludes).drop_front(Excluded), Folder);
  anchor(MutableArrayRef(Opts.PublicHeaders).drop_front(Public), Folder);
  anchor(MutableArrayRef(Opts.RequireVerified).drop_front(Required), Folder);
  return Error::success();
}

Error SettingsReader::applyAll(yaml::KeyValueNode &Setting) {
  Expected<std::string> Name = textOf(Setting.getKey());
  if (!Name)
    return Name.takeError();
  if (*Name == "config")
    return makeError(diag::SettingsNest);
  Expected<const OptionInfo &> Option = lookUpOption(*Name);
  if (!Option)
    return Option.takeError();
  auto *List = dyn_cast_if_present<yaml::SequenceNode>(Setting.getValue());
  if (!List)
    return apply(*Option, Setting.getValue());
  // The parser cannot leave a list half read.
  Error Causes = Error::success();
  for (yaml::Node &Item : *List)
    Causes = joinErrors(std::move(Causes), apply(*Option, &Item));
  return Causes;
}

Error SettingsReader::read(StringRef Text) {
  if (size_t At = 0; !json::isUTF8(Text, &At))
    return makeError(diag::SettingsNotUTF8, Path,
                     1 + Text.take_front(At).count('\n'),
                     static_cast<unsigned>(Text.bytes_begin()[At]));
  std::string FirstError;
  SourceMgr Sources;
  Sources.setDiagHandler(
      [](const SMDiagnostic &D, void *Context) {
        if (auto &First = *static_cast<std::string *>(Context); First.empty())
          First = formatv("{0}:{1}:{2}: {3}", D.getFilename(), D.getLineNo(),
                          D.getColumnNo() + 1, D.getMessage());
      },
      &FirstError);
  yaml::Stream Stream(MemoryBufferRef(Text, Path), Sources);
  for (yaml::Document &Document : Stream) {
    yaml::Node *Root = Document.getRoot();
    if (auto *Settings = dyn_cast_if_present<yaml::MappingNode>(Root)) {
      for (yaml::KeyValueNode &Setting : *Settings)
        if (Error Cause = applyAll(Setting))
          Stream.printError(Setting.getKey(), toString(std::move(Cause)));
    } else if (Root && !isa<yaml::NullNode>(Root)) {
      Stream.printError(Root, diag::SettingsNotMapping);
    }
  }
  return FirstError.empty() ? Error::success() : createStringError(FirstError);
}

/// Applies the settings file and then \p Arguments.
static Expected<Options> layer(ArrayRef<std::string> Arguments, StringRef Path,
                               Options Opts) {
  for (StringRef Argument : Arguments)
    if (Argument.consume_front("config="))
      Path = Argument;
  Opts.Config = Path;
  if (!Path.empty()) {
    Expected<std::string> Text = readText("settings", Path);
    if (!Text)
      return Text.takeError();
    if (Error Cause = SettingsReader(Path, Opts).read(*Text))
      return Cause;
  }
  for (const std::string &Argument : Arguments)
    if (Error Cause = Opts.set(Argument))
      return Cause;
  return Opts;
}

Expected<Options> refute::parseOptions(ArrayRef<std::string> Arguments,
                                       StringRef Found,
                                       const Options &Defaults) {
  Expected<Options> Opts = layer(Arguments, Found, Defaults);
  // These formats show every verdict, so the engine has to reach them all.
  if (Opts &&
      is_contained({ReportFormat::Json, ReportFormat::Html}, Opts->Format))
    Opts->Verdicts = true;
  return Opts;
}

Expected<Options> refute::parsePluginOptions(ArrayRef<std::string> Arguments) {
  for (StringRef Argument : Arguments)
    if (StringRef Name = Argument.split('=').first;
        Name == "format" || Name == "output")
      return makeError(diag::CommandOnly, Name);
  return layer(Arguments, "", {});
}

Expected<std::vector<std::string>>
refute::pluginFlags(StringRef Plugin, ArrayRef<std::string> Arguments,
                    StringRef Found) {
  std::vector<std::string> Given = Arguments;
  if (!Found.empty())
    Given.insert(Given.begin(), ("config=" + Found).str());
  Expected<Options> Opts = parsePluginOptions(Given);
  if (!Opts)
    return Opts.takeError();

  std::vector<std::string> Flags = {"-fplugin=" + canonicalPath(Plugin)};
  auto Add = [&](const Twine &Argument) {
    Flags.push_back(("-fplugin-arg-refute-" + Argument).str());
  };
  for (StringRef Argument : Arguments) {
    auto [Name, Value] = Argument.split('=');
    if (!takesPath(cantFail(lookUpOption(Name))))
      Add(Argument);
    else if (Name != "config" && Name != "baseline")
      Add(Name + "=" + canonicalPath(Value));
  }

  std::string Contents;
  StringRef Baseline =
      Opts->WriteBaseline.empty() ? StringRef(Opts->Baseline) : "";
  for (auto [Name, Path] :
       {std::pair<StringRef, StringRef>{"config", Opts->Config},
        {"baseline", Baseline}}) {
    if (Path.empty())
      continue;
    Expected<std::string> Text = readText(Name, Path);
    if (!Text)
      return Text.takeError();
    Add(Name + "=" + canonicalPath(Path));
    Contents += *Text;
  }
  if (!Contents.empty())
    Add("stamp=" + utohexstr(xxh3_64bits(Contents)));
  return Flags;
}
