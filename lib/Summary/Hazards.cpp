//===- Hazards.cpp - Failure conditions across calls ----------------------===//

#include "Summarize.h"
#include "refute/Logic/Traversal.h"
#include "refute/Symbolic/ValueEncoder.h"

using namespace llvm;
using namespace refute;

/// What a caller can decide.
static constexpr uint16_t Inputs =
    trait::Argument | trait::State | trait::Outside;

/// Whether the caller has put a value of its own behind \p Pointer.
static bool pointsToOwnValues(Trace &Run, Term Pointer, bool OrConstants) {
  return any_of(Run.Heap.targets(Pointer), [&](const PointerTarget &T) {
    return any_of(Run.Heap.storesTo(T.Base), [&](const MemoryNode *Store) {
      uint16_t Traits = Store->Value->traits();
      return Traits & (trait::Argument | trait::Outside) ||
             (OrConstants && T.Base->traits() == trait::Address);
    });
  });
}

/// Whether \p Call may give a callee in another module a value that makes it
/// fail. What that module does with its own constants is found in its own scan.
static bool mayFeed(Trace &Run, const CallRecord &Call, Program &P) {
  const Effects &Does = *Call.Known;
  bool IsOwn = Run.root().Function->getParent() == &P.module();
  if (P.options().Level == ReportLevel::State || !P.options().Entries.empty())
    return true;
  if (Does.IsFedByMemory && IsOwn && any_of(Run.globals(), [&](Term Global) {
        return pointsToOwnValues(Run, Global, true);
      }))
    return true;
  for (auto [ArgNo, Argument] : enumerate(Call.Arguments)) {
    if (!Does.Feeds.contains(ArgNo))
      continue;
    bool IsPointer = Call.Call->getArgOperand(ArgNo)->getType()->isPointerTy();
    if (IsPointer && !Argument->isZero()
            ? pointsToOwnValues(Run, Argument, IsOwn)
            : IsOwn || Argument->traits() & (trait::Argument | trait::Outside))
      return true;
  }
  return false;
}

static Term valueOf(Trace &Run, const Hazard::Feed &Feed,
                    const CallRecord &Call) {
  const auto *Parameter = dyn_cast<Argument>(Feed.Source);
  Term Given = Parameter
                   ? Call.Arguments[Parameter->getArgNo()]
                   : ValueEncoder(Run).constant(*cast<Constant>(Feed.Source));
  if (!Feed.Offset)
    return Given;
  Term Pointer = Run.Arena.binary(
      Op::Offset, Given, Run.Arena.constant(Given->width(), *Feed.Offset));
  return Run.Heap.load(Call.Before, Pointer, Feed.Variable->width(),
                       Feed.IsPointer);
}

static void applyHazard(Survey &S, const CallRecord &Call,
                        const Hazard &Danger) {
  TermArena &Arena = S.Run.Arena;
  OpenHazard Open = {&Call, &Danger, Arena.truth(true), {}, Danger.IsForced};
  SmallDenseMap<Term, Term, 4> Values;
  for (const Hazard::Feed &Feed : Danger.Feeds) {
    Term Value = Values[Feed.Variable] = valueOf(S.Run, Feed, Call);
    if (Feed.Causes)
      Open.Causes.push_back(Value);
  }
  Rewriter Instantiate(Arena, [&](Term T) { return Values.lookup(T); });
  for (Term Condition : Danger.Conditions)
    Open.Fails = Arena.makeAnd(Open.Fails, Instantiate(Condition));
  S.Work.spend(8 * (1 + Danger.Feeds.size() + Danger.Conditions.size()));
  if (Open.Fails->isFalse())
    return;

  Open.IsForced |= !Open.Fails->isConstant() && !Danger.IsVague &&
                   S.Origins.isForced(Call, *Call.In, Open.Fails);
  auto IsDecidable = [&](Term T) {
    return !S.Origins.restriction(T, Inputs)->isFalse();
  };
  if (Open.IsForced || Open.Causes.empty() || any_of(Open.Causes, IsDecidable))
    S.Hazards.push_back(std::move(Open));
}

const Function *SummaryCache::follow(const Function &Caller,
                                     const CallRecord &Call) {
  // What reaches a recursion tends to reach much of the program.
  constexpr unsigned Reach = 256, RecursionWeight = 8;
  if (Caller.getParent() == &P.module()) {
    ReachLeft = Reach;
    return P.body(*Call.Callee);
  }
  const Function *Body = ReachLeft ? P.body(*Call.Callee) : nullptr;
  if (Body && !Summaries.contains(Body))
    ReachLeft -= std::min(
        ReachLeft, Call.Known->Cost == Effects::MaxCost ? RecursionWeight : 1);
  return Body;
}

void refute::applyHazards(SummaryCache &Summaries, Survey &S) {
  Program &P = Summaries.program();
  for (const CallRecord &Call : S.Run.Calls) {
    if (!Call.Known || S.Work.isExhausted())
      continue;
    const Effects &Does = *Call.Known;
    if (!Does.Checks)
      continue;
    bool IsHere = !Call.Callee->isDeclaration() &&
                  Call.Callee->getParent() == &P.module();
    const Function *Body = IsHere || mayFeed(S.Run, Call, P)
                               ? Summaries.follow(*S.Run.root().Function, Call)
                               : nullptr;
    if (Body && Program::fits(*Call.Call, *Body))
      for (const Hazard &Danger : Summaries.of(*Body).Hazards)
        applyHazard(S, Call, Danger);
  }
}

namespace {

/// Restates the failures of a run in terms of what its function is given.
class HazardCollector {
public:
  HazardCollector(SummaryCache &Summaries, Survey &S, FunctionSummary &Summary)
      : Summaries(Summaries), S(S), Run(S.Run), Summary(Summary) {}

  void add(const Site &Failing);
  void add(const OpenHazard &Open);

private:
  void add(Hazard Danger, const Event &When, Term Fails, ArrayRef<Term> Causes);
  std::optional<Hazard::Feed> asFeed(Term Variable);
  Term restate(Hazard &Danger, Term T);
  bool isFull() const;

  SummaryCache &Summaries;
  Survey &S;
  Trace &Run;
  FunctionSummary &Summary;
  DenseSet<std::tuple<const Obligation *, const CallBase *, Term>> Added;
};

} // namespace

bool HazardCollector::isFull() const {
  constexpr unsigned MaxHazards = 48;
  return Summary.Hazards.size() >= MaxHazards || S.Work.isExhausted();
}

std::optional<Hazard::Feed> HazardCollector::asFeed(Term Variable) {
  const Origin &From = Run.Variables[Variable];
  if (From.Kind == Origin::Argument)
    return {{From.Source, std::nullopt, nullptr, From.IsPointer, false}};
  if (From.Kind != Origin::Memory || !From.Where.Offset->isConstant() ||
      !From.Where.Base->isVariable())
    return std::nullopt;
  const Origin &Base = Run.Variables[From.Where.Base];
  if (Base.Kind != Origin::Argument && Base.Kind != Origin::Object)
    return std::nullopt;
  return {{Base.Source, From.Where.Offset->value().getSExtValue(), nullptr,
           From.IsPointer, false}};
}

/// The variable of \p Feed in \p Danger, which gets the feed if it lacks it.
static Hazard::Feed &enter(Hazard &Danger, Hazard::Feed Feed, unsigned Width,
                           TermArena &Arena) {
  for (Hazard::Feed &Known : Danger.Feeds)
    if (Known.Source == Feed.Source && Known.Offset == Feed.Offset &&
        Known.Variable->width() == Width)
      return Known;
  Feed.Variable = Arena.variable(Width);
  return Danger.Feeds.emplace_back(Feed);
}

/// \p T in the cache's arena, or null if it is large or speaks of more than
/// feeds. Memory that may have changed is taken not to have, as in a witness.
Term HazardCollector::restate(Hazard &Danger, Term T) {
  constexpr unsigned MaxTerms = 48;
  if (T->traits() & ~(Inputs | trait::Aliased))
    return nullptr;
  auto FeedOf = [&](Term Variable) {
    if (Run.Variables.is(Variable, Origin::Changed))
      Variable = Run.Heap.usualValue(Variable);
    return Variable->isVariable() ? asFeed(Variable) : std::nullopt;
  };
  DenseSet<Term> Seen;
  bool Fits = true;
  visitPostOrder(
      T, Seen, [&](Term Sub) { Fits &= !Sub->isVariable() || FeedOf(Sub); },
      [&](Term) { return Fits &= Seen.size() < MaxTerms; });
  if (!Fits)
    return nullptr;
  TermArena &Arena = Summaries.arena();
  return Rewriter(Arena, [&](Term Sub) -> Term {
    return Sub->isVariable()
               ? enter(Danger, *FeedOf(Sub), Sub->width(), Arena).Variable
               : nullptr;
  })(T);
}

void HazardCollector::add(Hazard Danger, const Event &When, Term Fails,
                          ArrayRef<Term> Causes) {
  constexpr unsigned MaxConditions = 8, MaxCauses = 6;
  for (Term Source : S.Origins.sources(Causes)) {
    if (!(Source->traits() & (trait::Argument | trait::State)))
      continue;
    std::optional<Hazard::Feed> Feed = asFeed(Source);
    if (Feed && Danger.Feeds.size() < MaxCauses)
      enter(Danger, *Feed, Source->width(), Summaries.arena()).Causes = true;
    else
      Danger.IsVague = true;
  }
  // A caller could only make it fail through memory that can't be named.
  if (Danger.IsVague && Danger.Feeds.empty() && !Danger.IsForced &&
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
  Summary.Hazards.push_back(std::move(Danger));
}

void HazardCollector::add(const Site &Failing) {
  const Obligation &O = *Failing.Obligation;
  const CheckSet &Checks = Summaries.program().options().Checks;
  bool IsAssert = O.Shape == Obligation::Assertion;
  if (isFull() || O.IsSilent || Failing.Fails->isFalse() ||
      !O.isChecked(Checks))
    return;
  Term Operand = S.Origins.operand(Failing);
  bool IsDecidable = !S.Origins.restriction(Operand, Inputs)->isFalse();
  Hazard Danger = {&O, callsTo(*Failing.In), nullptr};
  Danger.IsForced =
      !IsAssert && S.Origins.isForced(Failing, *Failing.In, Failing.Fails);
  Danger.IsPrecondition =
      !Failing.In->Caller && binary_search(Summary.Preconditions, &O);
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

void refute::collectOwnHazards(SummaryCache &Summaries, Survey &S,
                               FunctionSummary &Summary) {
  HazardCollector Collector(Summaries, S, Summary);
  for (const Site &Failing : S.Run.Sites)
    Collector.add(Failing);
}

void refute::collectCalleeHazards(SummaryCache &Summaries, Survey &S,
                                  FunctionSummary &Summary) {
  HazardCollector Collector(Summaries, S, Summary);
  for (const OpenHazard &Open : S.Hazards)
    Collector.add(Open);
}
