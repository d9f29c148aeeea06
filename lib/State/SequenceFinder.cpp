//===- SequenceFinder.cpp - Witnesses that take several calls -------------===//

#include "refute/State/SequenceFinder.h"
#include "SequenceRules.h"
#include "refute/Basic/Limits.h"
#include "refute/Policy/WitnessRules.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;

SequenceFinder::SequenceFinder(SummaryCache &Summaries, Policy &Rules,
                               CellIndex &Index)
    : Summaries(Summaries), P(Summaries.program()), Rules(Rules), Index(Index),
      Screen(Summaries, Index),
      Work(limit::SequenceWork + limit::SequenceWorkPerInstruction *
                                     Summaries.budgets().moduleSize()),
      Addresses(std::make_unique<AddressBook>()) {}

SequenceFinder::~SequenceFinder() = default;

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
        return Screen.isPrivate(Of, Read);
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
               : Main && !Main->isDeclaration()))
    return;
  Summaries.renew(First, Odds::Poor);
  if (!Screen.restsOnState(First, Mark.Of))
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
    if (!SequenceScreen::mayFail(*S.Obligation) ||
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
