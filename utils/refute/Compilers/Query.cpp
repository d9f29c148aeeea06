//===- Query.cpp - Asks a compiler about itself ---------------------------===//

#include "Query.h"
#include "TemporaryFolder.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/WholeFile.h"
#include "refute/Report/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

#include <unistd.h>

using namespace llvm;
using namespace refute;

static constexpr unsigned PatienceInSeconds = 60;

/// Ours, but with messages in English, and without the variables that would add
/// the user's own folders to the system's, or make the compiler write a file.
static std::vector<StringRef> environment() {
  std::vector<StringRef> Variables = {"LC_ALL=C"};
  for (char **Variable = environ; *Variable; ++Variable)
    if (!is_contained(
            {"LC_ALL", "CPATH", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"},
            StringRef(*Variable).split('=').first))
      Variables.emplace_back(*Variable);
  return Variables;
}

namespace {
struct Invocation {
  bool Succeeded;
  std::string Output, Errors;
};
} // namespace

/// Gives \p Source to the compiler on standard input.
static Expected<Invocation> run(StringRef Path, ArrayRef<std::string> Flags,
                                ArrayRef<StringRef> Action, StringRef Source) {
  SmallVector<StringRef> Words = {Path};
  append_range(Words, Flags);
  append_range(Words, Action);
  Words.push_back("-");
  Invocation Result{};
  if (Error Cause = withTemporaryFolder([&](StringRef Folder) -> Error {
        std::string In = (Folder + "/in").str(), Out = (Folder + "/out").str(),
                    Errors = (Folder + "/errors").str(), Problem;
        if (Error Cause = writeFile("temporary file", In,
                                    [&](raw_ostream &OS) { OS << Source; }))
          return Cause;
        int Status = sys::ExecuteAndWait(Path, Words, environment(),
                                         {In, Out, Errors}, PatienceInSeconds,
                                         /*MemoryLimit=*/0, &Problem);
        if (Status < 0)
          return createStringError(Problem);
        Result.Succeeded = Status == 0;
        return joinErrors(
            readText("compiler's output", Out).moveInto(Result.Output),
            readText("compiler's output", Errors).moveInto(Result.Errors));
      }))
    return Cause;
  return Result;
}

/// Reads what `-v` prints.
static void readDescription(StringRef Text, CompilerAnswer &Answer) {
  bool IsInList = false;
  for (StringRef Line : split(Text, '\n')) {
    if (IsInList && Line.starts_with(' '))
      Answer.Folders.push_back(canonicalPath(Line.trim()));
    else
      IsInList = Line.starts_with("#include <...>");
    if (Line.consume_front("Target: "))
      Answer.Target = Line.trim();
  }
}

Expected<CompilerAnswer> refute::askCompiler(StringRef Path,
                                             ArrayRef<std::string> Flags) {
  Expected<Invocation> Told = run(Path, Flags, {"-E", "-dM", "-v"}, "");
  if (!Told)
    return Told.takeError();
  if (!Told->Succeeded)
    return makeError(
        diag::CompilerSays,
        StringRef(Told->Errors)
            .trim()
            .substr(StringRef(Told->Errors).trim().rfind('\n') + 1));
  CompilerAnswer Answer;
  readDescription(Told->Errors, Answer);
  for (StringRef Line : split(Told->Output, '\n'))
    if (Line.consume_front("#define ")) {
      auto [Name, Value] = Line.split(' ');
      Answer.Macros[Name.str()] = Value.trim();
    }
  if (Answer.Target.empty() || Answer.Macros.empty())
    return makeError(diag::NotLikeGCC);

  // On most targets no macro tells.
  Expected<Invocation> Enums =
      run(Path, Flags, {"-fsyntax-only"},
          "enum e { a };\n"
          "typedef char t[sizeof(enum e) == 1 ? 1 : -1];\n");
  if (!Enums)
    return Enums.takeError();
  Answer.HasShortEnums = Enums->Succeeded;
  return Answer;
}
