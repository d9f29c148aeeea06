//===- Compiles.cpp - The files to scan, and their flags ------------------===//

#include "Compiles.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/EK9/Scan.h"
#include "refute/Report/Files.h"
#include "refute/Store/SummaryStore.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace refute;
using namespace clang::options;
using namespace clang::tooling;

/// Errors to Clang, which code that is built with GCC may well contain.
static constexpr const char *Leniencies[] = {
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-Wno-c++11-narrowing",
    "-Wno-register"};

/// Whether \p A names an input or an output, loads a plugin, or makes errors of
/// warnings.
static bool isUnwanted(const opt::Arg &A) {
  static constexpr ID Always[] = {OPT_INPUT,
                                  OPT__DASH_DASH,
                                  OPT_o,
                                  OPT_Action_Group,
                                  OPT_M_Group,
                                  OPT_save_temps_EQ,
                                  OPT_fplugin_EQ,
                                  OPT_fplugin_arg,
                                  OPT_fpass_plugin_EQ,
                                  OPT_pedantic_errors,
                                  OPT_gen_cdb_fragment_path,
                                  OPT_mtune_EQ};
  const opt::Option &Option = A.getOption();
  if (Option.matches(OPT_W_Joined))
    return StringRef(A.getValue()).starts_with("error");
  if (Option.matches(OPT_include))
    return sys::path::filename(A.getValue()) == SummaryStore::StampName;
  return any_of(Always, [&](ID Kind) { return Option.matches(Kind); });
}

/// CMake and Meson keep the objects of each target in a folder of its own.
static Digest targetOf(StringRef Directory, StringRef Output) {
  SmallString<128> Path = Output;
  sys::path::make_absolute(Directory, Path);
  for (StringRef Folder = sys::path::parent_path(Path);
       Folder.size() > Directory.size();
       Folder = sys::path::parent_path(Folder))
    if (Folder.ends_with(".p") ||
        (Folder.ends_with(".dir") &&
         sys::path::parent_path(Folder).ends_with("CMakeFiles")))
      return digestOf(Folder);
  return 0;
}

/// \p Language is what `-x` says, if anything.
static bool isCOrCXX(StringRef File, StringRef Language) {
  using namespace clang::driver::types;
  return is_contained(
      {TY_C, TY_CXX, TY_PP_C, TY_PP_CXX, TY_CHeader, TY_CXXHeader},
      Language.empty()
          ? lookupTypeForExtension(sys::path::extension(File).substr(1))
          : lookupTypeForTypeSpecifier(Language.str().c_str()));
}

/// The command that parses the file as \p Given would. Clang's driver finds its
/// own headers from its path.
static std::vector<std::string> commandFor(const CompileCommand &Command,
                                           const opt::InputArgList &Given,
                                           bool IsFromDatabase) {
  opt::ArgStringList Kept = {REFUTE_CLANG, "-fsyntax-only"};
  if (IsFromDatabase && !StringRef(Command.CommandLine[0]).contains("clang"))
    append_range(Kept, Leniencies);
  for (const opt::Arg *A : Given) {
    bool IsForeign = A->getOption().matches(OPT_UNKNOWN) ||
                     A->getOption().hasFlag(Unsupported);
    // A response file that is still here could not be read, which is
    // told when the file's turn comes.
    if (isResponseFile(Given.getArgString(A->getIndex())) ||
        !(isUnwanted(*A) || (IsForeign && IsFromDatabase)))
      A->render(Given, Kept);
  }
  Kept.append({"--", Command.Filename.c_str()});
  return {Kept.begin(), Kept.end()};
}

/// None for a database's entry in another language. \p Extra has the last word.
static std::optional<Compile> compileOf(const CompileCommand &Command,
                                        ArrayRef<std::string> Extra,
                                        bool IsFromDatabase) {
  if (Command.CommandLine.empty())
    return std::nullopt;
  Compile C;
  C.Directory = canonicalPath(Command.Directory);
  SmallVector<const char *> Words;
  for (const std::string &Word :
       concat<const std::string>(drop_begin(Command.CommandLine), Extra))
    Words.push_back(Word.c_str());
  BumpPtrAllocator Memory;
  consumeError(cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                   .setCurrentDir(C.Directory)
                   .expandResponseFiles(Words));
  unsigned MissingAt = 0, MissingCount = 0;
  opt::InputArgList Given = clang::getDriverOptTable().ParseArgs(
      Words, MissingAt, MissingCount, opt::Visibility(ClangOption));
  if (IsFromDatabase &&
      !isCOrCXX(Command.Filename, Given.getLastArgValue(OPT_x)))
    return std::nullopt;

  SmallString<128> File(Command.Filename);
  sys::path::make_absolute(C.Directory, File);
  C.File = canonicalPath(File);
  C.Arguments = commandFor(Command, Given, IsFromDatabase);
  C.Target = targetOf(C.Directory, Given.getLastArgValue(OPT_o));
  C.Id = Writer()(C.File, C.Directory, C.Arguments, C.Target).digest();
  C.IsFromDatabase = IsFromDatabase;
  return C;
}

static Expected<std::vector<CompileCommand>> readDatabase(StringRef Path) {
  if (!sys::fs::exists(Path))
    return makeError(diag::NoDatabase, Path);
  Expected<std::string> Text = readText("compilation database", Path);
  if (!Text)
    return Text.takeError();
  std::string Problem;
  std::unique_ptr<CompilationDatabase> Database =
      JSONCompilationDatabase::loadFromBuffer(*Text, Problem,
                                              JSONCommandLineSyntax::Gnu);
  if (!Database)
    return makeError(diag::CannotReadFile, "compilation database", Path,
                     Problem);
  // The name of a cross compiler counts only if its target is known.
  InitializeAllTargetInfos();
  return inferTargetAndDriverMode(std::move(Database))->getAllCompileCommands();
}

static Expected<std::vector<Compile>> fromDatabase(const CommandLine &Line) {
  Expected<std::vector<CompileCommand>> Commands = readDatabase(Line.Database);
  if (!Commands)
    return Commands.takeError();
  std::string Home = canonicalPath(sys::path::parent_path(Line.Database));
  std::vector<Compile> Compiles;
  for (CompileCommand &Command : *Commands) {
    SmallString<128> Directory(Command.Directory);
    sys::path::make_absolute(Home, Directory);
    Command.Directory = Directory.str();
    if (auto C = compileOf(Command, Line.CompilerFlags, true))
      Compiles.push_back(std::move(*C));
  }
  if (Compiles.empty())
    return makeError(diag::EmptyDatabase, Line.Database);
  return Compiles;
}

/// Leaves only \p Files to be scanned, if there are any.
static Error restrictTo(ArrayRef<std::string> Files,
                        MutableArrayRef<Compile> Compiles) {
  StringSet<> Listed, Wanted;
  for (const Compile &C : Compiles)
    Listed.insert(C.File);
  for (const std::string &File : Files)
    if (!Listed.contains(Wanted.insert(canonicalPath(File)).first->getKey()) &&
        !ek9::isSourceFile(File))
      return makeError(diag::NotInDatabase, File);
  for (Compile &C : Compiles)
    C.IsScanned = Files.empty() || Wanted.contains(C.File);
  return Error::success();
}

static std::vector<Compile> fromFiles(const CommandLine &Line) {
  FixedCompilationDatabase Database(".", Line.CompilerFlags);
  std::vector<Compile> Compiles;
  for (const std::string &File : Line.Files)
    if (!ek9::isSourceFile(File))
      Compiles.push_back(
          *compileOf(Database.getCompileCommands(File).front(), {}, false));
  return Compiles;
}

Expected<std::vector<Compile>> refute::listCompiles(const CommandLine &Line) {
  Expected<std::vector<Compile>> Compiles =
      Line.Database.empty() ? fromFiles(Line) : fromDatabase(Line);
  if (!Compiles)
    return Compiles;
  if (Error Cause = restrictTo(Line.Files, *Compiles))
    return Cause;
  sort(*Compiles, [](const Compile &A, const Compile &B) {
    return std::tie(A.File, A.Id) < std::tie(B.File, B.Id);
  });
  Compiles->erase(
      unique(*Compiles,
             [](const Compile &A, const Compile &B) { return A.Id == B.Id; }),
      Compiles->end());
  return Compiles;
}
