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
  Pointer = baseOf(Pointer);
  if (Pointer->op() != Op::Ite)
    return Test(Pointer);
  SmallDenseMap<Term, Term, 8> Known;
  auto Of = [&](auto &Self, Term T) -> Term {
    T = baseOf(T);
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
  case Origin::Opaque:
    return Arena.truth(From.IsCutShort);
  case Origin::Result:
    // It takes the object's class to tell, which is not modelled.
    if (From.Call->Callee && From.Call->Callee->getName() == "__dynamic_cast")
      return Run.Variables.opaque(1);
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

/// Whether the question under way has to be left open. Each may read memory and
/// so lead to many more, which therefore cost work.
bool Validity::isTooDeep(unsigned MaxNesting) {
  constexpr unsigned FreeNesting = 2, Cost = 8;
  return Nesting > MaxNesting ||
         (Nesting > FreeNesting &&
          (!Run.Work.spend(Cost) || Run.hasTooManyTerms()));
}

Term Validity::isNull(Term Pointer, bool IsTestedLater) {
  TermArena &Arena = Run.Arena;
  SaveAndRestore Nested(Nesting, Nesting + 1);
  return anyBase(Pointer, [&](Term Base) {
    if (!Base->isVariable() || !Base->domain().isFullSet())
      return Arena.truth(Base->isZero());
    if (isTooDeep())
      return Run.Variables.opaque(1);
    Term Reason = IsTestedLater ? Arena.truth(true) : isNullBase(Base);
    return Reason->isFalse() ? Reason
                             : Arena.makeAnd(Reason, Arena.isZero(Base));
  });
}

/// Whether the last thing that \p M does to the life of \p Base is to end it.
Term Validity::history(MemoryState M, Term Base, unsigned Depth) {
  TermArena &Arena = Run.Arena;
  const MemoryObject *Object = Run.Heap.objectAt(Base);
  // Since when a release that names no block may be of this one.
  unsigned Findable = ~0U;
  if (Object && Object->Kind == MemoryObject::Heap)
    Findable = Object->IsStored ? Base->birth() : Object->Escaped;
  const auto *First = FirstRelease.find(Base);
  unsigned Since = std::min(First == FirstRelease.end() ? ~0U : First->second,
                            std::max(FirstWideRelease, Findable));
  unsigned Steps = 0;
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
    if (M->Kind == MemoryNode::Release &&
        (M->Base ? M->Base == Base : Findable < M->Time))
      Ended = Arena.makeOr(Ended, M->Base ? M->Guard : wideRelease(*M, Base));
  }
  Run.Work.spend(Steps / 4);
  if (Steps)
    Histories[{Start, Base}] = Ended;
  return Ended;
}

/// Whether what \p Pointer points into has come to its end by \p Time.
Term Validity::isReleased(MemoryState M, Term Pointer, unsigned Time) {
  TermArena &Arena = Run.Arena;
  SaveAndRestore Nested(Nesting, Nesting + 1);
  if (FirstRelease.empty() && !HasEndedLocals && !HasUnnamedRelease)
    return Arena.truth(false);
  if (isTooDeep())
    return Run.Variables.opaque(1);
  return anyBase(Pointer, [&](Term Base) {
    if (!Base->isVariable())
      return Arena.truth(false);
    const Origin &From = Run.Variables[Base];
    if (From.Pointee && From.Pointee->Returned < Time)
      return Arena.truth(true);
    if (From.IsCutShort && From.Node)
      return Run.Variables.opaque(1);
    Term Ended = history(M, Base, 0);
    if (From.Kind == Origin::Iteration)
      return Arena.makeOr(Arena.makeOr(Ended, carried(Released, Base)),
                          isReleasedAfterLoop(M, Base, Time));
    Term Likely = From.Kind == Origin::Changed &&
                          (!FirstRelease.empty() || HasEndedLocals ||
                           (HasUnnamedRelease && Run.Heap.hasLocals()))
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
    auto IsVariable = [&](Term T) {
      const MemoryObject *Object = Run.Heap.objectAt(T);
      return Object && Object->Kind == MemoryObject::Local;
    };
    return Run.Heap.hasLocals() && any_of(loopSources(Base), IsVariable)
               ? choiceOfLoop()
               : Run.Arena.truth(IsVariable(Base));
  });
}

/// Whether the call \p Release may not release \p Pointer, though its
/// object is live. \p Seen has the variables of loops that were looked into.
Term Validity::isNoBlock(Term Pointer, const CallBase &Release,
                         SmallPtrSetImpl<Term> &Seen) {
  BlockFamily Family = Run.program().model(Release)->family();
  TermArena &Arena = Run.Arena;
  Term Wrong = Arena.truth(false);
  if (Run.Variables.is(Pointer, Origin::Changed)) {
    Term Likely = Run.Heap.likelyValue(Pointer);
    return Likely->traits() & trait::Address
               ? Arena.makeAnd(isNoBlock(Likely, Release, Seen),
                               Arena.equal(Pointer, Likely))
               : Wrong;
  }
  // Which value a loop has left only shows once that is unrolled.
  if (Run.Variables.is(Pointer, Origin::Iteration)) {
    if (!Seen.insert(Pointer).second)
      return Wrong;
    if (Seen.size() > limit::Nesting)
      return Run.Variables.opaque(1);
    auto [First, Next] = Run.recurrence(Pointer);
    bool MayBe = any_of(loopValues(Pointer), [&](Term Value) {
      return !isNoBlock(Value, Release, Seen)->isFalse();
    });
    MayBe |= Next && First->traits() & trait::Address &&
             any_of(Run.Heap.targets(Next), [&](const PointerTarget &T) {
               return T.Base == Pointer && !T.Offset->isZero();
             });
    return MayBe ? Run.Variables.create(1, 0, {}) : Wrong;
  }
  Wrong = anyBase(Pointer, [&](Term Base) {
    const Origin *From = Base->isVariable() ? &Run.Variables[Base] : nullptr;
    if (From &&
        (From->IsCutShort || isa_and_present<BlockAddress>(From->Source)))
      return Run.Variables.opaque(1);
    // One that is put together from bytes has lost what it was derived from.
    if (!From && Base->traits() & (trait::Address | trait::Looped))
      return Run.Variables.opaque(1);
    return Arena.truth(Base->isConstant() && !Base->isZero());
  });
  if (!(Pointer->traits() & (trait::Address | trait::Looped)) ||
      Family == BlockFamily::Stream)
    return Wrong;
  for (const PointerTarget &T : Run.Heap.targets(Pointer)) {
    const MemoryObject *Object = Run.Heap.objectAt(T.Base);
    if (T.Base != Pointer && T.Offset->isZero() &&
        Run.Variables.is(T.Base, Origin::Iteration))
      Wrong = Arena.makeOr(
          Wrong, Arena.makeAnd(T.Guard, isNoBlock(T.Base, Release, Seen)));
    if (T.isCutShort())
      Wrong = Arena.makeOr(Wrong, Run.Variables.opaque(1));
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
  if (O.Shape == Obligation::Dereference) {
    // Whether a small address holds anything is up to the machine.
    Term IsLow = anyBase(Pointer, [&](Term Base) {
      return Base->isConstant() && !Base->isZero() &&
                     Base->value().ult(NullPageBytes) && !O.At->isVolatile()
                 ? Run.Variables.opaque(1)
                 : Run.Arena.truth(false);
    });
    return Run.Arena.makeOr(isNull(Pointer, O.IsTested), IsLow);
  }
  Term Ended = isReleased(M, Pointer, Time);
  TermArena &Arena = Run.Arena;
  // Null may be released, handed on and returned any number of times.
  if (!Ended->isFalse() &&
      (O.Shape == Obligation::Release || O.IsOnArgument || O.IsOnResult))
    Ended = Arena.makeAnd(
        Ended, Arena.makeNot(ValueEncoder(Run).isNullPointer(Pointer)));
  if (O.IsOnResult)
    return Arena.makeOr(isOnStack(Pointer), Ended);
  if (O.Shape == Obligation::Liveness)
    return Ended;
  SmallPtrSet<Term, 4> Seen;
  return Arena.makeOr(Ended, isNoBlock(Pointer, cast<CallBase>(*O.At), Seen));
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

/// The pointers that the variable \p Base is likely to be equal to.
SmallSetVector<Term, 4> Validity::otherNames(Term Base) {
  SmallSetVector<Term, 4> Names;
  // The first iteration has what the loop has started with.
  if (Term First = Run.Variables[Base].First)
    Names.insert(First);
  else if (Term Before = Run.Heap.blockBeforeLoop(Base))
    Names.insert(Before);
  if (Run.Variables.is(Base, Origin::Iteration) &&
      Run.Variables[Base].Loop->End)
    Names.insert_range(loopSources(Base));
  if (Run.Variables.is(Base, Origin::Changed))
    Names.insert(Run.Heap.likelyValue(Base));
  // A callee that is passed over may hand back a block of the run's own.
  if (Run.Variables.is(Base, Origin::Result) && Run.Variables[Base].Call->Known)
    for (Term Given : Run.Variables[Base].Call->Arguments)
      if (Given->traits() & trait::Address)
        for (const PointerTarget &T : Run.Heap.targets(Given))
          if (const MemoryObject *Object = Run.Heap.objectAt(T.Base);
              Object && Object->Kind == MemoryObject::Heap)
            Names.insert(T.Base);
  Names.remove(Base);
  return Names;
}

MemoryState Validity::release(MemoryState M, Term Pointer, Term Guard,
                              bool OnlyBlocks) {
  TermArena &Arena = Run.Arena;
  for (const PointerTarget &T : Run.Heap.targets(Pointer)) {
    const MemoryObject *Object = Run.Heap.objectAt(T.Base);
    HasUnnamedRelease |=
        !T.Base->isConstant() && !Run.Variables.is(T.Base, Origin::Object);
    Releases.emplace_back(T.Base, Run.Variables.tick());
    if (T.isCutShort())
      M = releaseEscaped(M, Run.Variables.opaque(1));
    if (!T.Base->isVariable() ||
        (OnlyBlocks && Object && Object->Kind < MemoryObject::Heap))
      continue;
    Term Happens = Arena.makeAnd(Guard, T.Guard);
    M = Run.Heap.changeLife(M, MemoryNode::Release, T.Base, Happens);
    FirstRelease.try_emplace(T.Base, M->Time);
    if (Nesting)
      continue;
    SaveAndRestore Nested(Nesting, 1U);
    for (Term Other : otherNames(T.Base))
      M = release(M, Other, Arena.makeAnd(Happens, Arena.equal(T.Base, Other)),
                  OnlyBlocks);
  }
  return M;
}

MemoryState Validity::releaseEscaped(MemoryState M, Term Guard) {
  M = Run.Heap.changeLife(M, MemoryNode::Release, nullptr, Guard);
  HasUnnamedRelease = true;
  // What an inner loop releases shows in its own iteration.
  if (!Run.Variables.is(Guard, Origin::Iteration))
    Releases.emplace_back(nullptr, M->Time);
  FirstWideRelease = std::min(FirstWideRelease, M->Time);
  return M;
}

MemoryState Validity::revive(MemoryState M, Term Variable, bool Unsets) {
  return Run.Heap.objectAt(Variable)
             ? Run.Heap.changeLife(M, MemoryNode::Revival, Variable,
                                   Run.Arena.truth(Unsets))
             : M;
}

void Validity::leave(ArrayRef<Term> Locals, size_t Tests) {
  while (Tested.size() != Tests)
    Run.Variables[Tested.pop_back_val()].IsTested = false;
  for (Term Address : Locals)
    Run.Heap.objectAt(Address)->Returned = Run.Variables.tick();
  HasEndedLocals |= !Locals.empty();
}
