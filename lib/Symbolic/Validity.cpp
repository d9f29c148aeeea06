//===- Validity.cpp - Null and released pointers --------------------------===//

#include "refute/Symbolic/Validity.h"
#include "refute/Basic/Limits.h"
#include "refute/Symbolic/Trace.h"
#include "refute/Symbolic/ValueEncoder.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

/// The condition under which \p Test holds of what \p Pointer is derived from.
Term Validity::anyBase(Term Pointer, LeafTest Test) {
  constexpr unsigned MaxChoices = 64;
  auto BaseOf = [](Term T) {
    return T->op() == Op::Offset ? T->operand(0) : T;
  };
  Pointer = BaseOf(Pointer);
  if (Pointer->op() != Op::Ite)
    return Test(Pointer);
  SmallDenseMap<Term, Term, 8> Known;
  auto Of = [&](auto &Self, Term T) -> Term {
    T = BaseOf(T);
    if (Term Answer = Known.lookup(T))
      return Answer;
    Term Answer = Known[T] = Run.Arena.truth(false);
    if (T->op() != Op::Ite) {
      Answer = Test(T);
    } else if (Known.size() < MaxChoices) {
      Term Then = Self(Self, T->operand(1));
      Answer = Run.Arena.ite(T->operand(0), Then, Self(Self, T->operand(2)));
    } else {
      // The test may hold of any of the choices that are left.
      Answer = Run.Variables.opaque(1);
    }
    return Known[T] = Answer;
  };
  return Of(Of, Pointer);
}

void Validity::noteTest(Term Pointer) {
  anyBase(Pointer, [&](Term Base) {
    if (Base->isVariable() &&
        !std::exchange(Run.Variables[Base].IsTested, true))
      Tested.push_back(Base);
    return Run.Arena.truth(false);
  });
}

/// Whether the run knows a reason why the variable \p Base may be null.
Term Validity::isNullBase(Term Base) {
  const Origin &From = Run.Variables[Base];
  TermArena &Arena = Run.Arena;
  if (From.IsTested)
    return Arena.truth(true);
  switch (From.Kind) {
  case Origin::Changed: {
    Term Likely = Run.Heap.likelyValue(Base);
    return Likely == Base || Run.Variables.is(Likely, Origin::Changed)
               ? Arena.truth(Likely != Base && Run.Variables[Likely].IsTested &&
                             Likely->traits() == trait::Aliased)
               : isNull(Likely);
  }
  case Origin::Iteration:
    return carried(Null, Base);
  case Origin::Result:
    return Arena.truth(
        From.Call->Known ||
        (From.Call->Model && From.Call->Model->has(Primitive::MayFail)));
  case Origin::Memory: {
    Term Initial = Run.initialValue(Base);
    return Arena.truth(Initial && Initial->isZero());
  }
  default:
    return Arena.truth(false);
  }
}

Term Validity::isNull(Term Pointer, bool IsTestedLater) {
  constexpr unsigned MaxNesting = 16;
  TermArena &Arena = Run.Arena;
  SaveAndRestore Nested(Nesting, Nesting + 1);
  return anyBase(Pointer, [&](Term Base) {
    if (!Base->isVariable() || !Base->domain().isFullSet())
      return Arena.truth(Base->isZero());
    if (Nesting > MaxNesting)
      return Run.Variables.opaque(1);
    Term Reason = IsTestedLater ? Arena.truth(true) : isNullBase(Base);
    return Reason->isFalse() ? Reason
                             : Arena.makeAnd(Reason, Arena.isZero(Base));
  });
}

/// Whether the last thing that \p M does to the life of \p Base is to end it.
Term Validity::history(MemoryState M, Term Base, unsigned Depth) {
  TermArena &Arena = Run.Arena;
  unsigned Since = FirstRelease.lookup_or(Base, ~0U), Steps = 0;
  MemoryState Start = M;
  Term Ended = Arena.truth(false);
  for (; M && M->Time >= Since; M = M->Before, ++Steps) {
    Term Earlier = Histories.lookup({M, Base});
    if (!Earlier && M->Kind == MemoryNode::Merge)
      Earlier =
          Depth > limit::Joins || Run.Work.isExhausted()
              ? Run.Variables.opaque(1)
              : selectByGuards(Arena, M->Guards,
                               map_to_vector<4>(M->Arms, [&](MemoryState Arm) {
                                 return history(Arm, Base, Depth + 1);
                               }));
    if (Earlier) {
      Histories[{M, Base}] = Earlier;
      Ended = Arena.makeOr(Ended, Earlier);
      break;
    }
    if (M->Base == Base && M->Kind == MemoryNode::Revival)
      break;
    if (M->Base == Base && M->Kind == MemoryNode::Release)
      Ended = Arena.makeOr(Ended, M->Guard);
  }
  Run.Work.spend(Steps / 4);
  if (Steps)
    Histories[{Start, Base}] = Ended;
  return Ended;
}

/// Whether what \p Pointer points into has come to its end by \p Time.
Term Validity::isReleased(MemoryState M, Term Pointer, unsigned Time) {
  constexpr unsigned MaxNesting = 16;
  TermArena &Arena = Run.Arena;
  SaveAndRestore Nested(Nesting, Nesting + 1);
  if (FirstRelease.empty() && !HasEndedLocals && !HasUnnamedRelease)
    return Arena.truth(false);
  if (Nesting > MaxNesting)
    return Run.Variables.opaque(1);
  return anyBase(Pointer, [&](Term Base) {
    if (!Base->isVariable())
      return Arena.truth(false);
    const Origin &From = Run.Variables[Base];
    if (From.Pointee && From.Pointee->Returned < Time)
      return Arena.truth(true);
    Term Ended = history(M, Base, 0);
    if (From.Kind == Origin::Iteration)
      return Arena.makeOr(Ended, carried(Released, Base));
    Term Likely = From.Kind == Origin::Changed &&
                          (!FirstRelease.empty() || HasEndedLocals)
                      ? Run.Heap.likelyValue(Base)
                      : Base;
    Term Otherwise =
        Likely == Base ? Arena.truth(false) : isReleased(M, Likely, Time);
    return Otherwise->isFalse()
               ? Ended
               : Arena.makeOr(Ended, Arena.makeAnd(Otherwise,
                                                   Arena.equal(Base, Likely)));
  });
}

Term Validity::isOnStack(Term Pointer) {
  return anyBase(Pointer, [&](Term Base) {
    const MemoryObject *Object = Run.Heap.objectAt(Base);
    return Run.Arena.truth(Object && Object->Kind == MemoryObject::Local);
  });
}

/// Whether the call \p Release may not release \p Pointer, though its
/// object is live.
Term Validity::isNoBlock(Term Pointer, const CallBase &Release) {
  BlockFamily Family = Run.program().model(Release)->family();
  TermArena &Arena = Run.Arena;
  Term Wrong = Arena.truth(false);
  if (Run.Variables.is(Pointer, Origin::Changed)) {
    Term Likely = Run.Heap.likelyValue(Pointer);
    return Likely->traits() & trait::Address
               ? Arena.makeAnd(isNoBlock(Likely, Release),
                               Arena.equal(Pointer, Likely))
               : Wrong;
  }
  if (Pointer->isConstant())
    return Arena.truth(!Pointer->isZero());
  // Which value a loop has left only shows once that is unrolled.
  if (Run.Variables.is(Pointer, Origin::Iteration) && !Nesting) {
    SaveAndRestore Nested(Nesting, 1U);
    auto [First, Next] = Run.recurrence(Pointer);
    bool MayBe = any_of(ArrayRef{First, Next}, [&](Term Value) {
      return Value && !isNoBlock(Value, Release)->isFalse();
    });
    MayBe |= Next && First->traits() & trait::Address &&
             any_of(Run.Heap.targets(Next), [&](const PointerTarget &T) {
               return T.Base == Pointer && !T.Offset->isZero();
             });
    return MayBe ? Run.Variables.create(1, 0, {}) : Wrong;
  }
  if (!(Pointer->traits() & (trait::Address | trait::Looped)) ||
      Family == BlockFamily::Stream)
    return Wrong;
  for (const PointerTarget &T : Run.Heap.targets(Pointer)) {
    const MemoryObject *Object = Run.Heap.objectAt(T.Base);
    if (T.Base != Pointer && T.Offset->isZero() &&
        Run.Variables.is(T.Base, Origin::Iteration))
      Wrong = Arena.makeOr(Wrong,
                           Arena.makeAnd(T.Guard, isNoBlock(T.Base, Release)));
    if (!Object || Object->Kind == MemoryObject::Buffer)
      continue;
    bool Fits =
        Object->Kind == MemoryObject::Heap &&
        (Object->Family == Family ||
         !Run.program().keepsFamiliesApart(
             cast<Instruction>(*Run.Variables[T.Base].Source), Release));
    Wrong = Arena.makeOr(
        Wrong,
        Fits ? Arena.makeAnd(T.Guard, Arena.makeNot(Arena.isZero(T.Offset)))
             : T.Guard);
  }
  return Wrong;
}

Term Validity::isUnfit(const Obligation &O, MemoryState M, Term Pointer,
                       unsigned Time) {
  if (O.Shape == Obligation::Dereference)
    return isNull(Pointer, O.IsTested);
  Term Ended = isReleased(M, Pointer, Time);
  TermArena &Arena = Run.Arena;
  // Null may be released, handed on and returned any number of times.
  if (!Ended->isFalse() &&
      (O.Shape == Obligation::Release || O.IsOnArgument || O.IsOnResult))
    Ended = Arena.makeAnd(
        Ended, Arena.makeNot(ValueEncoder(Run).isNullPointer(Pointer)));
  if (O.Shape == Obligation::Liveness)
    return Ended;
  return Arena.makeOr(Ended, isNoBlock(Pointer, cast<CallBase>(*O.At)));
}

bool Validity::givesUnfitPointer(const CallRecord &Call) {
  const Effects &Does = *Call.Known;
  auto IsUnfit = [&](Term Pointer, bool IsReleased) {
    Term IsNull = isNull(Pointer);
    return (!IsNull->isFalse() &&
            !Run.Paths.contradicts(Call.Reached, IsNull)) ||
           !isReleased(Call.Before, Pointer, Call.Time)->isFalse() ||
           (IsReleased && Pointer->traits() & trait::Address);
  };
  auto HoldsUnfit = [&](Term Holder) {
    return Does.isCheap() && any_of(pointersIn(Holder), [&](Term Held) {
             return IsUnfit(Held, Does.ReleasesElsewhere);
           });
  };
  for (auto [ArgNo, Given] : enumerate(Call.Arguments)) {
    bool Releases = Does.Releases.contains(ArgNo);
    if (Call.Call->getArgOperand(ArgNo)->getType()->isPointerTy() &&
        (((Releases || Does.accesses(ArgNo)) && IsUnfit(Given, Releases)) ||
         (Does.Loads.contains(ArgNo) && HoldsUnfit(Given))))
      return true;
  }
  return Does.Reads && any_of(Run.globals(), HoldsUnfit);
}

SmallVector<Term, 2> Validity::pointersIn(Term Pointer) {
  constexpr unsigned MaxStores = 16;
  SmallVector<Term, 2> Found;
  for (const PointerTarget &T : Run.Heap.targets(Pointer))
    for (const MemoryNode *Store :
         Run.Heap.storesTo(T.Base).take_back(MaxStores))
      if (Store->StoresPointer && !is_contained(Found, Store->Value))
        Found.push_back(Store->Value);
  return Found;
}

MemoryState Validity::release(MemoryState M, Term Pointer, Term Guard,
                              bool OnlyBlocks) {
  TermArena &Arena = Run.Arena;
  for (const PointerTarget &T : Run.Heap.targets(Pointer)) {
    const MemoryObject *Object = Run.Heap.objectAt(T.Base);
    HasUnnamedRelease |=
        !T.Base->isConstant() && !Run.Variables.is(T.Base, Origin::Object);
    if (!T.Base->isVariable() ||
        (OnlyBlocks && Object && Object->Kind < MemoryObject::Heap))
      continue;
    Term Happens = Arena.makeAnd(Guard, T.Guard);
    M = Run.Heap.changeLife(M, MemoryNode::Release, T.Base, Happens);
    FirstRelease.try_emplace(T.Base, M->Time);
    if (Term First = Nesting ? nullptr : Run.Heap.blockBeforeLoop(T.Base)) {
      SaveAndRestore Nested(Nesting, 1U);
      M = release(M, First, Arena.makeAnd(Happens, Arena.equal(T.Base, First)),
                  OnlyBlocks);
    }
    if (Term Likely = Run.Variables.is(T.Base, Origin::Changed)
                          ? Run.Heap.likelyValue(T.Base)
                          : T.Base;
        Likely != T.Base && !Nesting) {
      SaveAndRestore Nested(Nesting, 1U);
      M = release(M, Likely,
                  Arena.makeAnd(Happens, Arena.equal(T.Base, Likely)),
                  OnlyBlocks);
    }
  }
  return M;
}

MemoryState Validity::revive(MemoryState M, Term Variable) {
  return Run.Heap.objectAt(Variable)
             ? Run.Heap.changeLife(M, MemoryNode::Revival, Variable,
                                   Run.Arena.truth(true))
             : M;
}

void Validity::leave(ArrayRef<Term> Locals, size_t Tests) {
  while (Tested.size() != Tests)
    Run.Variables[Tested.pop_back_val()].IsTested = false;
  for (Term Address : Locals)
    Run.Heap.objectAt(Address)->Returned = Run.Variables.tick();
  HasEndedLocals |= !Locals.empty();
}

//===----------------------------------------------------------------------===//
// Flaws that one iteration leaves to the next
//===----------------------------------------------------------------------===//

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
  if (First->isFalse() && !MayArise)
    return First;
  Term Flag = Flags[{Variable, Kind}] = Run.Variables.create(
      ConstantRange::getFull(1), trait::Looped,
      {.Kind = Origin::Iteration, .Loop = &Loop, .First = First},
      Variable->birth());
  Open.insert({Flag, {Kind, Variable}});
  if (Loop.End)
    advance(Flag);
  return Flag;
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
    const Location &Where = From.Where;
    // An iteration may or may not set a given element of an array.
    if (!From.Source &&
        std::max(Where.Base->birth(), Where.Offset->birth()) > Loop.Time) {
      Own.Next = Run.Arena.makeAnd(Flag, Run.Variables.create(1, 0, {}));
      return;
    }
    Value = From.Source ? From.Next : Run.Heap.read(Loop.After, Where);
  }
  Own.Next = flawOf(Kind, Value, Loop.After, Run.Variables.tick());
}

MemoryState Validity::openLoop(MemoryState M, const LoopRecord &Loop) {
  HasEndedLocals |= Loop.Does->EndsScopes;
  if (!Loop.Does->ReleasesOthers)
    return M;
  HasUnnamedRelease = true;
  // Any iteration may come upon one of the run's own blocks.
  for (Term Block : Run.Heap.exposedBlocks()) {
    Term Flag = Run.Variables.create(1, trait::Looped,
                                     {.Kind = Origin::Iteration,
                                      .Loop = &Loop,
                                      .First = Run.Arena.truth(false)});
    Run.Variables[Flag].Next = Run.Variables.create(1, 0, {});
    M = release(M, Block, Flag);
  }
  return M;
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
