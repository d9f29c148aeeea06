//===- Launcher.cpp - Compiles, and then scans ----------------------------===//
//
// The scan loads the plugin itself into a front end of the command's own, so
// its warnings are those of a build with Clang 22.
//
//===----------------------------------------------------------------------===//

#include "Launcher.h"
#include "Compilers/Invocation.h"
#include "Compilers/Translator.h"
#include "Workers.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Report/Files.h"
#include "refute/Report/Settings.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace clang;
using namespace refute;
using llvm::Error;

namespace {

/// Prints what the plugin says, and keeps Clang's first error. The rest is the
/// business of the build's compiler.
class PluginPrinter : public TextDiagnosticPrinter {
public:
  using TextDiagnosticPrinter::TextDiagnosticPrinter;

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &D) override {
    bool IsPlugins = D.getID() >= clang::diag::DIAG_UPPER_LIMIT;
    if (IsPlugins)
      TextDiagnosticPrinter::HandleDiagnostic(Level, D);
    if (IsPlugins || Level < DiagnosticsEngine::Error || !FirstError.empty())
      return;
    if (D.getLocation().isValid()) {
      const SourceManager &Sources = D.getSourceManager();
      FirstError = Sources.getFileLoc(D.getLocation()).printToString(Sources);
      FirstError += ": ";
    }
    D.FormatDiagnostic(FirstError);
  }

  SmallString<128> FirstError;
};

} // namespace

/// The exit status of \p Words, as a shell would give it.
static Expected<int> runCompiler(ArrayRef<std::string> Words) {
  std::vector<char *> Arguments;
  for (const std::string &Word : Words)
    Arguments.push_back(const_cast<char *>(Word.c_str()));
  Arguments.push_back(nullptr);
  // If the caller ignores this signal, no status is kept for `waitpid`.
  std::signal(SIGCHLD, SIG_DFL);
  DeferredStop UntilCompilerEnds;
  pid_t Child = 0;
  if (int Cause = posix_spawnp(&Child, Arguments.front(), nullptr, nullptr,
                               Arguments.data(), environ))
    return makeError(refute::diag::CannotRun, Words.front(),
                     llvm::sys::StrError(Cause));
  int Status = 0;
  while (waitpid(Child, &Status, 0) < 0 && errno == EINTR)
    if (DeferredStop::isRequested())
      kill(Child, SIGTERM);
  return WIFSIGNALED(Status) ? 128 + WTERMSIG(Status) : WEXITSTATUS(Status);
}

/// The files that \p Command compiles, unless it only preprocesses them.
static std::vector<StringRef> sourcesOf(const CompilerCommand &Command) {
  using namespace clang::options;
  std::vector<StringRef> Files;
  for (const CompilerArgument &A : Command.Arguments) {
    if (A.isOneOf({OPT_E, OPT_M, OPT_MM, OPT__SLASH_EP, OPT__SLASH_P,
                   OPT__HASH_HASH_HASH}))
      return {};
    if (A.isOneOf({OPT__DASH_DASH}))
      llvm::append_range(Files, llvm::drop_begin(A.Words));
    else if (A.isOneOf({OPT_INPUT, OPT__SLASH_Tc, OPT__SLASH_Tp}))
      Files.emplace_back(A.Value);
  }
  // A pipe or a device has been read already.
  llvm::erase_if(Files, [](StringRef File) {
    return !llvm::sys::fs::is_regular_file(File);
  });
  return Files;
}

/// \p Command without the `-x` that are meant for the files after \p File.
static CompilerCommand forFile(CompilerCommand Command, StringRef File) {
  bool IsPast = false;
  llvm::erase_if(Command.Arguments, [&](const CompilerArgument &A) {
    IsPast |= A.isOneOf({options::OPT_INPUT}) && A.Value == File;
    return IsPast && A.isOneOf({options::OPT_x});
  });
  return Command;
}

static Error scan(const CommandLine &Line, const Compile &C, bool HasColours) {
  if (!C.Obstacle.empty())
    return llvm::createStringError(C.Obstacle);
  Expected<std::shared_ptr<CompilerInvocation>> Invocation =
      prepareInvocation(C);
  if (!Invocation)
    return Invocation.takeError();
  FrontendOptions &Frontend = (*Invocation)->getFrontendOpts();
  Frontend.Plugins = {Line.installed("lib/refute.so")};
  std::vector<std::string> &Given = Frontend.PluginArgs["refute"];
  if (std::string Nearest = findSettings(C.File); !Nearest.empty())
    Given.push_back("config=" + Nearest);
  llvm::append_range(Given, Line.Options);
  DiagnosticOptions &Style = (*Invocation)->getDiagnosticOpts();
  Style.ShowColors |= HasColours;
  Style.ShowOptionNames = false;

  auto Clang = std::make_unique<CompilerInstance>(std::move(*Invocation));
  auto *Printer = new PluginPrinter(llvm::errs(), Style);
  Clang->createVirtualFileSystem(llvm::vfs::getRealFileSystem(), Printer);
  Clang->createDiagnostics(Printer);
  // It would count the warnings that are not shown.
  Clang->setVerboseOutputStream(llvm::nulls());
  Clang->LoadRequestedPlugins();
  SyntaxOnlyAction Parse;
  Clang->ExecuteAction(Parse);
  llvm::BuryPointer(std::move(Clang));
  return Printer->FirstError.empty()
             ? Error::success()
             : makeError(refute::diag::ClangRejects, Printer->FirstError);
}

Expected<int> refute::launch(const CommandLine &Line) {
  if (Error Cause = parsePluginOptions(Line.Options).takeError())
    return Cause;
  Expected<int> Status = runCompiler(Line.Launched);
  if (!Status || *Status)
    return Status;

  auto Command = CompilerCommand::parse(Line.Launched, ".", /*File=*/"");
  Toolchains Compilers(Line);
  Translator ToClang(Line, Compilers);
  std::vector<Compile> Compiles;
  for (StringRef File : sourcesOf(Command))
    if (auto C = ToClang.translate(forFile(Command, File), File,
                                   /*IsFromBuild=*/true))
      Compiles.push_back(std::move(*C));
  bool HasColours = llvm::errs().has_colors();
  std::vector<TaskOutcome> Outcomes =
      runTasks(refute::diag::Scanning, Compiles.size(), /*Jobs=*/1,
               [&](size_t N) { return scan(Line, Compiles[N], HasColours); });
  for (auto [C, Outcome] : llvm::zip_equal(Compiles, Outcomes)) {
    if (!C.Assumption.empty())
      printNote(C.Assumption);
    llvm::errs() << Outcome.Output;
    if (!Outcome.Failure.empty())
      printNote(message(refute::diag::CannotScan, displayPath(C.File),
                        Outcome.Failure));
  }
  // A closed standard error must not fail the build.
  llvm::errs().clear_error();
  return 0;
}
