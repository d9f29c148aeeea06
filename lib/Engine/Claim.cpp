//===- Claim.cpp - An obligation as users see it --------------------------===//

#include "Claim.h"

using namespace llvm;
using namespace refute;

/// \p Call, which may be null, is that of the function that has \p O.
static std::optional<Claim> claim(SummaryCache &Summaries, const Obligation &O,
                                  const CallBase *Call) {
  bool IsPrecondition = Summaries.isPrecondition(O);
  Claim Result = {&O, IsPrecondition ? Call : nullptr};
  if ((IsPrecondition && !Call) ||
      !Summaries.program().options().Checks.contains(Result.kind()))
    return std::nullopt;
  return Result;
}

std::optional<Claim> refute::claimAt(SummaryCache &Summaries, const Site &S) {
  return claim(Summaries, *S.Obligation, S.In->Call);
}

std::optional<Claim> refute::claimOf(SummaryCache &Summaries,
                                     const OpenHazard &Open) {
  // Only a precondition is told apart by its call, which may be far down.
  if (!Summaries.isPrecondition(*Open.Danger->Obligation))
    return claim(Summaries, *Open.Danger->Obligation, nullptr);
  const CallBase *Last = Open.Call->Call;
  for (const Hazard *Danger = Open.Danger; Danger; Danger = Danger->Inner)
    if (!Danger->Calls.empty())
      Last = Danger->Calls.back();
  return claim(Summaries, *Open.Danger->Obligation, Last);
}

bool refute::hasCheckedObligations(const Effects &Does,
                                   const CheckSet &Checks) {
  return any_of(allChecks(), [&](const CheckInfo &C) {
    return Checks.contains(C.Id) &&
           (Does.has(C.Id) ||
            (C.Id == Check::Require && Does.has(Check::Assert)));
  });
}
