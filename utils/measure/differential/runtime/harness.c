//===- harness.c - Runs generated code, and tells how it ended ------------===//
//
// A jump ends a run that fails, so one process serves millions of runs.
//
//===----------------------------------------------------------------------===//

#include "harness.h"
#include "runs.h"
#include <assert.h>
#include <signal.h>

static const char *const CheckNames[] = {
    "none",   "div-zero", "div-overflow", "overflow", "conversion",
    "shift",  "bounds",   "null",         "lifetime", "uninit",
    "assert", "require",  "excluded"};

enum { PageSize = 4096 };

struct Outcome Outcome;
int OverflowFails;
static void *Resume[5];
static char *StackTop;

int isSameSite(struct Site A, struct Site B) {
  return A.Kind == B.Kind && A.Line == B.Line;
}

void printOutcome(const struct Outcome *O) {
  printf(" %s:%d", CheckNames[O->End.Kind], O->End.Line);
  for (int I = 0; I < O->OverflowCount; ++I)
    printf(" %s:%d", CheckNames[O->Overflows[I].Kind], O->Overflows[I].Line);
  printf("\n");
}

__attribute__((noinline)) void fail(enum Check Kind, int Line) {
  Outcome.End = (struct Site){Kind, Line};
  char *Here = __builtin_frame_address(0);
  abandonFrames(Here, StackTop - Here);
  __builtin_longjmp(Resume, 1);
}

void noteOverflow(enum Check Kind, int Line) {
  if (Kind == Overflow && OverflowFails)
    fail(Kind, Line);
  struct Site Here = {Kind, Line};
  for (int I = 0; I < Outcome.OverflowCount; ++I)
    if (isSameSite(Outcome.Overflows[I], Here))
      return;
  assert(Outcome.OverflowCount < MaxOverflows);
  Outcome.Overflows[Outcome.OverflowCount++] = Here;
}

/// The frame has to outlive the call, since `fail` jumps back into it.
__attribute__((noinline, disable_tail_calls)) void
attempt(void (*Call)(const void *), const void *Inputs) {
  Outcome.End = (struct Site){None, 0};
  Outcome.OverflowCount = LastLine = 0;
  resetSanitizer();
  StackTop = __builtin_frame_address(0);
  if (!__builtin_setjmp(Resume))
    Call(Inputs);
}

void restoreLine(const int *Line) { LastLine = *Line; }

void checkedExit(int Status) { fail(None, 0); }
void failBounds(void) { fail(Bounds, LastLine); }

/// A precondition is not traced, so the last line is then that of the call, or
/// 0 for an input that the entry function itself rules out.
void failAssert(int Line) {
  if (!LastLine)
    fail(Excluded, Line);
  fail(Line == LastLine ? Assert : Require, LastLine);
}

/// A null pointer faults in the first page, and a hardened libc++ traps.
static void onSignal(int Number, siginfo_t *Cause, void *Context) {
  if (Number == SIGFPE)
    fail(DivZero, LastLine);
  fail(Number == SIGSEGV && (size_t)Cause->si_addr < PageSize ? Null : Bounds,
       LastLine);
}

void catchSignals(void) {
  struct sigaction Action = {.sa_sigaction = onSignal,
                             .sa_flags = SA_SIGINFO | SA_NODEFER};
  sigaction(SIGFPE, &Action, NULL);
  sigaction(SIGILL, &Action, NULL);
  sigaction(SIGSEGV, &Action, NULL);
}
