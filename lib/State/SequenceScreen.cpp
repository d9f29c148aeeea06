//===- SequenceScreen.cpp - Where a sequence is worth a search ------------===//

#include "refute/State/SequenceScreen.h"
#include "SequenceRules.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace refute;

bool SequenceScreen::mayFail(const Obligation &O) {
  return !O.IsSilent &&
         is_contained({Obligation::Divisor, Obligation::ShiftCount,
                       Obligation::Subscript, Obligation::Index,
                       Obligation::Access, Obligation::Assertion,
                       Obligation::Dereference},
                      O.Shape);
}

bool SequenceScreen::isPrivate(const MDNode *Of, const Slot &S) {
  return !Of || any_of(Index.describe(*Of).Fields, [&](const Record::Field &F) {
    return F.Offset == S.Offset;
  });
}

bool SequenceScreen::usesKeptPointer(const Function &F) {
  MemberMark Mark = memberMark(F);
  if (Mark.Of && Mark.Kind != MemberKind::Method)
    return false;
  return any_of(instructions(F), [&](const Instruction &I) {
    // A helper may be lent a static struct that holds one.
    if (const auto *Call = dyn_cast<CallBase>(&I); Call && !Mark.Of)
      return any_of(Call->args(), [&](const Value *Given) {
        const auto *G = dyn_cast<GlobalVariable>(Given);
        return G && any_of(Index.of(*G), std::mem_fn(&Cell::IsPointer));
      });
    if (!isa<LoadInst>(I) || !I.getType()->isPointerTy())
      return false;
    int64_t Offset = 0;
    const Value *Base =
        GetPointerBaseWithConstantOffset(I.getOperand(0), Offset, P.layout());
    Slot S = {dyn_cast<GlobalVariable>(Base), static_cast<uint64_t>(Offset),
              P.layout().getPointerSizeInBits(), Slot::Pointer};
    if (Mark.Of ? Base != F.getArg(0) || !isPrivate(Mark.Of, S)
                : !S.Variable || Index.of(*S.Variable).empty())
      return false;
    auto Indexes = [](const User *U) {
      const auto *Address = dyn_cast<GetElementPtrInst>(U);
      return Address && Address->getNumIndices() == 1;
    };
    return any_of(I.users(), Indexes) ||
           (F.size() > 1 && isCleared(Mark.Of, S));
  });
}

/// Whether some function but a constructor or a destructor stores null in \p S.
bool SequenceScreen::isCleared(const MDNode *Of, const Slot &S) {
  auto Clears = [](const Instruction *I) {
    return isa<StoreInst>(I) && isa<ConstantPointerNull>(I->getOperand(0));
  };
  if (!Of) {
    const Cell *C = Index.at(*S.Variable, S.Offset, S.Bits);
    return C && any_of(C->Stores, Clears);
  }
  auto [Offsets, IsNew] = Cleared.try_emplace(Of);
  for (const Function *F :
       IsNew ? Index.membersOf(*Of) : ArrayRef<const Function *>())
    for (const Instruction &I : instructions(*F))
      if (int64_t Offset = 0;
          Clears(&I) && memberMark(*F).Kind == MemberKind::Method &&
          GetPointerBaseWithConstantOffset(I.getOperand(1), Offset,
                                           P.layout()) == F->getArg(0))
        Offsets->second.push_back(Offset);
  return is_contained(Offsets->second, S.Offset);
}

bool SequenceScreen::restsOnState(Survey &First, const MDNode *Of) {
  Trace &Run = First.Run;
  auto HasCells = [&](Term Address) {
    const auto *G = dyn_cast_or_null<GlobalVariable>(
        Address->isVariable() ? Run.Variables[Address].Source : nullptr);
    return G && !G->isConstant() && !Index.of(*G).empty();
  };
  if (!Of && none_of(Run.globals(), HasCells))
    return false;
  DenseMap<std::pair<Term, Slot::KindType>, bool> Known;
  auto IsState = [&](Term V, Slot::KindType Kind) {
    auto [Entry, IsNew] = Known.try_emplace({V, Kind});
    if (IsNew)
      Entry->second = any_of(First.Origins.usualVariables(V), [&](Term Usual) {
        std::optional<Slot> S = slotOf(Run, Index, Of, Usual);
        return S && S->Kind == Kind && isPrivate(Of, *S);
      });
    return Entry->second;
  };
  auto Reads = [&](Term T, Slot::KindType Kind = Slot::Number) {
    return T->traits() & (trait::State | trait::Aliased | trait::Clobbered |
                          trait::Looped) &&
           !First.Work.isExhausted() &&
           any_of(First.Origins.sources(T),
                  [&](Term V) { return IsState(V, Kind); });
  };
  // Whether the function moves the pointer on, where it has found it.
  auto IsAdvanced = [&](Term Pointer) {
    const Location &Where =
        Pointer->isVariable() ? Run.Variables[Pointer].Where : Location();
    return Where.Base &&
           any_of(Run.Heap.storesTo(Where.Base), [&](const MemoryNode *Store) {
             return Store->Offset == Where.Offset &&
                    Store->Value->op() == Op::Offset;
           });
  };
  // Whether the way to a use leads through a test of other state, and some call
  // sets the pointer to null.
  auto MayBeNull = [&](const UnsizedAccess &A) {
    Term Guard = A.Reached->Condition;
    std::optional<Slot> S =
        Guard->traits() & trait::State && A.Target.Base->isVariable()
            ? slotOf(Run, Index, Of,
                     Run.Variables.is(A.Target.Base, Origin::Changed)
                         ? Run.Heap.usualValue(A.Target.Base)
                         : A.Target.Base)
            : std::nullopt;
    return S && isCleared(Of, *S) &&
           !First.Proofs.excludes(A, Run.Arena.isZero(A.Target.Base),
                                  Depth::Quick);
  };
  auto IsWanted = [&](const Obligation &O) {
    return mayFail(O) && O.isChecked(P.options().Checks);
  };
  auto IsOpenSite = [&](const Site &S) {
    if (!IsWanted(*S.Obligation) || S.Obligation->isAboutValidity() ||
        (!S.In->Caller && Summaries.isPrecondition(*S.Obligation)))
      return false;
    Term Cause = First.Origins.operand(S);
    return (Reads(Cause) || any_of(testsOfArguments(Run, S, Cause), Reads)) &&
           !First.Proofs.proves(S, Depth::Quick);
  };
  auto IsOpenHazard = [&](const OpenHazard &Open) {
    const Obligation &O = *Open.Danger->Obligation;
    return IsWanted(O) && !O.isAboutValidity() &&
           (any_of(Open.Causes, Reads) ||
            (Open.Fails->traits() & trait::Argument && Reads(Open.Fails)));
  };
  auto IsOpenAccess = [&](const UnsizedAccess &A) {
    return IsWanted(*A.Obligation) &&
           (Reads(A.Target.Offset) || IsAdvanced(A.Target.Base) ||
            MayBeNull(A)) &&
           Reads(A.Target.Base, Slot::Pointer);
  };
  return any_of(Run.Sites, IsOpenSite) || any_of(First.Hazards, IsOpenHazard) ||
         any_of(Run.UnsizedAccesses, IsOpenAccess);
}
