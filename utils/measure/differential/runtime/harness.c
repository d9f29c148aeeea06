//===- harness.c - Runs every input of generated functions ----------------===//
//
// A jump ends a run that fails, so one process serves millions of inputs.
//
// The first argument is a file of probes: on each line a case, the number of
// the allocation that fails or 0, and the inputs, to be run once more. A second
// argument makes a signed overflow a failure. Otherwise the run goes on with
// the wrapped value. Output:
//   failure COUNT FIRST-RUN OUTCOME
//   reached LINE
//   probe OUTCOME
// An outcome is CHECK:LINE, and then the same for each overflow on the way.
//
//===----------------------------------------------------------------------===//

#include "harness.h"
#include "sanitizer.h"
#include <assert.h>
#include <signal.h>

static const char *const CheckNames[] = {
    "none",   "div-zero", "div-overflow", "overflow", "conversion",
    "shift",  "bounds",   "null",         "lifetime", "uninit",
    "assert", "require",  "excluded"};

enum { MaxOverflows = 32, MaxOutcomes = 1024, PageSize = 4096 };

struct Site {
  enum Check Kind;
  int Line;
};

static struct Outcome {
  struct Site End;
  int OverflowCount;
  struct Site Overflows[MaxOverflows];
} Outcome;
static int OverflowFails;
static void *Resume[5];
static char *StackTop;

static int isSameSite(struct Site A, struct Site B) {
  return A.Kind == B.Kind && A.Line == B.Line;
}

static int isSameOutcome(const struct Outcome *A, const struct Outcome *B) {
  int Same = isSameSite(A->End, B->End) && A->OverflowCount == B->OverflowCount;
  for (int I = 0; Same && I < A->OverflowCount; ++I)
    Same = isSameSite(A->Overflows[I], B->Overflows[I]);
  return Same;
}

static void printOutcome(const struct Outcome *O) {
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
__attribute__((noinline, disable_tail_calls)) static void
run(const struct Case *C, const int *Inputs, int Refused) {
  Outcome.End = (struct Site){None, 0};
  Outcome.OverflowCount = LastLine = 0;
  resetHeap();
  refuseAllocation(Refused);
  resetStream();
  resetSanitizer();
  StackTop = __builtin_frame_address(0);
  if (!__builtin_setjmp(Resume))
    C->Call(Inputs);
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

static void catchSignals(void) {
  struct sigaction Action = {.sa_sigaction = onSignal,
                             .sa_flags = SA_SIGINFO | SA_NODEFER};
  sigaction(SIGFPE, &Action, NULL);
  sigaction(SIGILL, &Action, NULL);
  sigaction(SIGSEGV, &Action, NULL);
}

/// Counts up, the first input fastest. Returns 0 after the last combination.
static int advance(const struct Case *C, int *Inputs) {
  for (int I = 0; I < C->InputCount; ++I) {
    if (Inputs[I]++ < C->Ranges[I].Last)
      return 1;
    Inputs[I] = C->Ranges[I].First;
  }
  return 0;
}

static void runEveryInput(const struct Case *C) {
  static struct {
    struct Outcome Outcome;
    int Count, First;
  } Seen[MaxOutcomes];
  int SeenCount = 0, Number = -1, Inputs[MaxInputs];
  for (int I = 0; I < C->InputCount; ++I)
    Inputs[I] = C->Ranges[I].First;
  do {
    ++Number;
    run(C, Inputs, 0);
    if (Outcome.End.Kind == None)
      continue;
    int I = 0;
    while (I < SeenCount && !isSameOutcome(&Seen[I].Outcome, &Outcome))
      ++I;
    if (I == SeenCount) {
      assert(SeenCount < MaxOutcomes);
      Seen[SeenCount++] = (typeof(*Seen)){Outcome, 0, Number};
    }
    ++Seen[I].Count;
  } while (advance(C, Inputs));
  for (int I = 0; I < SeenCount; ++I) {
    printf("failure %d %d", Seen[I].Count, Seen[I].First);
    printOutcome(&Seen[I].Outcome);
  }
}

int main(int Count, char **Arguments) {
  OverflowFails = Count > 2;
  catchSignals();
  for (const struct Case *C = Cases; C->Call; ++C)
    runEveryInput(C);
  for (int Line = 0; Line < LineCount; ++Line)
    if (Reached[Line])
      printf("reached %d\n", Line);
  FILE *Probes = fopen(Arguments[1], "r");
  for (int Case, Refused, Inputs[MaxInputs];
       fscanf(Probes, "%d %d", &Case, &Refused) == 2;) {
    for (int I = 0; I < Cases[Case].InputCount; ++I)
      fscanf(Probes, "%d", &Inputs[I]);
    run(&Cases[Case], Inputs, Refused);
    printf("probe");
    printOutcome(&Outcome);
  }
}
