//===- harness.c - Runs every input of generated functions ----------------===//
//
// The linker's --wrap sends each report of a sanitizer or an assert here, and a
// jump ends that run, so one process serves millions of inputs.
//
// Standard input has pairs of a case and an input, to be run once more. Output:
//   failure CHECK LINE COUNT FIRST-INPUT
//   reached LINE
//   probe CASE INPUT CHECK LINE
//
//===----------------------------------------------------------------------===//

#include "harness.h"
#include <sanitizer/asan_interface.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum Check {
  None,
  DivZero,
  DivOverflow,
  Overflow,
  Shift,
  Bounds,
  Assert,
  Require,
  Excluded,
  Checks
};
static const char *const CheckNames[Checks] = {
    "none",   "div-zero", "div-overflow", "overflow", "shift",
    "bounds", "assert",   "require",      "excluded"};

static struct {
  enum Check Kind;
  int Line;
} Outcome;
static void *Resume[5];
static char *StackTop;

__attribute__((noinline, noreturn)) static void fail(enum Check Kind,
                                                     int Line) {
  Outcome.Kind = Kind;
  Outcome.Line = Line;
  // The frames that are left behind still have their red zones.
  char *Here = __builtin_frame_address(0);
  __asan_unpoison_memory_region(Here, StackTop - Here);
  __builtin_longjmp(Resume, 1);
}

/// The frame has to outlive the call, since `fail` jumps back into it.
__attribute__((noinline, disable_tail_calls)) static void run(int Case,
                                                              int Input) {
  Outcome.Kind = None;
  Outcome.Line = LastLine = 0;
  StackTop = __builtin_frame_address(0);
  if (!__builtin_setjmp(Resume))
    Cases[Case].Call(Input);
}

/// How the data of each of UBSan's handlers begins.
struct Location {
  const char *File;
  uint32_t Line, Column;
};

#define ON_UBSAN(Name, Kind)                                                   \
  void __wrap___ubsan_handle_##Name##_abort(const struct Location *At,         \
                                            uintptr_t Left, uintptr_t Right) { \
    fail(Kind, At->Line);                                                      \
  }
ON_UBSAN(divrem_overflow, Right ? DivOverflow : DivZero)
ON_UBSAN(add_overflow, Overflow)
ON_UBSAN(sub_overflow, Overflow)
ON_UBSAN(mul_overflow, Overflow)
ON_UBSAN(negate_overflow, Overflow)
ON_UBSAN(shift_out_of_bounds, Shift)
ON_UBSAN(out_of_bounds, Bounds)

#define ON_BAD_ACCESS(Name)                                                    \
  void __wrap_##Name(void) { fail(Bounds, LastLine); }
ON_BAD_ACCESS(__asan_report_load1)
ON_BAD_ACCESS(__asan_report_load2)
ON_BAD_ACCESS(__asan_report_load4)
ON_BAD_ACCESS(__asan_report_store1)
ON_BAD_ACCESS(__asan_report_store2)
ON_BAD_ACCESS(__asan_report_store4)
ON_BAD_ACCESS(_ZSt21__glibcxx_assert_failPKciS0_S0_)

/// A precondition is not traced, so the last line is then that of the call, or
/// 0 for an input that the entry function itself rules out.
void __wrap___assert_fail(const char *Text, const char *File, int Line) {
  if (!LastLine)
    fail(Excluded, Line);
  fail(Line == LastLine ? Assert : Require, LastLine);
}

/// Spares a system call for each failure. Both ways to leave a frame early,
/// `fail` and `throw`, clear its red zones anyway.
void __wrap___asan_handle_no_return(void) {}

const char *__asan_default_options(void) { return "detect_leaks=0"; }

int main(void) {
  struct {
    int Count, First;
  }(*Sites)[Checks] = calloc(LineCount, sizeof *Sites);
  for (int Case = 0; Cases[Case].Call; ++Case)
    for (int Input = 0; Input < Cases[Case].InputCount; ++Input) {
      run(Case, Input);
      if (Outcome.Kind != None && !Sites[Outcome.Line][Outcome.Kind].Count++)
        Sites[Outcome.Line][Outcome.Kind].First = Input;
    }
  for (int Line = 0; Line < LineCount; ++Line) {
    if (Reached[Line])
      printf("reached %d\n", Line);
    for (int Kind = 0; Kind < Checks; ++Kind)
      if (Sites[Line][Kind].Count)
        printf("failure %s %d %d %d\n", CheckNames[Kind], Line,
               Sites[Line][Kind].Count, Sites[Line][Kind].First);
  }
  for (int Case, Input; scanf("%d %d", &Case, &Input) == 2;) {
    run(Case, Input);
    printf("probe %d %d %s %d\n", Case, Input, CheckNames[Outcome.Kind],
           Outcome.Line);
  }
}
