//===- LoopFlaws.cpp - Flaws that one iteration leaves to the next --------===//

#include "refute/Basic/Limits.h"
#include "refute/Symbolic/Trace.h"
#include "refute/Symbolic/Validity.h"
#include "refute/Symbolic/ValueEncoder.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

Term Validity::flawOf(Flaw Kind, Term Value, MemoryState M, unsigned Time) {
  if (Kind == Released)
    return isReleased(M, Value, Time);
  return Kind == Null ? isNull(Value) : isUnset(Value);
}

MemoryState Validity::releaseEarlier(MemoryState M, Term Pointer,
                                     const LoopRecord &Loop) {
  Term Flag = Run.Variables.create(1, trait::Looped,
                                   {.Kind = Origin::Iteration,
                                    .Loop = &Loop,
                                    .First = Run.Arena.truth(false)});
  Open.insert({Flag, {Released, Pointer}});
  return release(M, Pointer, Flag, /*OnlyBlocks=*/true);
}

/// The flag that tells whether the `Iteration` \p Variable has the flaw, or
/// false if it plainly never does.
Term Validity::carried(Flaw Kind, Term Variable) {
  if (Term Known = Flags.lookup({Variable, Kind}))
    return Known;
  Flags[{Variable, Kind}] = Run.Arena.truth(false);
  const Origin &From = Run.Variables[Variable];
  const LoopRecord &Loop = *From.Loop;
  if (From.Where.isLength() || (!From.Source && !From.Where.Base))
    return Run.Arena.truth(false);
  Term First =
      flawOf(Kind, From.Source ? From.First : Run.Heap.previousValue(Variable),
             Loop.Before, Loop.Time);
  bool MayArise = Kind == Null
                      ? Loop.Does->AssignsNull
                      : Kind == Released && (Loop.Does->ReleasesOthers ||
                                             Loop.Does->EndsScopes ||
                                             !Loop.Does->Released.empty());
  if (First->isFalse() && !MayArise) {
    Presumed.push_back({Kind, Variable});
    return First;
  }
  Term Flag = Flags[{Variable, Kind}] = Run.Variables.create(
      ConstantRange::getFull(1), trait::Looped,
      {.Kind = Origin::Iteration, .Loop = &Loop, .First = First},
      Variable->birth());
  Open.insert({Flag, {Kind, Variable}});
  if (Loop.End)
    advance(Flag);
  return Flag;
}

/// Whether an `Iteration` variable is read at a place that is not fixed before
/// its loop.
static bool isElement(const Origin &From) {
  return !From.Source && std::max(From.Where.Base->birth(),
                                  From.Where.Offset->birth()) > From.Loop->Time;
}

/// Works out the next value of \p Flag.
void Validity::advance(Term Flag) {
  auto [Kind, Value] = Open.lookup(Flag);
  Open.erase(Flag);
  Origin &Own = Run.Variables[Flag];
  const LoopRecord &Loop = *Own.Loop;
  if (!Loop.Back) {
    Own.Next = Own.First;
    return;
  }
  if (Run.Variables.is(Value, Origin::Iteration) &&
      Run.Variables[Value].Loop == &Loop) {
    const Origin &From = Run.Variables[Value];
    // An iteration may or may not set a given element of an array.
    if (isElement(From)) {
      Own.Next = Run.Arena.makeAnd(Flag, Run.Variables.create(1, 0, {}));
      Presumed.push_back({Kind, Value});
      return;
    }
    Value = From.Source ? From.Next : Run.Heap.read(Loop.After, From.Where);
  }
  Own.Next = flawOf(Kind, Value, Loop.After, Run.Variables.tick());
}

MemoryState Validity::openLoop(MemoryState M, const LoopRecord &Loop) {
  HasEndedLocals |= Loop.Does->EndsScopes;
  if (!Loop.Does->ReleasesOthers)
    return M;
  // Any iteration may come upon one of the run's own blocks.
  Term Flag = Run.Variables.create(1, trait::Looped,
                                   {.Kind = Origin::Iteration,
                                    .Loop = &Loop,
                                    .First = Run.Arena.truth(false)});
  Run.Variables[Flag].Next = Run.Variables.create(1, 0, {});
  return releaseEscaped(M, Flag);
}

void Validity::closeLoop(const LoopRecord &Loop) {
  auto IsOwn = [&](const auto &Entry) {
    return Run.Variables[Entry.first].Loop == &Loop;
  };
  // One flag may lead to another.
  for (auto *Next = find_if(Open, IsOwn); Next != Open.end();
       Next = find_if(Open, IsOwn))
    advance(Next->first);
}

SmallVector<Validity::LoopFlaw, 0> Validity::overlookedFlaws() {
  constexpr unsigned MaxPresumed = 1024;
  TermArena &Arena = Run.Arena;
  SmallVector<LoopFlaw, 0> Found;
  // To look into one may lead to more.
  for (unsigned I = 0; I != Presumed.size(); ++I) {
    auto [Kind, Variable] = Presumed[I];
    const Origin &From = Run.Variables[Variable];
    const LoopRecord &Loop = *From.Loop;
    if (!Loop.Back)
      continue;
    if (I >= MaxPresumed)
      return {{&Loop, Arena.truth(true)}};
    Location Where = From.Where;
    // Take any element that has no flaw at the head of the iteration.
    if (isElement(From)) {
      auto [Index, Stride, Start] = asStrided(Arena, Where.Offset);
      unsigned Width = Index->width();
      Where.Offset =
          Arena.add(Arena.binary(Op::Mul, Run.Variables.opaque(Width),
                                 Arena.constant(APInt(Width, Stride))),
                    Arena.constant(APInt(Width, Start)));
      Flags[{Run.Heap.read(Loop.Head, Where), Kind}] = Arena.truth(false);
    }
    Term Next = From.Source ? From.Next : Run.Heap.read(Loop.After, Where);
    if (Term Arises = flawOf(Kind, Next, Loop.After, Loop.End);
        !Arises->isFalse())
      Found.push_back({&Loop, Arises});
  }
  return Found;
}
