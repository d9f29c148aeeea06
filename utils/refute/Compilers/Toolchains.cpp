//===- Toolchains.cpp - Makes Clang read as another compiler --------------===//

#include "Toolchains.h"
#include "Invocation.h"
#include "Query.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Report/Files.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace refute;
using namespace clang::options;

Toolchains::Toolchains(const CommandLine &Line)
    : Driver(driverPath(Line)),
      IsWary(Line.Does == CommandLine::Action::Serve) {}

static bool describesMachine(const CompilerArgument &A) {
  StringRef Word = A.Words.front();
  if (Word.starts_with("-m"))
    return !A.isOneOf({OPT_mllvm});
  // Some code models are errors without the flags for position independence.
  return Word == "-fno-short-enums" ||
         A.isOneOf({OPT_target, OPT_std_EQ, OPT_ansi, OPT_stdlib_EQ,
                    OPT_gcc_toolchain, OPT_gcc_install_dir_EQ, OPT_isysroot,
                    OPT_nostdinc, OPT_nostdincxx, OPT_nostdlibinc,
                    OPT_mlittle_endian, OPT_mbig_endian, OPT_fshort_enums,
                    OPT_fshort_wchar, OPT_fno_short_wchar, OPT_fno_pic,
                    OPT_fno_PIC, OPT_fno_pie, OPT_fno_PIE});
}

/// The flags that bear on the target, the system's headers or the types.
std::vector<std::string>
Toolchains::machineFlags(const CompilerCommand &Command) const {
  std::vector<std::string> Flags;
  for (const CompilerArgument &A : Command.Arguments) {
    if (A.isOneOf({OPT__sysroot_EQ})) {
      Flags.push_back("--sysroot=" + Command.absolute(A.Value));
    } else if (A.isOneOf({OPT_specs_EQ, OPT_specs})) {
      // Specs can run any program. Those that come with the compiler have no
      // folder in their name.
      std::string Own = Command.absolute(A.Value);
      bool IsOwn = sys::fs::exists(Own);
      if (!IsWary || !(IsOwn || sys::fs::exists(A.Value)))
        Flags.push_back("-specs=" + (IsOwn ? Own : A.Value));
    } else if (describesMachine(A)) {
      append_range(Flags, A.Words);
    }
  }
  return Flags;
}

/// The path of the command's compiler, if it is there and may be run.
Expected<std::string> Toolchains::locate(const CompilerCommand &Command) const {
  StringRef Name = sys::path::filename(Command.Compiler);
  ErrorOr<std::string> Installed = sys::findProgramByName(Name);
  std::string Path = Name != Command.Compiler
                         ? Command.absolute(Command.Compiler)
                     : Installed ? *Installed
                                 : "";
  if (!sys::fs::can_execute(Path))
    return makeError(diag::CompilerMissing);
  if (IsWary && !(Installed && sys::fs::equivalent(*Installed, Path) &&
                  (isNamedLikeCompiler(Name) || Name.ends_with("cc") ||
                   Name.ends_with("++") || Name.ends_with("cxx"))))
    return makeError(diag::CompilerNotRun);
  return Path;
}

/// The standard that \p Answer's compiler follows.
static StringRef standardOf(const CompilerAnswer &Answer) {
  auto Year = [&](const char *Macro) {
    unsigned Found = 0;
    if (auto Version = Answer.Macros.find(Macro);
        Version != Answer.Macros.end())
      to_integer(StringRef(Version->second).take_front(4), Found);
    return Found;
  };
  // The version of a draft lies before the year of its standard.
  static constexpr std::pair<unsigned, const char *> CXX[] =
      {{1998, "gnu++98"}, {2011, "gnu++11"}, {2014, "gnu++14"},
       {2017, "gnu++17"}, {2020, "gnu++20"}, {2023, "gnu++23"},
       {9999, "gnu++26"}},
                                                     C[] = {{1994, "gnu89"},
                                                            {1999, "gnu99"},
                                                            {2011, "gnu11"},
                                                            {2017, "gnu17"},
                                                            {9999, "gnu23"}};
  bool IsCXX = Year("__cplusplus");
  unsigned Version = Year(IsCXX ? "__cplusplus" : "__STDC_VERSION__");
  return find_if(IsCXX ? ArrayRef(CXX) : ArrayRef(C),
                 [&](const auto &Row) { return Version <= Row.first; })
      ->second;
}

static void addTypes(const CompilerAnswer &Answer,
                     std::vector<std::string> &Flags) {
  const auto &Macros = Answer.Macros;
  Flags.emplace_back(Macros.contains("__CHAR_UNSIGNED__") ? "-funsigned-char"
                                                          : "-fsigned-char");
  if (Answer.HasShortEnums)
    Flags.emplace_back("-fshort-enums");
  // <stdint.h> takes its types from these. Clang's own are as good for the
  // C libraries of the systems that it knows.
  if (Triple(Triple::normalize(Answer.Target)).getOS() != Triple::UnknownOS)
    return;
  static const Regex OfInteger(
      R"(^__U?INT(_LEAST|_FAST)?([0-9]+|PTR)_(TYPE__|MAX__|WIDTH__|C\(c\))$)");
  for (const auto &[Name, Value] : Macros)
    if (OfInteger.match(Name))
      append_values(Flags, "-U" + StringRef(Name).split('(').first.str(),
                    "-D" + Name + "=" + Value);
}

/// The compiler's folders, but with Clang's builtin headers in place of its
/// own, which only it can read.
static void addHeaders(const CompilerAnswer &Answer, StringRef Builtin,
                       std::vector<std::string> &Flags) {
  Flags.emplace_back("-nostdlibinc");
  for (const std::string &Folder : Answer.Folders) {
    bool IsBuiltin = sys::fs::exists(Folder + "/stdarg.h") &&
                     !sys::fs::exists(Folder + "/stdlib.h");
    if (!Folder.ends_with("/include-fixed"))
      append_values(Flags, "-isystem", IsBuiltin ? Builtin.str() : Folder);
  }
}

/// Names a type that has another size in \p Ours; empty if none has.
static std::string difference(const CompilerAnswer &Answer,
                              const clang::TargetInfo &Ours) {
  const std::tuple<const char *, const char *, uint64_t> Sizes[] = {
      {"short", "SHORT", Ours.getShortWidth()},
      {"int", "INT", Ours.getIntWidth()},
      {"long", "LONG", Ours.getLongWidth()},
      {"long long", "LONG_LONG", Ours.getLongLongWidth()},
      {"void *", "POINTER", Ours.getPointerWidth(clang::LangAS::Default)},
      {"size_t", "SIZE_T", Ours.getTypeWidth(Ours.getSizeType())},
      {"wchar_t", "WCHAR_T", Ours.getWCharWidth()},
      {"float", "FLOAT", Ours.getFloatWidth()},
      {"double", "DOUBLE", Ours.getDoubleWidth()},
      {"long double", "LONG_DOUBLE", Ours.getLongDoubleWidth()}};
  for (auto [Type, Macro, Bits] : Sizes)
    if (auto Theirs = Answer.Macros.find(formatv("__SIZEOF_{0}__", Macro));
        Theirs != Answer.Macros.end() && Theirs->second != utostr(Bits / 8))
      return message(diag::SizeDiffers, Type, Theirs->second, Bits / 8);
  auto Order = Answer.Macros.find("__BYTE_ORDER__");
  if (Order != Answer.Macros.end() &&
      (Order->second == "__ORDER_BIG_ENDIAN__") != Ours.isBigEndian())
    return diag::ByteOrderDiffers;
  return "";
}

/// What the name of a compiler that can't be asked, for \p Reason, tells.
static Toolchain guess(const CompilerCommand &Command, StringRef Reason) {
  StringRef Name = sys::path::filename(Command.Compiler);
  std::string Prefix =
      clang::driver::ToolChain::getTargetAndModeFromProgramName(Name)
          .TargetPrefix;
  bool IsNamed = Command.find(OPT_target);
  Triple Target(Triple::normalize(IsNamed ? Command.valueOf(OPT_target).str()
                                  : Prefix.empty()
                                      ? sys::getDefaultTargetTriple()
                                      : Prefix));
  Toolchain Result;
  if (Target.getArch() == Triple::UnknownArch ||
      !(IsNamed || isNamedLikeCompiler(Name))) {
    Result.Obstacle = message(diag::UnknownTarget, Command.Compiler, Reason);
    return Result;
  }
  Result.Before = {"--target=" + Target.str()};
  // As GCC has them for Arm without an operating system.
  if ((Target.isARM() || Target.isThumb()) &&
      Target.getOS() == Triple::UnknownOS && !Name.contains("clang"))
    Result.Before.emplace_back("-fshort-enums");
  if (!IsNamed)
    Result.Assumption = message(diag::TargetAssumed, Command.Compiler, Reason,
                                join(Result.Before, " "));
  return Result;
}

/// Neither `cl` nor `clang-cl` takes GCC's options. The former has one program
/// for each architecture, in a folder of that name.
static Toolchain describeCl(const CompilerCommand &Command) {
  Toolchain Result;
  if (sys::path::filename(Command.Compiler).contains("clang") ||
      Command.find(OPT_target))
    return Result;
  StringRef Folder =
      sys::path::filename(sys::path::parent_path(Command.Compiler));
  StringRef Machine = StringSwitch<StringRef>(Folder)
                          .CaseLower("x64", "x86_64")
                          .CaseLower("x86", "i686")
                          .CaseLower("arm64", "aarch64")
                          .CaseLower("arm", "thumbv7")
                          .Default("");
  Result.Before = {formatv("--target={0}-pc-windows-msvc",
                           Machine.empty() ? "x86_64" : Machine)};
  if (Machine.empty())
    Result.Assumption = message(diag::TargetAssumed, Command.Compiler,
                                diag::NotLikeGCC, Result.Before.front());
  return Result;
}

Toolchain Toolchains::describe(const CompilerCommand &Command,
                               ArrayRef<std::string> Flags) const {
  if (Command.IsCl)
    return describeCl(Command);
  Expected<std::string> Path = locate(Command);
  Expected<CompilerAnswer> Answer =
      Path ? askCompiler(*Path, Flags) : Path.takeError();
  if (!Answer)
    return guess(Command, toString(Answer.takeError()));

  Toolchain Result;
  Result.Before = {"--target=" + Answer->Target,
                   ("-std=" + standardOf(*Answer)).str()};
  addTypes(*Answer, Result.Before);
  addHeaders(*Answer, builtinHeaders(Driver), Result.After);

  std::vector<std::string> Words = {Driver};
  append_range(Words, Result.Before);
  append_range(Words, Flags);
  std::string Problem = diag::TargetUnknownToClang;
  inspectTarget(Words, [&](const clang::TargetInfo &Ours) {
    Problem = difference(*Answer, Ours);
  });
  if (!Problem.empty())
    Result.Obstacle =
        message(diag::CannotImitate, Command.Compiler, Answer->Target, Problem);
  return Result;
}

const Toolchain &Toolchains::of(const CompilerCommand &Command, bool IsCXX) {
  std::vector<std::string> Flags = machineFlags(Command);
  Flags.emplace_back(IsCXX ? "-xc++" : "-xc");
  std::vector<std::string> Key = Flags;
  append_values(Key, Command.IsCl ? "cl" : "",
                StringRef(Command.Compiler).contains('/')
                    ? Command.absolute(Command.Compiler)
                    : Command.Compiler);
  auto [Entry, IsNew] = Known.try_emplace(std::move(Key));
  if (IsNew)
    Entry->second = describe(Command, Flags);
  return Entry->second;
}

void Toolchains::forgetFailures() {
  std::erase_if(Known, [](const auto &Entry) {
    return !Entry.second.Assumption.empty() || !Entry.second.Obstacle.empty();
  });
}
