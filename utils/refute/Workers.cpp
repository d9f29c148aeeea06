//===- Workers.cpp - Runs tasks in processes of their own -----------------===//

#include "Workers.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstdio>
#include <cstring>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace refute;

/// A task that fails in good order ends its output with a null and the cause.
static constexpr int OrderlyFailure = 3;

namespace {
struct Worker {
  size_t Task;
  /// A file without a name, so nothing is left if the command is killed.
  FILE *Output;
};
} // namespace

static constexpr int StopSignals[] = {SIGHUP, SIGINT, SIGTERM};
static volatile std::sig_atomic_t StoppedBy = 0;

static void noteStop(int Signal) { StoppedBy = Signal; }

static bool isHandledBy(int Signal, void (*Handler)(int)) {
  struct sigaction Current = {};
  sigaction(Signal, nullptr, &Current);
  return Current.sa_handler == Handler;
}

DeferredStop::DeferredStop() {
  // Unlike std::signal, this lets the signal interrupt `wait`.
  struct sigaction Note = {};
  Note.sa_handler = noteStop;
  for (int Signal : StopSignals)
    if (isHandledBy(Signal, SIG_DFL) && !sigaction(Signal, &Note, nullptr))
      Caught.push_back(Signal);
}

DeferredStop::~DeferredStop() {
  for (int Signal : Caught)
    std::signal(Signal, SIG_DFL);
  if (int Signal = StoppedBy; is_contained(Caught, Signal))
    std::raise(Signal);
}

bool DeferredStop::isRequested() { return StoppedBy; }

/// Has `malloc` take its memory in huge pages, and keep it. A task is short,
/// and would spend a tenth of its time on faults of small ones.
static void reserveHeap() {
#ifdef __GLIBC__
  constexpr int Size = 256 << 20, LargestBlock = 32 << 20;
  mallopt(M_TOP_PAD, Size);
  mallopt(M_MMAP_THRESHOLD, LargestBlock);
  // The heap has no room for this, so it grows by the padding too.
  char *volatile Block = static_cast<char *>(std::malloc(LargestBlock / 2));
  uintptr_t Start = alignTo(reinterpret_cast<uintptr_t>(Block), getpagesize());
  if (Block)
    madvise(reinterpret_cast<void *>(Start), Size, MADV_HUGEPAGE);
  std::free(Block);
#endif
}

[[noreturn]] static void work(const Worker &W,
                              function_ref<Error(size_t)> Task) {
  for (int Signal : StopSignals)
    if (isHandledBy(Signal, noteStop))
      std::signal(Signal, SIG_DFL);
  if (StoppedBy)
    _exit(EXIT_FAILURE);
  dup2(fileno(W.Output), STDOUT_FILENO);
  dup2(fileno(W.Output), STDERR_FILENO);
  reserveHeap();
  Error Cause = Task(W.Task);
  outs().flush();
  if (!Cause)
    _exit(0);
  errs() << '\0' << toString(std::move(Cause));
  _exit(OrderlyFailure);
}

static TaskOutcome finish(const Worker &W, int Status, StringRef Activity) {
  SmallString<0> Printed;
  rewind(W.Output);
  consumeError(sys::fs::readNativeFileToEOF(fileno(W.Output), Printed));
  fclose(W.Output);
  if (WIFSIGNALED(Status))
    return {std::string(Printed),
            message(diag::Crashed, Activity, strsignal(WTERMSIG(Status)))};
  if (WEXITSTATUS(Status) == OrderlyFailure) {
    auto [Output, Cause] = Printed.str().rsplit('\0');
    if (!Cause.empty())
      return {Output.str(), Cause.str()};
  }
  return {std::string(Printed),
          WEXITSTATUS(Status) ? message(diag::GaveUp, Activity) : ""};
}

static void showProgress(StringRef Activity, size_t Done, size_t Count) {
  if (!errs().is_displayed() || !Count)
    return;
  errs() << "\r\033[K";
  if (Done < Count)
    errs() << formatv("[{0}/{1}] {2}", Done, Count, Activity);
}

std::vector<TaskOutcome> refute::runTasks(StringRef Activity, size_t Count,
                                          unsigned Jobs,
                                          function_ref<Error(size_t)> Task) {
  // If the caller ignores this signal, no status is kept for `wait`.
  std::signal(SIGCHLD, SIG_DFL);
  outs().flush();
  std::vector<TaskOutcome> Outcomes(Count);
  DenseMap<pid_t, Worker> Running;
  DeferredStop UntilWorkersEnd;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    if (StoppedBy) {
      for (auto &[Child, W] : Running) {
        kill(Child, StoppedBy);
        sys::RetryAfterSignal(-1, waitpid, Child, nullptr, 0);
        fclose(W.Output);
      }
      break;
    }
    showProgress(Activity, Next - Running.size(), Count);
    if (Next < Count && Running.size() < Jobs) {
      Worker W{Next, std::tmpfile()};
      pid_t Child = W.Output ? fork() : -1;
      if (Child == 0)
        work(W, Task);
      if (Child > 0) {
        Running.try_emplace(Child, W);
        ++Next;
        continue;
      }
      std::string Cause = sys::StrError();
      if (W.Output)
        fclose(W.Output);
      // With others running, the system may just be out of room for now.
      if (Running.empty()) {
        Outcomes[Next++].Failure = message(diag::CannotStart, Cause);
        continue;
      }
    }
    int Status = 0;
    if (auto Done = Running.find(wait(&Status)); Done != Running.end()) {
      Outcomes[Done->second.Task] = finish(Done->second, Status, Activity);
      Running.erase(Done);
    }
  }
  showProgress(Activity, Count, Count);
  return Outcomes;
}
