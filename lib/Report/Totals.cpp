//===- Totals.cpp - Functions counted by verdict --------------------------===//

#include "refute/Report/Totals.h"
#include "refute/Basic/Diagnostics.h"

using namespace llvm;
using namespace refute;

static constexpr VerdictGroup Refuted{"refuted", diag::GroupRefuted,
                                      Verdict::Refuted};
static constexpr VerdictGroup Verified{"verified", diag::GroupVerified,
                                       Verdict::Verified};
static constexpr VerdictGroup Assuming{"assuming", diag::GroupAssuming,
                                       Verdict::Verified};
static constexpr VerdictGroup Bounded{"bounded", diag::GroupBounded,
                                      Verdict::Bounded};
static constexpr VerdictGroup Undecided{"undecided", diag::GroupUndecided,
                                        Verdict::Undecided};
static constexpr VerdictGroup Empty{"nothingToCheck", diag::GroupEmpty,
                                    Verdict::Verified};

const VerdictGroup &refute::groupOf(const ConstructVerdict &V) {
  switch (V.Result) {
  case Verdict::Verified:
    if (!V.Basis.HasSites)
      return Empty;
    return V.Basis.Assumptions.empty() ? Verified : Assuming;
  case Verdict::Bounded:
    return Bounded;
  case Verdict::Undecided:
    return Undecided;
  case Verdict::Refuted:
    return Refuted;
  }
  llvm_unreachable("every verdict has a group");
}

std::vector<Total> refute::totalsOf(const ModuleVerdict &Result) {
  std::vector<Total> Totals;
  for (const VerdictGroup *Group :
       {&Refuted, &Verified, &Assuming, &Bounded, &Undecided, &Empty}) {
    size_t Count = count_if(Result.Functions, [&](const ConstructVerdict &V) {
      return &groupOf(V) == Group;
    });
    Totals.push_back({*Group, Count});
  }
  return Totals;
}
