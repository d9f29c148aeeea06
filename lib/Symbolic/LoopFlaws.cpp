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

/// A new flag of \p Loop, which is false in the first iteration.
Term Validity::loopFlag(const LoopRecord &Loop) {
  return Run.Variables.create(ConstantRange::getFull(1), trait::Looped,
                              {.Kind = Origin::Iteration,
                               .Loop = &Loop,
                               .First = Run.Arena.truth(false)},
                              Loop.Head ? Loop.Head->Time
                                        : Run.Variables.tick());
}

MemoryState Validity::releaseEarlier(MemoryState M, Term Pointer,
                                     const LoopRecord &Loop) {
  Term Flag = loopFlag(Loop);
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
  Term Flag = loopFlag(Loop);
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

/// The pointers that the `Iteration` \p Variable may have been given. For an
/// element of an array, those are the ones that are stored in any.
SmallVector<Term, 2> Validity::loopValues(Term Variable) {
  auto [First, Next] = Run.recurrence(Variable);
  if (!First)
    return pointersIn(Run.Variables[Variable].Where.Base);
  SmallVector<Term, 2> Values = {First};
  if (Next)
    Values.push_back(Next);
  return Values;
}

/// What the pointer \p Base may be derived from, if loops have chosen it.
SmallVector<Term> Validity::loopSources(Term Base) {
  constexpr unsigned MaxBases = 64;
  SmallSetVector<Term, 8> Bases;
  Bases.insert(Base);
  for (unsigned I = 0; I != Bases.size() && I != MaxBases; ++I)
    if (Run.Variables.is(Bases[I], Origin::Iteration))
      for (Term Value : loopValues(Bases[I]))
        for (const PointerTarget &T : Run.Heap.targets(Value))
          Bases.insert(T.Base);
  return to_vector(drop_begin(Bases));
}

/// Stands for which of its sources a pointer has, which only unrolling tells.
Term Validity::choiceOfLoop() {
  return Run.Variables.create(1, trait::Looped, {});
}

/// Whether the `Iteration` \p Variable leads to something that has come to its
/// end since its loop did.
Term Validity::isReleasedAfterLoop(MemoryState M, Term Variable,
                                   unsigned Time) {
  TermArena &Arena = Run.Arena;
  unsigned End = Run.Variables[Variable].Loop->End;
  Term Ended = Arena.truth(false);
  if (!End || (!HasEndedLocals &&
               (FirstRelease.empty() || FirstRelease.back().second < End)))
    return Ended;
  for (Term Source : loopSources(Variable)) {
    const MemoryObject *Object = Run.Heap.objectAt(Source);
    if (Object && End < Object->Returned && Object->Returned < Time)
      Ended = Arena.truth(true);
    else if (FirstRelease.lookup(Source) > End)
      Ended = Arena.makeOr(Ended, history(M, Source, 0));
  }
  return Ended->isFalse() ? Ended : Arena.makeAnd(Ended, choiceOfLoop());
}

/// Whether an iteration releases a block from before \p Loop, which the loop's
/// code does not name or which an earlier iteration has chosen. The next one
/// would take it to be live, unless the run has made it.
Term Validity::releasesOlder(const LoopRecord &Loop) {
  Term Any = Run.Arena.truth(false);
  auto IsOlder = [&](Term Block) {
    return Block->isVariable() && Block->birth() < Loop.Time &&
           !Run.Heap.objectAt(Block) && !Run.Heap.holdsElements(Block);
  };
  auto MayBecomeOlder = [&](Term Block) {
    Term First = Run.Variables[Block].First;
    if (!First || Run.Variables[Block].Loop != &Loop)
      return false;
    SmallVector<Term> AtFirst;
    for (const PointerTarget &T : Run.Heap.targets(First)) {
      AtFirst.push_back(T.Base);
      append_range(AtFirst, loopSources(T.Base));
    }
    return any_of(loopSources(Block), [&](Term Source) {
      return IsOlder(Source) && !is_contained(AtFirst, Source);
    });
  };
  auto IsBefore = [&](const auto &Entry) {
    return Entry.second <= Loop.Head->Time;
  };
  for (auto [Block, Time] : make_range(partition_point(FirstRelease, IsBefore),
                                       FirstRelease.end())) {
    if (Time > Loop.End)
      break;
    if (IsOlder(Block) || MayBecomeOlder(Block))
      Any = Run.Arena.makeOr(Any, history(Loop.After, Block, 0));
  }
  return Any;
}

SmallVector<Validity::LoopFlaw, 0> Validity::overlookedFlaws() {
  if (hasUnsetSource())
    for (Term Value : std::exchange(UsedEarly, {}))
      unsetBits(Value);
  SmallVector<LoopFlaw, 0> Found = brokenPresumptions(0);
  for (const LoopRecord &Loop : Run.Loops)
    if (Loop.Back && Loop.Does->ReleasesOthers &&
        !Loop.In->Function->hasFnAttribute(TrustedAttribute))
      if (Term Arises = releasesOlder(Loop); !Arises->isFalse())
        Found.push_back({&Loop, Arises});
  return Found;
}

SmallVector<Validity::LoopFlaw, 0> Validity::brokenPresumptions(size_t First) {
  constexpr unsigned MaxPresumed = 1024;
  TermArena &Arena = Run.Arena;
  SmallVector<LoopFlaw, 0> Found;
  // To look into one may lead to more.
  for (size_t I = First; I != Presumed.size(); ++I) {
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
