//===- harness.c - Runs every input of generated functions ----------------===//
//
// The linker's --wrap sends each report of a sanitizer here, and a jump ends
// that run, so one process serves millions of inputs.
//
// The first argument is a file of probes: on each line a case and its inputs,
// to be run once more. A second argument makes a signed overflow a failure.
// Otherwise the run goes on with the wrapped value. Output:
//   failure COUNT FIRST-RUN OUTCOME
//   reached LINE
//   probe OUTCOME
// An outcome is CHECK:LINE, and then the same for each overflow on the way.
//
//===----------------------------------------------------------------------===//

#include "harness.h"
#include <assert.h>
#include <sanitizer/asan_interface.h>
#include <stdint.h>

enum Check {
  None,
  DivZero,
  DivOverflow,
  Overflow,
  Conversion,
  Shift,
  Bounds,
  Assert,
  Require,
  Excluded
};
static const char *const CheckNames[] = {
    "none",  "div-zero", "div-overflow", "overflow", "conversion",
    "shift", "bounds",   "assert",       "require",  "excluded"};

enum { MaxOverflows = 32, MaxOutcomes = 1024 };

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

__attribute__((noinline, noreturn)) static void fail(enum Check Kind,
                                                     int Line) {
  Outcome.End = (struct Site){Kind, Line};
  // The frames that are left behind still have their red zones.
  char *Here = __builtin_frame_address(0);
  __asan_unpoison_memory_region(Here, StackTop - Here);
  __builtin_longjmp(Resume, 1);
}

static void noteOverflow(enum Check Kind, int Line) {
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
run(const struct Case *C, const int *Inputs) {
  Outcome.End = (struct Site){None, 0};
  Outcome.OverflowCount = LastLine = 0;
  resetLibrary();
  StackTop = __builtin_frame_address(0);
  if (!__builtin_setjmp(Resume))
    C->Call(Inputs);
}

void failBounds(void) { fail(Bounds, LastLine); }
void failDivision(void) { fail(DivZero, LastLine); }

/// A precondition is not traced, so the last line is then that of the call, or
/// 0 for an input that the entry function itself rules out.
void failAssert(int Line) {
  if (!LastLine)
    fail(Excluded, Line);
  fail(Line == LastLine ? Assert : Require, LastLine);
}

/// How the data of each of UBSan's handlers begins.
struct Location {
  const char *File;
  uint32_t Line, Column;
};

#define ON_UBSAN(Name, Action, Kind)                                           \
  void __wrap___ubsan_handle_##Name(const struct Location *At, uintptr_t Left, \
                                    uintptr_t Right) {                         \
    Action(Kind, At->Line);                                                    \
  }
ON_UBSAN(divrem_overflow, fail, Right ? DivOverflow : DivZero)
ON_UBSAN(shift_out_of_bounds, fail, Shift)
ON_UBSAN(out_of_bounds, fail, Bounds)
ON_UBSAN(add_overflow, noteOverflow, Overflow)
ON_UBSAN(sub_overflow, noteOverflow, Overflow)
ON_UBSAN(mul_overflow, noteOverflow, Overflow)
ON_UBSAN(negate_overflow, noteOverflow, Overflow)
ON_UBSAN(float_cast_overflow, noteOverflow, Conversion)

#define ON_BAD_ACCESS(Name)                                                    \
  void __wrap_##Name(void) { failBounds(); }
ON_BAD_ACCESS(__asan_report_load1)
ON_BAD_ACCESS(__asan_report_load2)
ON_BAD_ACCESS(__asan_report_load4)
ON_BAD_ACCESS(__asan_report_store1)
ON_BAD_ACCESS(__asan_report_store2)
ON_BAD_ACCESS(__asan_report_store4)
ON_BAD_ACCESS(_ZSt21__glibcxx_assert_failPKciS0_S0_)

/// Spares a system call for each failure. Both ways to leave a frame early,
/// `fail` and `throw`, clear its red zones anyway.
void __wrap___asan_handle_no_return(void) {}

const char *__asan_default_options(void) { return "detect_leaks=0"; }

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
    run(C, Inputs);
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
  for (const struct Case *C = Cases; C->Call; ++C)
    runEveryInput(C);
  for (int Line = 0; Line < LineCount; ++Line)
    if (Reached[Line])
      printf("reached %d\n", Line);
  FILE *Probes = fopen(Arguments[1], "r");
  for (int Case, Inputs[MaxInputs]; fscanf(Probes, "%d", &Case) == 1;) {
    for (int I = 0; I < Cases[Case].InputCount; ++I)
      fscanf(Probes, "%d", &Inputs[I]);
    run(&Cases[Case], Inputs);
    printf("probe");
    printOutcome(&Outcome);
  }
}
