//===- Compiles.cpp - The files to scan, and their flags ------------------===//

#include "Compiles.h"
#include "Compilers/Translator.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/EK9/Scan.h"
#include "refute/Report/Files.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace refute;
using namespace clang::tooling;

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
  std::vector<CompileCommand> Entries = Database->getAllCompileCommands();
  erase_if(Entries,
           [](const auto &Entry) { return Entry.CommandLine.empty(); });
  return Entries;
}

/// Gives each of \p Files that has no command, such as a header, that of the
/// file whose path is most like its own. \p Commands are those of \p Compiles.
static void borrowCommands(ArrayRef<std::string> Files,
                           ArrayRef<const CompilerCommand *> Commands,
                           Translator &ToClang,
                           std::vector<Compile> &Compiles) {
  for (const std::string &File : Files) {
    auto Likeness = [&](size_t N) {
      return std::pair(Compiles[N].File == File,
                       mismatch(File, Compiles[N].File).first - File.begin());
    };
    size_t Nearest = 0;
    for (size_t N = 1; N != Commands.size(); ++N)
      if (Likeness(N) > Likeness(Nearest))
        Nearest = N;
    if (Compiles[Nearest].File == File || ek9::isSourceFile(File))
      continue;
    auto C = ToClang.translate(*Commands[Nearest], File, /*IsFromBuild=*/true);
    if (!C) {
      C = ToClang.translate(*Commands[Nearest], File, /*IsFromBuild=*/false);
      C->Obstacle = diag::NotSupported;
    }
    Compiles.push_back(std::move(*C));
  }
}

static Expected<std::vector<Compile>> fromDatabase(const CommandLine &Line,
                                                   Toolchains &Compilers) {
  std::vector<CompileCommand> Entries;
  if (Error Cause = readDatabase(Line.Database).moveInto(Entries))
    return Cause;
  std::string Home = canonicalPath(sys::path::parent_path(Line.Database));
  Translator ToClang(Line, Compilers);
  std::vector<CompilerCommand> Commands;
  for (CompileCommand &Entry : Entries) {
    SmallString<128> Directory(Entry.Directory);
    sys::path::make_absolute(Home, Directory);
    // The user's flags have the last word.
    Entry.CommandLine.insert(find(Entry.CommandLine, "--"),
                             Line.CompilerFlags.begin(),
                             Line.CompilerFlags.end());
    Commands.push_back(
        CompilerCommand::parse(Entry.CommandLine, Directory, Entry.Filename));
    ToClang.notePrecompiled(Commands.back(), Entry.Filename);
  }

  std::vector<Compile> Compiles;
  std::vector<const CompilerCommand *> Used;
  std::set<std::string> Skipped;
  for (auto [Command, Entry] : zip_equal(Commands, Entries)) {
    StringRef File = Entry.Filename;
    if (auto C = ToClang.translate(Command, File, /*IsFromBuild=*/true)) {
      Compiles.push_back(std::move(*C));
      Used.push_back(&Command);
    } else {
      Skipped.insert(displayPath(canonicalPath(Command.absolute(File))));
    }
  }
  if (Compiles.empty())
    return makeError(diag::EmptyDatabase, Line.Database);
  if (Line.Does == CommandLine::Action::Serve)
    borrowCommands(Line.Files, Used, ToClang, Compiles);
  if (!Skipped.empty() && Line.Files.empty())
    printNote(message(diag::OtherLanguages, join(Skipped, ", ")));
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

static std::vector<Compile> fromFiles(const CommandLine &Line,
                                      Toolchains &Compilers) {
  std::vector<std::string> Words = {"clang"};
  append_range(Words, Line.CompilerFlags);
  auto Command = CompilerCommand::parse(Words, ".", /*File=*/"");
  Translator ToClang(Line, Compilers);
  std::vector<Compile> Compiles;
  for (const std::string &File : Line.Files)
    if (!ek9::isSourceFile(File))
      Compiles.push_back(
          *ToClang.translate(Command, File, /*IsFromBuild=*/false));
  return Compiles;
}

Expected<std::vector<Compile>> refute::listCompiles(const CommandLine &Line,
                                                    Toolchains &Compilers) {
  Expected<std::vector<Compile>> Compiles = Line.Database.empty()
                                                ? fromFiles(Line, Compilers)
                                                : fromDatabase(Line, Compilers);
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
