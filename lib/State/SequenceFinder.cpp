//===- SequenceFinder.cpp - Witnesses that take several calls -------------===//

#include "refute/State/SequenceFinder.h"
#include "SequenceRules.h"
#include "refute/Basic/Limits.h"
#include "refute/Logic/Ranges.h"
#include "refute/Policy/WitnessRules.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;

SequenceFinder::SequenceFinder(SummaryCache &Summaries, Policy &Rules,
                               CellIndex &Index)
    : Summaries(Summaries), P(Summaries.program()), Rules(Rules), Index(Index),
      Work(limit::SequenceWork + limit::SequenceWorkPerInstruction *
                                     P.module().getInstructionCount()),
      Addresses(std::make_unique<AddressBook>()) {}

SequenceFinder::~SequenceFinder() = default;

static bool mayFailBySequence(const Obligation &O) {
  return !O.IsSilent &&
         is_contained({Obligation::Divisor, Obligation::ShiftCount,
                       Obligation::Subscript, Obligation::Index,
                       Obligation::Access, Obligation::Assertion,
                       Obligation::Dereference},
                      O.Shape);
}

/// Whether \p S is written by the code of its class or file alone.
static bool isPrivate(CellIndex &Index, const MDNode *Of, const Slot &S) {
  return !Of || any_of(Index.describe(*Of).Fields, [&](const Record::Field &F) {
    return F.Offset == S.Offset;
  });
}

bool SequenceFinder::usesKeptPointer(const Function &F) {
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
    if (Mark.Of ? Base != F.getArg(0) || !isPrivate(Index, Mark.Of, S)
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
bool SequenceFinder::isCleared(const MDNode *Of, const Slot &S) {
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

/// Whether the survey leaves something open that private state decides.
bool SequenceFinder::restsOnState(Survey &First, const MDNode *Of) {
  Trace &Run = First.Run;
  auto Reads = [&](Term T, Slot::KindType Kind = Slot::Number) {
    return T->traits() & (trait::State | trait::Aliased | trait::Clobbered |
                          trait::Looped) &&
           any_of(First.Origins.sources(T), [&](Term V) {
             return any_of(First.Origins.usualVariables(V), [&](Term Usual) {
               std::optional<Slot> S = slotOf(Run, Index, Of, Usual);
               return S && S->Kind == Kind && isPrivate(Index, Of, *S);
             });
           });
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
    return mayFailBySequence(O) && O.isChecked(P.options().Checks);
  };
  return any_of(Run.Sites,
                [&](const Site &S) {
                  return IsWanted(*S.Obligation) &&
                         !S.Obligation->isAboutValidity() &&
                         (S.In->Caller ||
                          !Summaries.isPrecondition(*S.Obligation)) &&
                         (Reads(First.Origins.operand(S)) ||
                          any_of(testsOfArguments(Run, S,
                                                  First.Origins.operand(S)),
                                 Reads)) &&
                         !First.Proofs.proves(S, Depth::Quick);
                }) ||
         any_of(First.Hazards,
                [&](const OpenHazard &Open) {
                  return IsWanted(*Open.Danger->Obligation) &&
                         !Open.Danger->Obligation->isAboutValidity() &&
                         (any_of(Open.Causes, Reads) ||
                          (Open.Fails->traits() & trait::Argument &&
                           Reads(Open.Fails)));
                }) ||
         any_of(Run.UnsizedAccesses, [&](const UnsizedAccess &A) {
           return IsWanted(*A.Obligation) &&
                  (Reads(A.Target.Offset) || IsAdvanced(A.Target.Base) ||
                   MayBeNull(A)) &&
                  Reads(A.Target.Base, Slot::Pointer);
         });
}

Operation *SequenceFinder::operation(const Function &F) {
  auto [Entry, IsNew] = Operations.try_emplace(&F);
  if (!IsNew || Work.isExhausted())
    return Entry->second.get();
  const Effects *Does = Summaries.effectsOf(F);
  MemberMark Mark = memberMark(F);
  bool IsProvided = Mark.Of && Mark.Kind == MemberKind::DefaultConstructor;
  if (Does && Does->Cost <= limit::OperationCost &&
      (IsProvided || Rules.exposureOf(F) == Exposure::Entry) &&
      Operation::isCallable(P, F))
    Entry->second =
        std::make_unique<Operation>(Summaries, Index, *Addresses, F, Work);
  return Entry->second.get();
}

SmallVector<Operation *> SequenceFinder::writersOf(const MDNode *Of,
                                                   const Slot &S) {
  SmallVector<Operation *> Writers;
  auto Add = [&](const Function &F) {
    if (Operation *Op = operation(F))
      Writers.push_back(Op);
  };
  if (Of) {
    for (const Function *F : Index.membersOf(*Of))
      if (const Effects *Does = Summaries.effectsOf(*F);
          memberMark(*F).Kind == MemberKind::Method && Does &&
          Does->Writes.contains(0))
        Add(*F);
    return Writers;
  }
  const Cell *C = Index.at(*S.Variable, S.Offset, S.Bits);
  FunctionSet Leading;
  // A bit-field or an element is no cell, so any use may write it.
  SmallVector<const User *> Uses =
      C ? to_vector_of<const User *>(C->Stores)
        : to_vector_of<const User *>(S.Variable->users());
  for (unsigned I = 0; I != Uses.size(); ++I) {
    if (const auto *Access = dyn_cast<Instruction>(Uses[I]))
      Leading.insert(Access->getFunction());
    else
      append_range(Uses, Uses[I]->users());
  }
  // The callers of a function that any code may call add little to it.
  for (unsigned I = 0; I != Leading.size(); ++I) {
    size_t Before = Writers.size();
    if (!memberMark(*Leading[I]).Of)
      Add(*Leading[I]);
    if (Writers.size() == Before || (C && Index.borrows(*Leading[I], *C)))
      Leading.insert_range(directCallers(*Leading[I]));
  }
  return Writers;
}

SmallVector<const Function *> SequenceFinder::readersOf(const MDNode *Of,
                                                        const Slot &S) {
  SmallVector<const Function *> Readers;
  if (Of)
    copy_if(Index.membersOf(*Of), std::back_inserter(Readers),
            [](const Function *F) {
              return memberMark(*F).Kind == MemberKind::Method;
            });
  else if (const Cell *C = Index.at(*S.Variable, S.Offset, S.Bits))
    for (const Instruction *Load : C->Loads)
      if (!memberMark(*Load->getFunction()).Of)
        Readers.push_back(Load->getFunction());
  return Readers;
}

std::optional<Counterexample>
SequenceFinder::refute(Operation &Last, const Site &S,
                       ArrayRef<Operation *> Constructors) {
  const MDNode *Of = memberMark(Last.function()).Of;
  const Obligation &O = *S.Obligation;
  auto WritersOf = [&](const Slot &Read) { return writersOf(Of, Read); };
  SequenceRules Fair(Last, S, WritersOf);
  if (Fair.isProtocol() || none_of(Fair.causes(), [&](const Slot &Read) {
        return isPrivate(Index, Of, Read);
      }))
    return std::nullopt;
  auto Allows = [&](Operation &Op) { return Fair.allows(Op); };
  auto Silence = [&](Rule By) {
    Rules.record(By, O.Kind, *O.Site);
    return std::optional<Counterexample>();
  };

  Budget Share(limit::SequenceWork / 2, Work);
  Term AtOnce = Last.arena().makeAnd(Fair.fails(), Fair.lacksSetUp());
  auto NoWriters = [](const Slot &) { return SmallVector<Operation *>(); };
  bool NeedsSetUp =
      !AtOnce->isFalse() && StateMachine(Index, Share, {&Last, AtOnce},
                                         Constructors, NoWriters, Allows)
                                .search();
  Term Goal = Fair.goal(NeedsSetUp);
  if (Goal->isFalse())
    return std::nullopt;
  StateMachine Machine(Index, Share, {&Last, Goal}, Constructors, WritersOf,
                       Allows);
  std::optional<StateMachine::Found> Sequence = Machine.search();
  if (!Sequence)
    return NeedsSetUp ? Silence(Rule::NoSetUp) : std::nullopt;

  Counterexample Example;
  Example.Entry = &Last.function();
  Example.Kind = Summaries.isPrecondition(O) ? Check::Require : O.Kind;
  Example.Sequence = {Sequence->Calls, Of ? Index.describe(*Of).Size : 0};
  Budget Replaying(limit::ReplayWork * 32);
  Example.Failing = replay(P, Example.Sequence, O, Replaying);
  Work.spend(limit::ReplayWork * 32 - Replaying.left());
  if (!Example.Failing.failsAt(O, callsTo(*S.In)) ||
      !standsAlone(Example.Failing) || WitnessRules::excuse(Example))
    return std::nullopt;
  if (!Fair.passesLimit(Machine, *Sequence, Example.Failing))
    return Silence(Rule::UntestedState);
  for (const Function *F : readersOf(Of, Fair.causes().front()))
    if (Operation *Query =
            F->getReturnType()->isIntegerTy() ? operation(*F) : nullptr;
        Query && Fair.isAnsweredBy(*Query))
      return Silence(Rule::StateQuery);
  return Example;
}

void SequenceFinder::search(Survey &First, Filter Matters, Sink Found) {
  constexpr unsigned MaxTries = 2;
  const Function &F = *First.Run.root().Function;
  MemberMark Mark = memberMark(F);
  // In a program, `main` decides on the order of the calls.
  const Function *Main = P.module().getFunction("main");
  if (P.options().Level == ReportLevel::Outside || Work.isExhausted() ||
      (Mark.Of ? Mark.Kind != MemberKind::Method
               : Main && !Main->isDeclaration()) ||
      !restsOnState(First, Mark.Of))
    return;
  TimeTraceScope Scope("refute: sequences", F.getName());
  Operation *Last = operation(F);
  SmallVector<Operation *> Constructors;
  if (Last && Mark.Of)
    for (const Function *Member : Index.membersOf(*Mark.Of))
      if (is_contained(
              {MemberKind::Constructor, MemberKind::DefaultConstructor},
              memberMark(*Member).Kind))
        if (Operation *Op = operation(*Member))
          Constructors.push_back(Op);
  if (!Last || (Mark.Of && Constructors.empty()))
    return;

  // A loop meets one site many times.
  DenseMap<const Obligation *, unsigned> Tries;
  for (auto [Number, S] : enumerate(Last->Sites)) {
    Examination &E = Last->examination();
    if (!mayFailBySequence(*S.Obligation) ||
        (S.Obligation->isAboutValidity() && Number < E.Run.Sites.size()) ||
        !Matters(S) || Work.isExhausted() ||
        (Number < E.Run.Sites.size() &&
         E.Proofs.proves(E.Run.Sites[Number], Depth::Quick)) ||
        Tries[S.Obligation]++ >= MaxTries)
      continue;
    if (std::optional<Counterexample> Example = refute(*Last, S, Constructors))
      Found(S, std::move(*Example));
  }
}
