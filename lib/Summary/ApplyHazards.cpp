//===- ApplyHazards.cpp - The failures of callees, at their calls ---------===//

#include "Summarize.h"
#include "refute/Basic/Limits.h"

using namespace llvm;
using namespace refute;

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

/// Holds the access \p Danger to the size of what \p Call gives it. Returns
/// whether it may leave that.
static bool applyAccess(Trace &Run, const Hazard &Danger, Rewriter &Instantiate,
                        OpenHazard &Open) {
  TermArena &Arena = Run.Arena;
  const CallRecord &Call = *Open.Call;
  Term Pointer = Instantiate(Danger.Pointer);
  if (!Danger.Length && !Danger.Obligation->IsText && !Call.Known->isCheap())
    return false;
  auto Length = [&]() -> Term {
    if (Danger.Length)
      return Instantiate(Danger.Length);
    if (!Danger.Obligation->IsText)
      return nullptr;
    return Arena.add(
        Run.Heap.load(Call.Before, Pointer, Location::Length, false),
        Arena.constant(Pointer->width(), 1));
  };
  AccessCheck Check = Run.Heap.checkAccess(Pointer, Length);

  Term Start = Instantiate(Danger.Pointer->op() == Op::Offset
                               ? Danger.Pointer->operand(0)
                               : Danger.Pointer);
  if (uint64_t Size = Run.memberArrayAt(Call, Start)) {
    Term Bytes = Length();
    Term Outside = Bytes ? overruns(Arena, Arena.constant(Start->width(), Size),
                                    Run.Heap.distance(Start, Pointer), Bytes)
                         : Arena.truth(true);
    Check = {Arena.makeOr(Check.Fails, Outside), Outside};
  }
  if (Check.Fails->isFalse())
    return false;
  Open.Fails = Check.Fails;
  Open.Causes.push_back(Check.Cause);
  return true;
}

static void applyHazard(Survey &S, const CallRecord &Call,
                        const Hazard &Danger) {
  TermArena &Arena = S.Run.Arena;
  OpenHazard Open = {&Call, &Danger, Arena.truth(true), {}, Danger.IsForced};
  Rewriter Instantiate = atCall(S.Run, Call, Danger.Feeds);
  S.Work.spend(8 * (1 + Danger.Feeds.size() + Danger.Conditions.size()));
  bool IsAboutValidity = Danger.Obligation->isAboutValidity();
  if (Danger.Pointer && IsAboutValidity) {
    Open.Fails = Open.Causes.emplace_back(
        S.Run.Flaws.isUnfit(*Danger.Obligation, Call.Before,
                            Instantiate(Danger.Pointer), Call.Time));
    if (Open.Fails->isFalse())
      return;
  } else if (Danger.Pointer && !applyAccess(S.Run, Danger, Instantiate, Open)) {
    return;
  }
  for (const Feed &Input : Danger.Feeds)
    if (Input.Causes)
      Open.Causes.push_back(Instantiate(Input.Variable));
  for (Term Condition : Danger.Conditions)
    Open.Fails = Arena.makeAnd(Open.Fails, Instantiate(Condition));
  if (Open.Fails->isFalse())
    return;

  if (IsAboutValidity)
    return S.Hazards.push_back(std::move(Open));
  Open.IsForced |= !Open.Fails->isConstant() && !Danger.IsVague &&
                   (!Danger.Pointer || Danger.Length) &&
                   S.Origins.isForced(Call, *Call.In, Open.Fails);
  auto IsDecidable = [&](Term T) {
    return !S.Origins.restriction(T, Decidable)->isFalse();
  };
  if (Open.IsForced || Open.Causes.empty() || any_of(Open.Causes, IsDecidable))
    S.Hazards.push_back(std::move(Open));
}

/// Whether \p Call may lead its callee to memory whose size \p Run knows, and
/// which is not plainly large enough.
static bool givesSizedMemory(Trace &Run, const CallRecord &Call) {
  const Effects &Does = *Call.Known;
  auto HoldsAddress = [&](const PointerTarget &T) {
    return any_of(Run.Heap.storesTo(T.Base), [](const MemoryNode *Store) {
      return Store->Kind == MemoryNode::Store &&
             Store->Value->traits() & trait::Address;
    });
  };
  bool MayFindArray =
      Does.IndexesElsewhere && Run.Heap.holdsArrayAddress(Call.Time);
  for (auto [Given, Operand] : zip(Call.Arguments, Call.Call->args()))
    if (MayFindArray && Operand->getType()->isPointerTy() &&
        any_of(Run.Heap.targets(Given), HoldsAddress))
      return true;
  return Run.mayOverrunMember(Call) ||
         any_of(Run.mayOverrun(Call), [&](Term Base) {
           const MemoryObject *Object = Run.Heap.objectAt(Base);
           if (!Object)
             return Run.Variables.is(Base, Origin::Changed) &&
                    Run.Heap.holdsArrayAddress(Call.Time);
           return Object->IsArray || Does.Cost <= 2 * Effects::SmallCost;
         });
}

const Function *refute::bodyWithNeeds(SummaryCache &Summaries, Trace &Run,
                                      const CallRecord &Call) {
  constexpr unsigned MaxCost = 2000;
  if (Call.Known->Cost > MaxCost && !Call.Known->isClosedRecursion())
    return nullptr;
  const Function *Body = Summaries.follow(*Run.root().Function, Call);
  return Body && Program::fits(*Call.Call, *Body) ? Body : nullptr;
}

const Function *SummaryCache::follow(const Function &Caller,
                                     const CallRecord &Call) {
  // What reaches a recursion tends to reach much of the program.
  constexpr unsigned RecursionWeight = 8;
  if (Caller.getParent() == &P.module()) {
    ReachLeft = limit::ForeignSummaries;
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
    if (P.options().Checks.contains(Check::Bounds) &&
        givesSizedMemory(S.Run, Call))
      if (const Function *Body = bodyWithNeeds(Summaries, S.Run, Call))
        for (const Hazard &Access : Summaries.needsOf(*Body).Accesses)
          applyHazard(S, Call, Access);
    if (S.Run.Flaws.givesUnfitPointer(Call))
      if (const Function *Body = bodyWithNeeds(Summaries, S.Run, Call))
        for (const Hazard &Use : Summaries.needsOf(*Body).Uses)
          applyHazard(S, Call, Use);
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
