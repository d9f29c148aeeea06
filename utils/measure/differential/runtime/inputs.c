//===- inputs.c - Runs every input of generated functions -----------------===//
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
#include "runs.h"
#include <assert.h>

enum { MaxOutcomes = 1024 };

static int isSameOutcome(const struct Outcome *A, const struct Outcome *B) {
  int Same = isSameSite(A->End, B->End) && A->OverflowCount == B->OverflowCount;
  for (int I = 0; Same && I < A->OverflowCount; ++I)
    Same = isSameSite(A->Overflows[I], B->Overflows[I]);
  return Same;
}

static void run(const struct Case *C, const int *Inputs, int Refused) {
  resetHeap();
  refuseAllocation(Refused);
  resetStream();
  attempt((void (*)(const void *))C->Call, Inputs);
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
