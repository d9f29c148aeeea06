//===- CollectHazards.cpp - The failures of a run, for its callers --------===//

#include "Summarize.h"
#include "refute/Basic/Limits.h"
#include "refute/Logic/Traversal.h"

using namespace llvm;
using namespace refute;

/// The feed of \p Variable among \p Feeds, which get one if they lack it.
static Feed &enter(SmallVectorImpl<Feed> &Feeds, AccessPath From, Term Variable,
                   bool IsPointer, TermArena &Arena) {
  for (Feed &Known : Feeds)
    if (Known.From == From && Known.Variable->width() == Variable->width())
      return Known;
  return Feeds.emplace_back(Feed{
      std::move(From), Arena.variable(Variable->width()), IsPointer, false});
}

/// \p T over \p Feeds, in the cache's arena. Null if it is large, or speaks of
/// more than callers can find.
static Term restate(SummaryCache &Summaries, Trace &Run,
                    SmallVectorImpl<Feed> &Feeds, Term T) {
  constexpr unsigned MaxTerms = 48;
  if (!T->isVariable() && T->traits() & ~(Decidable | trait::Aliased))
    return nullptr;
  TermSet Seen;
  SmallDenseMap<Term, AccessPath, 4> Paths;
  bool Fits = true;
  auto Visit = [&](Term Sub) {
    if (!Sub->isVariable())
      return;
    std::optional<AccessPath> From = pathOf(Run, Sub);
    if (Fits &= From.has_value())
      Paths[Sub] = From.value_or(AccessPath());
  };
  visitPostOrder(T, Seen, Visit,
                 [&](Term) { return Fits &= Seen.size() < MaxTerms; });
  if (!Fits)
    return nullptr;
  TermArena &Arena = Summaries.arena();
  return Rewriter(Arena, [&](Term Sub) -> Term {
    return Sub->isVariable() ? enter(Feeds, Paths[Sub], Sub,
                                     Run.Variables[Sub].IsPointer, Arena)
                                   .Variable
                             : nullptr;
  })(T);
}

void refute::findReturnedBlock(SummaryCache &Summaries, Survey &S,
                               FunctionSummary &Summary) {
  Trace &Run = S.Run;
  Term Result = Run.root().Result;
  if (!Result || !Run.root().Function->getReturnType()->isPointerTy())
    return;
  Event End = {&Run.root(), Run.root().Returned, Run.Variables.tick()};
  Term IsNull = Run.Flaws.isNull(Result);
  bool MayBeNull =
      !IsNull->isFalse() && !S.Proofs.excludes(End, IsNull, Depth::Quick);
  Summary.MayReturnNull =
      MayBeNull && any_of(S.Origins.sources(IsNull), [&](Term V) {
        const CallRecord *Call = Run.Variables[V].Call;
        return V->traits() & (trait::Argument | trait::Outside) ||
               (Call && Call->Model && Call->Model->has(Primitive::MayFail));
      });
  Summary.MayReturnNull |= IsNull->isTrue();
  if (!(Result->traits() & trait::Address) || !Run.Gaps.empty())
    return;
  ReturnedBlock Block = {nullptr, MayBeNull};
  for (const PointerTarget &T : Run.Heap.targets(Result)) {
    const MemoryObject *Object = Run.Heap.objectAt(T.Base);
    if (!T.Offset->isZero() ||
        (!T.Base->isZero() &&
         (!Object || Object->Kind != MemoryObject::Heap ||
          (Block.Size &&
           (Block.Size != Object->Size || Block.Family != Object->Family)))))
      return;
    if (Object)
      Block = {Object->Size, MayBeNull, Object->Family};
  }
  // Here it must be the size for certain.
  if (Block.Size && !(Block.Size->traits() & trait::Aliased) &&
      !Run.Variables.is(Block.Size, Origin::Changed) &&
      (Block.Size = restate(Summaries, Run, Summary.BlockFeeds, Block.Size)))
    Summary.Block = Block;
}

namespace {

/// Restates the failures of a run in terms of what its function is given.
class HazardCollector {
public:
  HazardCollector(SummaryCache &Summaries, Examination &S,
                  std::deque<Hazard> &Into)
      : Summaries(Summaries), S(S), Run(S.Run), Into(Into) {}

  void add(const Site &Failing, ArrayRef<const Obligation *> Preconditions);
  void add(const OpenHazard &Open);
  /// \p Length is null for a text, and if \p IsExact is false.
  void addAccess(Hazard Danger, const Event &When, const PointerTarget &Target,
                 Term Length, bool IsExact, ArrayRef<Term> Causes = {});
  void addNeedsOf(const CallRecord &Call,
                  std::deque<Hazard> MemoryNeeds::*Kind);
  void addUse(Hazard Danger, const Event &When, const PointerTarget &Target);

private:
  void add(Hazard Danger, const Event &When, Term Fails, ArrayRef<Term> Causes);
  Term restate(Hazard &Danger, Term T) {
    return ::restate(Summaries, Run, Danger.Feeds, T);
  }
  bool isFull() const;

  SummaryCache &Summaries;
  Examination &S;
  Trace &Run;
  std::deque<Hazard> &Into;
  DenseSet<std::tuple<const Obligation *, const CallBase *, Term>> Added;
  /// For each pointer, the end of the furthest access at a constant offset that
  /// is listed.
  DenseMap<Term, int64_t> Furthest;
};

} // namespace

bool HazardCollector::isFull() const {
  return Into.size() >= limit::Hazards || S.Work.isExhausted();
}

void HazardCollector::add(Hazard Danger, const Event &When, Term Fails,
                          ArrayRef<Term> Causes) {
  constexpr unsigned MaxConditions = 8, MaxCauses = 6;
  for (Term Source : S.Origins.sources(Causes)) {
    if (!(Source->traits() & (trait::Argument | trait::State)) ||
        (Danger.Pointer && Run.Variables[Source].IsPointer))
      continue;
    std::optional<AccessPath> From = pathOf(Run, Source);
    if (From && Danger.Feeds.size() < MaxCauses)
      enter(Danger.Feeds, *From, Source, Run.Variables[Source].IsPointer,
            Summaries.arena())
          .Causes = true;
    else
      Danger.IsVague = true;
  }
  // A caller could only make it fail through memory that can't be named.
  if (Danger.IsVague && Danger.Feeds.empty() && !Danger.IsForced &&
      !Danger.Obligation->isAboutValidity() &&
      Summaries.program().options().Level != ReportLevel::State)
    return;

  SmallVector<Term> Conjuncts;
  appendConjuncts(Run.Arena, Fails, Conjuncts);
  if (Conjuncts.empty() && When.Reached->Parent)
    Conjuncts.push_back(When.Reached->Literal);
  S.Proofs.addLiterals(When.Reached, Conjuncts);
  for (Term Conjunct : ArrayRef(Conjuncts).take_front(MaxConditions))
    if (Term Condition = restate(Danger, Conjunct))
      Danger.Conditions.push_back(Condition);
  Into.push_back(std::move(Danger));
}

void HazardCollector::add(const Site &Failing,
                          ArrayRef<const Obligation *> Preconditions) {
  const Obligation &O = *Failing.Obligation;
  const CheckSet &Checks = Summaries.program().options().Checks;
  bool IsAssert = O.Shape == Obligation::Assertion;
  if (isFull() || O.IsSilent || Failing.Fails->isFalse() ||
      !O.isChecked(Checks) ||
      (Failing.Object && Failing.Object->Kind == MemoryObject::Buffer))
    return;
  // What is returned unfit is a fault only if the caller uses it, and an
  // allocation that is not tested succeeds.
  if (O.IsOnResult ||
      (!O.IsTested && Run.Variables.is(Failing.Fails, Origin::Mishap)))
    return;
  Term Operand = S.Origins.operand(Failing);
  bool IsDecidable = O.isAboutValidity() ||
                     !S.Origins.restriction(Operand, Decidable)->isFalse();
  Hazard Danger = {&O, callsTo(*Failing.In), nullptr};
  Danger.IsForced = !IsAssert && !O.isAboutValidity() &&
                    (S.Origins.isForced(Failing, *Failing.In, Failing.Fails) ||
                     S.Origins.allowsSize(Failing));
  Danger.IsPrecondition =
      !Failing.In->Caller && binary_search(Preconditions, &O);
  if ((IsDecidable || Danger.IsForced) &&
      !S.Proofs.proves(Failing, Depth::Quick) &&
      Added.insert({&O, Failing.In->Call, Operand}).second)
    add(std::move(Danger), Failing, Failing.Fails, Operand);
}

void HazardCollector::add(const OpenHazard &Open) {
  const CallRecord &Call = *Open.Call;
  const Hazard &Inner = *Open.Danger;
  if (isFull() ||
      !Added
           .insert({Inner.Obligation,
                    Inner.IsPrecondition ? Call.Call : nullptr, Open.Fails})
           .second ||
      S.Proofs.excludes(Call, Open.Fails, Depth::Quick))
    return;
  Hazard Danger = {Inner.Obligation, callsTo(*Call.In), &Inner};
  Danger.Calls.push_back(Call.Call);
  Danger.IsVague = Inner.IsVague;
  Danger.IsForced = Open.IsForced;
  add(std::move(Danger), Call, Open.Fails, Open.Causes);
}

void HazardCollector::addAccess(Hazard Danger, const Event &When,
                                const PointerTarget &Target, Term Length,
                                bool IsExact, ArrayRef<Term> Causes) {
  TermArena &Arena = Run.Arena;
  if (isFull() || !Target.Base->isVariable())
    return;
  bool IsFixed = IsExact && Length && Length->isConstant() &&
                 Target.Offset->isConstant() &&
                 Target.Offset->value().isNonNegative();
  if (IsFixed) {
    int64_t End = (Target.Offset->value() + Length->value()).getSExtValue();
    if (int64_t &Listed = Furthest[Target.Base];
        End <= std::exchange(Listed, std::max(Listed, End)))
      return;
  } else if (!Added
                  .insert(
                      {Danger.Obligation, When.In->Call,
                       Arena.binary(Op::Offset, Target.Base, Target.Offset)})
                  .second) {
    return;
  }
  Danger.Pointer = restate(Danger, Target.Base);
  if (!Danger.Pointer)
    return;

  Term Offset = IsExact ? restate(Danger, Target.Offset) : nullptr;
  Danger.Length = Offset && Length ? restate(Danger, Length) : nullptr;
  SmallVector<Term> Sources(Causes);
  if (Offset && (Danger.Length || !Length)) {
    Danger.Pointer =
        Summaries.arena().binary(Op::Offset, Danger.Pointer, Offset);
  } else {
    Sources.push_back(Target.Offset);
    if (Length)
      Sources.push_back(Length);
    if (any_of(Sources, [&](Term T) {
          return S.Origins.restriction(T, Decidable)->isFalse();
        }))
      return;
  }
  add(std::move(Danger), When, Target.Guard, Sources);
}

void HazardCollector::addUse(Hazard Danger, const Event &When,
                             const PointerTarget &Target) {
  Term IsNull = Run.Arena.isZero(Target.Base);
  bool IsGuarded = Danger.Obligation->Shape == Obligation::Dereference &&
                   Run.Paths.contradicts(When.Reached, IsNull);
  if (isFull() || IsGuarded || !Target.Base->isVariable() ||
      !Added.insert({Danger.Obligation, nullptr, Target.Base}).second)
    return;
  Danger.Pointer = restate(
      Danger, Danger.Obligation->Shape == Obligation::Release
                  ? Run.Arena.binary(Op::Offset, Target.Base, Target.Offset)
                  : Target.Base);
  // An offset that the callers can't work out need not be zero.
  if (Term Base = Danger.Pointer ? nullptr : restate(Danger, Target.Base))
    Danger.Pointer = Summaries.arena().binary(
        Op::Offset, Base, Summaries.arena().constant(Base->width(), 1));
  if (Danger.Pointer)
    add(std::move(Danger), When, Target.Guard, {});
}

/// Passes on what the callee needs of the memory that the function was given.
void HazardCollector::addNeedsOf(const CallRecord &Call,
                                 std::deque<Hazard> MemoryNeeds::*Kind) {
  const Effects &Does = *Call.Known;
  auto IsPassedOn = [&](const auto &Numbered) {
    auto [ArgNo, Given] = Numbered;
    return (Does.accesses(ArgNo) || Does.Releases.contains(ArgNo) ||
            Does.IndexesElsewhere) &&
           Given->traits() & trait::State;
  };
  const Function *Body =
      !isFull() && any_of(enumerate(Call.Arguments), IsPassedOn)
          ? bodyWithNeeds(Summaries, Run, Call)
          : nullptr;
  if (!Body)
    return;
  for (const Hazard &Inner : Summaries.needsOf(*Body).*Kind) {
    Rewriter Instantiate = atCall(Run, Call, Inner.Feeds);
    Term Holds = Run.Arena.truth(true);
    for (Term Condition : Inner.Conditions)
      Holds = Run.Arena.makeAnd(Holds, Instantiate(Condition));
    SmallVector<Term> Causes;
    for (const Feed &Input : Inner.Feeds)
      if (Input.Causes)
        Causes.push_back(Instantiate(Input.Variable));
    S.Work.spend(8 * (1 + Inner.Feeds.size() + Inner.Conditions.size()));

    Hazard Danger = {Inner.Obligation, callsTo(*Call.In), &Inner};
    Danger.Calls.push_back(Call.Call);
    Danger.IsVague = Inner.IsVague;
    for (PointerTarget Target : Run.Heap.targets(Instantiate(Inner.Pointer))) {
      Target.Guard = Run.Arena.makeAnd(Target.Guard, Holds);
      if (Target.Guard->isFalse() || Run.Heap.objectAt(Target.Base))
        continue;
      if (Inner.Obligation->isAboutValidity())
        addUse(Danger, Call, Target);
      else
        addAccess(Danger, Call, Target,
                  Inner.Length ? Instantiate(Inner.Length) : nullptr,
                  Inner.Length || Inner.Obligation->IsText, Causes);
    }
  }
}

void refute::collectAccesses(SummaryCache &Summaries, Examination &E,
                             std::deque<Hazard> &Into) {
  HazardCollector Collector(Summaries, E, Into);
  for (const UnsizedAccess &Access : E.Run.UnsizedAccesses)
    if (!Access.Obligation->IsSilent)
      Collector.addAccess({Access.Obligation, callsTo(*Access.In), nullptr},
                          Access, Access.Target, Access.Length,
                          /*IsExact=*/true);
  for (const CallRecord &Call : E.Run.Calls)
    if (Call.Known)
      Collector.addNeedsOf(Call, &MemoryNeeds::Accesses);
}

void refute::collectUses(SummaryCache &Summaries, Examination &E,
                         std::deque<Hazard> &Into) {
  HazardCollector Collector(Summaries, E, Into);
  for (const GivenUse &Use : E.Run.GivenUses)
    for (const PointerTarget &Target : E.Run.Heap.targets(Use.Pointer))
      Collector.addUse({Use.Obligation, callsTo(*Use.In), nullptr}, Use,
                       Target);
  for (const CallRecord &Call : E.Run.Calls)
    if (Call.Known)
      Collector.addNeedsOf(Call, &MemoryNeeds::Uses);
}

void refute::collectOwnHazards(SummaryCache &Summaries, Survey &S,
                               FunctionSummary &Summary) {
  HazardCollector Collector(Summaries, S, Summary.Hazards);
  // Sites about validity are many, and rarely depend on the callers.
  for (bool IsAboutValidity : {false, true})
    for (const Site &Failing : S.Run.Sites)
      if (Failing.Obligation->isAboutValidity() == IsAboutValidity)
        Collector.add(Failing, Summary.Preconditions);
}

void refute::collectCalleeHazards(SummaryCache &Summaries, Survey &S,
                                  FunctionSummary &Summary) {
  HazardCollector Collector(Summaries, S, Summary.Hazards);
  for (const OpenHazard &Open : S.Hazards)
    Collector.add(Open);
}
