//===- Assessor.cpp - What one run of a function proves -------------------===//

#include "Assessor.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Census/Annotation.h"
#include "refute/Proof/Assumptions.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace refute;

void Judgement::merge(const Judgement &Other) {
  auto All = std::move(Running);
  All.insert_range(Other.Running);
  AssumesSuccess |= Other.AssumesSuccess;
  if (Other.Outcome > Outcome)
    *this = Other;
  Running = std::move(All);
}

void Judgement::addRunning(const Frame *F) {
  for (; F; F = F->Caller)
    Running.insert(F->Function);
}

/// The functions that rest on \p What. Past the limit, one assumption stands
/// for the rest.
static auto *restingOn(Assessment &A, const Assumption &What) {
  constexpr unsigned MaxAssumptions = 64;
  auto Known = find_if(A.Assumptions,
                       [&](const auto &Entry) { return Entry.first == What; });
  if (Known != A.Assumptions.end())
    return &Known->second;
  if (A.Assumptions.size() != MaxAssumptions)
    A.Assumptions.push_back({What, {}});
  return &A.Assumptions.back().second;
}

void Assessment::assume(const Assumption &What, const Frame *In) {
  for (auto *Functions = restingOn(*this, What); In; In = In->Caller)
    Functions->insert(In->Function);
}

void Assessment::assumeIn(const Assumption &What, const Function &F) {
  restingOn(*this, What)->insert(&F);
}

void Assessment::assumeAll(const Assessment &Other) {
  for (const auto &[What, Functions] : Other.Assumptions)
    restingOn(*this, What)->insert_range(Functions);
}

void Assessment::requireAll(const Assessment &Other) {
  for (const Requirement &R : Other.Requirements) {
    auto Known = find_if(Requirements, [&](const Requirement &Own) {
      return Own.Pointer == R.Pointer;
    });
    if (Known == Requirements.end())
      Requirements.push_back(R);
    else
      Known->IsBlock |= R.IsBlock;
  }
}

/// The frame that answers for \p C: for a precondition, the caller.
static const Frame *ownerOf(const Site &S, Claim C) {
  return C.second ? S.In->Caller : S.In;
}

const Assessment *Assessor::find(const Function &F) const {
  auto Found = Assessed.find(&F);
  return Found == Assessed.end() ? nullptr : Found->second.get();
}

StringRef Assessor::kindOfSite(Claim C) const {
  const Obligation &O = C.obligation();
  if (O.Shape == Obligation::Index || O.Shape == Obligation::Precondition)
    return "container";
  if (O.Shape == Obligation::Assertion &&
      cast<CallBase>(O.At)->hasFnAttr(SwitchedOffAttribute))
    return "switched-off";
  if (O.Kind != Check::Bounds)
    return info(C.kind()).Name;
  return O.Shape != Obligation::Access || IntoDeclared.contains(&O) ? "array"
                                                                    : "access";
}

bool Assessor::isSafe(const Function &F) const {
  const Assessment *Known = find(F);
  return Known && Known->Overall == Verdict::Verified;
}

bool Assessor::isTooDeep(const Function &F) const {
  const Assessment *Known = find(F);
  return Known && Known->IsTooDeep;
}

/// Whether the proofs in \p A take an unchecked site not to fail. A caller may
/// do without that.
static bool assumesSites(const Assessment &A) {
  return any_of(make_first_range(A.Assumptions), [](const Assumption &What) {
    return What.Kind == Assumption::Holds;
  });
}

/// A function's proof does not cover what it calls through a pointer.
bool Assessor::isInSafeCallee(const Frame *F) const {
  for (; F && F->Caller; F = F->Caller)
    if (isSafe(*F->Function) || F->isIndirect())
      return isSafe(*F->Function) && !assumesSites(*find(*F->Function));
  return false;
}

/// Whether the access \p O names its variable, as in `table[i]`.
static bool isIntoNamedVariable(const Obligation &O) {
  return !O.InModel &&
         isa<AllocaInst, GlobalVariable>(getUnderlyingObject(O.Operand));
}

/// The assessment of a callee that proves \p S for all its callers, or null. It
/// knows nothing of their objects: neither their sizes nor their flaws.
const Assessment *Assessor::calleeProof(const Site &S, Claim C) const {
  const Frame *Owner = ownerOf(S, C);
  const Assessment *Own = Owner->Caller ? find(*Owner->Function) : nullptr;
  if (!Own || Own->IsCutShort || S.Obligation->isAboutValidity() ||
      (C.second && S.In->isIndirect()))
    return nullptr;
  const auto *Known = Own->Claims.find(C);
  if (S.Obligation->Shape == Obligation::Access &&
      (Known == Own->Claims.end() || Own->HasUnsized.contains(S.Obligation) ||
       !isIntoNamedVariable(*S.Obligation)))
    return nullptr;
  bool IsProved = Known == Own->Claims.end()
                      ? Own->Unchecked.empty()
                      : Known->second.Outcome == Verdict::Verified;
  return IsProved ? Own : nullptr;
}

/// Whether a callee's proof covers \p S, and no better one is to be had.
bool Assessor::isProvedElsewhere(const Site &S, Claim C) const {
  if (const Assessment *Own = calleeProof(S, C); Own && !assumesSites(*Own))
    return true;
  return S.Obligation->Shape != Obligation::Access &&
         !S.Obligation->isAboutValidity() &&
         !(C.second && S.In->isIndirect()) && isInSafeCallee(ownerOf(S, C));
}

/// Whether a callee has proved \p S. What it assumes then goes into \p Result.
bool Assessor::adoptProof(const Site &S, Claim C, Assessment &Result) {
  const Assessment *Own = calleeProof(S, C);
  if (!Own)
    return false;
  for (const Assumption &What : make_first_range(Own->Assumptions))
    if (What.Kind == Assumption::Holds)
      Result.assume(What, ownerOf(S, C));
  inheritInvariants(S.In, Result);
  return true;
}

/// The likeliest reason why \p S is not proved.
static Judgement doubt(Examination &E, const Site &S) {
  static constexpr std::pair<uint16_t, Reason> Reasons[] = {
      {trait::Opaque, Reason::NotModelled},
      {trait::Unknown, Reason::DependsOnUnknown},
      {trait::Clobbered | trait::Aliased, Reason::MayHaveChanged},
      {trait::State, Reason::DependsOnState},
      {trait::Skipped, Reason::DependsOnCallee},
      {trait::Looped, Reason::NoInvariant},
      {trait::Argument | trait::Outside, Reason::NoWitness}};
  SmallVector<Term> Sources = E.Origins.sources(E.Origins.operand(S));
  // A number tells the reader more than a flag that goes with it.
  std::partition(Sources.begin(), Sources.end(),
                 [](Term V) { return V->width() > 1; });
  // At an index that a loop moves, a read may seem to miss all writes.
  if (any_of(Sources, [](Term V) { return V->traits() == trait::Looped; }))
    erase_if(Sources, [&](Term V) {
      return V->traits() == trait::Opaque && E.Run.Variables[V].Where.Base;
    });
  // An allocation that fails leaves nothing to dangle.
  if (S.Obligation->Kind == Check::Lifetime)
    erase_if(Sources, [&](Term V) {
      const CallRecord *Call = E.Run.Variables[V].Call;
      return Call && Call->Model && Call->Model->has(Primitive::Allocate);
    });
  for (auto [Traits, Why] : Reasons) {
    const Term *Source =
        find_if(Sources, [&](Term V) { return V->traits() & Traits; });
    if (Source == Sources.end())
      continue;
    if (E.Work.isExhausted() &&
        (Why == Reason::NoInvariant || Why == Reason::NoWitness))
      return {Verdict::Undecided, Reason::OutOfBudget};
    // Memory behind a pointer is up to the call that gave the pointer.
    const Origin *From = &E.Run.Variables[*Source];
    while (From->Kind == Origin::Memory && From->Where.Base->isVariable())
      From = &E.Run.Variables[From->Where.Base];
    const CallRecord *Call = From->Call;
    if (!Call && Why == Reason::DependsOnUnknown)
      continue;
    return {Verdict::Undecided, Why, nullptr, Call ? Call->Callee : nullptr};
  }
  return {Verdict::Undecided, Reason::NoWitness};
}

Judgement Assessor::judgeSite(const Case &Subject, Examination &E,
                              const Site &S, Claim C, Depth How) {
  assert(!E.Run.HasFullReads && "such a run leaves out paths");
  if (E.Proofs.proves(S, How))
    return {};
  Judgement Result = doubt(E, S);
  if (Result.Why == Reason::NoWitness || Result.Why == Reason::NoInvariant)
    if (Subject.Found.LeftAlone.contains(C) ||
        E.Origins.restriction(E.Origins.operand(S), Subject.Allowed)->isFalse())
      Result.Why = Reason::LeftAlone;
  Result.addRunning(ownerOf(S, C));
  return Result;
}

void Assessor::judgeGaps(Examination &E, AssumptionFinder &Finder,
                         Assessment &Result) {
  Result.IsCutShort = E.Run.isCutShort();
  for (const Gap &G : E.Run.Gaps) {
    if (Premises Used; G.isBound() && Result.Unchecked.size() < 8 &&
                       E.Proofs.excludes(G, E.Run.Arena.truth(true),
                                         Depth::Exhaustive, &Used)) {
      for (const Site *Unproved : Finder.unproved(Used.getArrayRef()))
        Result.assume({Assumption::Holds, Unproved->Obligation}, G.In);
      continue;
    }
    Judgement &Skipped = Result.Unchecked.emplace_back(
        Judgement{G.isBound() ? Verdict::Bounded : Verdict::Undecided,
                  G.Reason == Gap::Unsupported ? Reason::CodeNotModelled
                                               : Reason::CodeOverBudget,
                  G.At, nullptr, 0, G.Reason == Gap::RecursionBound});
    Skipped.addRunning(G.In);
  }
  if (!Result.IsCutShort)
    return;
  for (const Frame &F : E.Run.Frames)
    Result.PassedOver.insert(F.Function);
  for (const Function *F : to_vector(Result.PassedOver))
    Result.PassedOver.insert_range(directCallees(*F));
}

/// Whether \p At assumes what a callee in view has to prove at its end. The
/// caller's verdict covers that, as it does the callee's other asserts.
static bool isCheckedInCallee(Program &P, const Instruction &At) {
  std::optional<Annotation> Stated = Annotation::of(At);
  const Function *Callee = Stated && Stated->Kind == Annotation::Guarantee
                               ? At.getModule()->getFunction(Stated->Callee)
                               : nullptr;
  return Callee && P.body(*Callee) == Callee &&
         P.options().Checks.contains(Check::Assert);
}

/// Lists what the run takes on the user's word. An annotation that every run
/// breaks would prove anything.
static void judgePromises(Examination &E, Assessment &Result) {
  Program &P = E.Run.program();
  TermArena &Arena = E.Run.Arena;
  for (const Promise &Made : E.Run.Promises) {
    if (inLibrary(P, *Made.At) || isCheckedInCallee(P, *Made.At) ||
        E.Proofs.excludes(Made, Arena.truth(true), Depth::Inductive))
      continue;
    Result.assume({.Kind = Assumption::IsKept, .At = Made.At}, Made.In);
    if (Annotation::of(*Made.At) &&
        E.Proofs.check(Arena.makeNot(Made.Reached->Condition), Effort::Ranges)
            .isUnsatisfiable())
      Result.Unchecked
          .emplace_back(
              Judgement{Verdict::Undecided, Reason::NeverHolds, Made.At})
          .addRunning(&E.Run.root());
  }
}

/// Claims that \p Earlier proves for every input are not tried again.
Assessment Assessor::judge(const Case &Subject, Examination &E, Depth How,
                           const Assessment *Earlier) {
  auto IsSettled = [&](const Site &S, Claim C) {
    // An earlier run met each of the function's own sites, but the sites of a
    // callee only on the calls that it entered.
    // An access may now be into an object that was not known then.
    if (!Earlier || Earlier->IsCutShort || S.Obligation->isAboutValidity() ||
        (S.Obligation->Shape == Obligation::Access &&
         Earlier->HasUnsized.contains(S.Obligation)) ||
        (S.In->Caller && !Earlier->Unchecked.empty()))
      return false;
    const auto *Known = Earlier->Claims.find(C);
    return Known != Earlier->Claims.end() &&
           Known->second.Outcome == Verdict::Verified;
  };
  Assessment Result;
  std::vector<std::pair<const Site *, Claim>> Open, Tried;
  bool BuildsOnEarlier = false;
  for (const Site &S : E.Run.Sites) {
    std::optional<Claim> C = claimAt(Summaries, S);
    if (!C || S.Obligation->Shape == Obligation::Conversion)
      continue;
    Result.Claims.try_emplace(*C);
    if (S.Obligation->Shape == Obligation::Access ||
        S.Obligation->isAboutValidity())
      Result.IntoVariables.insert(S.Obligation);
    if (S.Object && S.Object->Kind <= MemoryObject::Local &&
        S.Object->fixedSize())
      IntoDeclared.insert(S.Obligation);
    if (IsSettled(S, *C)) {
      BuildsOnEarlier = true;
      continue;
    }
    if (Subject.Found.Examples.contains(*C))
      continue;
    if (isProvedElsewhere(S, *C)) {
      inheritInvariants(S.In, Result);
      continue;
    }
    Tried.emplace_back(&S, *C);
    // The cheap proofs come first, so that no hard one takes their budget.
    if (!E.Proofs.proves(S, Depth::Quick))
      Open.emplace_back(&S, *C);
  }
  // The function's own sites come first, as its callers build on their proofs.
  sort(Open, [&](const auto &A, const auto &B) {
    auto Rank = [&](const Site *S, Claim C) {
      return std::tuple(calleeProof(*S, C) != nullptr, ownerOf(*S, C)->Depth,
                        S->Obligation->isAboutValidity(), S);
    };
    return std::apply(Rank, A) < std::apply(Rank, B);
  });
  for (auto [S, C] : Open) {
    if (Judgement &Known = Result.Claims[C];
        Known.Outcome == Verdict::Undecided)
      Known.addRunning(ownerOf(*S, C));
    else if (assumeSuccess(E, *S, How, Result))
      Known.AssumesSuccess = true;
    else if (E.Proofs.proves(*S, How) ||
             !(excludesByInvariants(E, *S, S->Fails, Result) ||
               (How == Depth::Exhaustive && adoptProof(*S, C, Result))))
      Known.merge(judgeSite(Subject, E, *S, C, How));
  }
  if (Summaries.program().options().Checks.contains(Check::Bounds))
    judgeUnsized(E, Result);
  judgeValidity(E, Result);
  // Such a run misses an address that is kept from an earlier iteration.
  if (Earlier && E.Run.Flaws.HasStaleAddress)
    for (const auto &[C, J] : Earlier->Claims)
      if (C.kind() == Check::Lifetime && J.Outcome == Verdict::Undecided)
        Result.Claims[C].merge(J);
  judgePromises(E, Result);
  judgeCalls(E, Result);
  judgeIndirectCalls(E, Result);
  AssumptionFinder Finder(E.Run, E.Proofs, Summaries.solvers(),
                          Depth::Exhaustive);
  judgeGaps(E, Finder, Result);
  for (auto [S, C] : Tried)
    if (Result.Claims[C].Outcome == Verdict::Verified)
      for (const Site *Unproved : Finder.of(*S))
        Result.assume({Assumption::Holds, Unproved->Obligation},
                      ownerOf(*S, C));
  if (BuildsOnEarlier)
    Result.assumeAll(*Earlier);
  return Result;
}
