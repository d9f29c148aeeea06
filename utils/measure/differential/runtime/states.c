//===- states.c - Visits every reachable state of generated modules -------===//
//
// A breadth-first search, so each failure comes with a shortest way to it. A
// call that fails, overflows or breaks its own precondition leads nowhere.
//
// Without arguments, it explores each module, and prints:
//   failure IS-SEEN CULPRIT MOVE... CHECK:LINE
//   reached LINE
//   module STATES IS-COMPLETE
// A move is OPERATION,ARGUMENT,ARGUMENT,ARGUMENT; if a callback makes a call
// during it, then '/' and that call follow. The culprit is the innermost
// operation that was running.
//
// An argument names a file of probes. Each is a module, a number of calls, and
// for each call the operation, how often it is made, and three arguments. It
// then runs only those, and prints for each:
//   probe CHECK:LINE
//
//===----------------------------------------------------------------------===//

#include "states.h"
#include "runs.h"
#include <assert.h>
#include <string.h>

enum {
  MaxStates = 1 << 15,
  MaxMoves = 1 << 21,
  MaxStateSize = 64,
  MaxFailures = 256,
  /// With so many choices of arguments does a callback try each operation.
  CallbackChoices = 4
};

struct Call {
  int Operation;
  long long Arguments[MaxParameters];
};

/// A call, and the one that each callback makes during it.
struct Move {
  struct Call Outer, Inner;
};
static const struct Call NoCall = {-1};

static struct State {
  char Bytes[MaxStateSize];
  int Parent;
  struct Move Move;
} States[MaxStates];
static int StateCount;
/// A hash table of indices into `States`, plus one.
static int Slots[2 * MaxStates];

static struct Failure {
  struct Site Site;
  int Culprit;
} Failures[MaxFailures];
static int FailureCount;

static const struct Module *Current;
static int MoveCount, UsesHeap, IsSeenPass;

//===--- Saving and restoring ---------------------------------------------===//

static char *Cursor;
static int IsRestoring;

void visit(const volatile void *Variable, size_t Size) {
  if (IsRestoring)
    memcpy((void *)Variable, Cursor, Size);
  else
    memcpy(Cursor, (void *)Variable, Size);
  Cursor += Size;
}

/// Only the first state, which has no block, is ever restored with this.
void visitBlock(const void *Pointer) {
  void **Block = (void **)Pointer;
  int Size = *Block && !IsRestoring ? 2 + sizeOfBlock(*Block) : 0;
  visit(&Size, sizeof Size);
  if (IsRestoring)
    *Block = NULL;
  UsesHeap = 1;
}

/// Returns the size of the state.
static int transfer(char *Bytes, int Restore) {
  Cursor = Bytes;
  IsRestoring = Restore;
  Current->VisitState();
  assert(Cursor - Bytes <= MaxStateSize);
  return Cursor - Bytes;
}

//===--- Moves ------------------------------------------------------------===//

static const struct Call *Pending;
static int Culprit, HasCalledBack;

static void makeCall(const struct Call *C) {
  Culprit = C->Operation;
  Current->Operations[C->Operation].Call(C->Arguments);
}

void callBack(void) {
  HasCalledBack = 1;
  const struct Call *Inner = Pending;
  if (Inner->Operation < 0)
    return;
  int Outer = Culprit, Line = LastLine;
  Pending = &NoCall;
  LastLine = 0;
  makeCall(Inner);
  Pending = Inner;
  Culprit = Outer;
  LastLine = Line;
}

static void makeMove(const struct Move *M) {
  Pending = &M->Inner;
  HasCalledBack = 0;
  ++MoveCount;
  attempt((void (*)(const void *))makeCall, &M->Outer);
}

/// The heap is not saved, so a module that uses it makes its moves again.
static void enter(int Index) {
  if (Index && UsesHeap) {
    enter(States[Index].Parent);
    makeMove(&States[Index].Move);
    return;
  }
  resetHeap();
  transfer(States[Index].Bytes, 1);
}

//===--- The search -------------------------------------------------------===//

static void printCall(char Before, const struct Call *C) {
  if (C->Operation >= 0)
    printf("%c%d,%lld,%lld,%lld", Before, C->Operation, C->Arguments[0],
           C->Arguments[1], C->Arguments[2]);
}

static void printMoves(int From, const struct Move *Last) {
  if (From)
    printMoves(States[From].Parent, &States[From].Move);
  printCall(' ', &Last->Outer);
  printCall('/', &Last->Inner);
}

static void noteFailure(int From, const struct Move *M) {
  for (int I = 0; I < FailureCount; ++I)
    if (isSameSite(Failures[I].Site, Outcome.End) &&
        Failures[I].Culprit == Culprit)
      return;
  assert(FailureCount < MaxFailures);
  Failures[FailureCount++] = (struct Failure){Outcome.End, Culprit};
  printf("failure %d %d", IsSeenPass, Culprit);
  printMoves(From, M);
  printOutcome(&Outcome);
}

static void noteState(int From, const struct Move *M) {
  struct State *New = &States[StateCount];
  int Size = transfer(New->Bytes, 0);
  unsigned Hash = 0;
  for (int I = 0; I < Size; ++I)
    Hash = (Hash ^ (unsigned char)New->Bytes[I]) * 16777619u + 1;
  for (; Slots[Hash %= 2 * MaxStates]; ++Hash) {
    const char *Old = States[Slots[Hash] - 1].Bytes;
    int Same = 0;
    while (Same < Size && Old[Same] == New->Bytes[Same])
      ++Same;
    if (Same == Size)
      return;
  }
  New->Parent = From;
  New->Move = *M;
  Slots[Hash] = ++StateCount;
}

static int hasRoom(void) {
  return StateCount < MaxStates && MoveCount < MaxMoves;
}

static void tryMove(int From, struct Move M) {
  if (!hasRoom())
    return;
  enter(From);
  makeMove(&M);
  enum Check End = Outcome.End.Kind;
  if (End == None)
    noteState(From, &M);
  else if (End != Excluded && End != Overflow && End != DivOverflow)
    noteFailure(From, &M);
}

static int countChoices(const struct Operation *O) {
  int Count = 1;
  for (int I = 0; I < MaxParameters && O->Parameters[I].Count; ++I)
    Count *= O->Parameters[I].Count;
  return Count;
}

static struct Call choose(int Operation, int Choice) {
  const struct Operation *O = &Current->Operations[Operation];
  struct Call C = {Operation};
  for (int I = 0; I < MaxParameters && O->Parameters[I].Count; ++I) {
    C.Arguments[I] = O->Parameters[I].Values[Choice % O->Parameters[I].Count];
    Choice /= O->Parameters[I].Count;
  }
  return C;
}

static void tryCallbacks(int From, struct Call Outer) {
  for (int Inner = 0; Inner < Current->OperationCount; ++Inner) {
    const struct Operation *O = &Current->Operations[Inner];
    int Count = O->Role == Seen ? countChoices(O) : 0;
    for (int Choice = 0; Choice < Count; Choice += 1 + Count / CallbackChoices)
      tryMove(From, (struct Move){Outer, choose(Inner, Choice)});
  }
}

/// The first state of a class has no object, so only constructors leave it.
static void expand(int From) {
  int NeedsObject = !From && Current->Operations[0].Role == Constructor;
  for (int Outer = 0; Outer < Current->OperationCount; ++Outer) {
    const struct Operation *O = &Current->Operations[Outer];
    if ((O->Role == Constructor) != NeedsObject ||
        (O->Role == Unseen && IsSeenPass))
      continue;
    for (int Choice = 0, Count = countChoices(O); Choice < Count; ++Choice) {
      tryMove(From, (struct Move){choose(Outer, Choice), NoCall});
      if (HasCalledBack && !IsSeenPass && !NeedsObject)
        tryCallbacks(From, choose(Outer, Choice));
    }
  }
}

/// Returns whether it has seen every state.
static int search(int OnlySeen) {
  IsSeenPass = OnlySeen;
  MoveCount = 0;
  for (int From = 0; From < StateCount && hasRoom(); ++From)
    expand(From);
  return hasRoom();
}

static void explore(const struct Module *M) {
  Current = M;
  UsesHeap = FailureCount = 0;
  memset(Slots, 0, sizeof Slots);
  memset(Reached, 0, LineCount);
  transfer(States[0].Bytes, 0);
  StateCount = 1;
  int IsComplete = search(1) && search(0);
  for (int Line = 0; Line < LineCount; ++Line)
    if (Reached[Line])
      printf("reached %d\n", Line);
  printf("module %d %d\n", StateCount, IsComplete);
}

static void runProbes(FILE *Probes) {
  for (int Index, Count; fscanf(Probes, "%d %d", &Index, &Count) == 2;) {
    Current = Modules[Index];
    transfer(States[0].Bytes, 0);
    Outcome.End = (struct Site){None, 0};
    while (Count--) {
      struct Move M = {.Inner = NoCall};
      long long *Arguments = M.Outer.Arguments, Times;
      fscanf(Probes, "%d %lld %lld %lld %lld", &M.Outer.Operation, &Times,
             &Arguments[0], &Arguments[1], &Arguments[2]);
      while (Times-- && Outcome.End.Kind == None)
        makeMove(&M);
    }
    printf("probe");
    printOutcome(&Outcome);
    enter(0);
  }
}

int main(int Count, char **Arguments) {
  OverflowFails = 1;
  catchSignals();
  if (Count > 1)
    runProbes(fopen(Arguments[1], "r"));
  else
    for (const struct Module *const *M = Modules; *M; ++M)
      explore(*M);
}
