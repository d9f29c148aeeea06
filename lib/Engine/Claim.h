//===- Claim.h - An obligation as users see it ------------------*- C++ -*-===//

#ifndef REFUTE_LIB_ENGINE_CLAIM_H
#define REFUTE_LIB_ENGINE_CLAIM_H

#include "refute/Summary/FunctionSummary.h"

namespace refute {

/// What gets one warning and one outcome: an obligation, or for a precondition,
/// that obligation at one call.
struct Claim : std::pair<const Obligation *, const llvm::CallBase *> {
  using pair::pair;

  const Obligation &obligation() const { return *first; }
  Check kind() const { return second ? Check::Require : first->Kind; }
  const llvm::Instruction &place() const {
    return second ? *second : *first->Site;
  }
};

/// The claim at \p S. None if its check is off, or it is a precondition of the
/// function that was run, which assumes it.
std::optional<Claim> claimAt(SummaryCache &Summaries, const Site &S);

/// The claim that \p Open is about, if its check is on.
std::optional<Claim> claimOf(SummaryCache &Summaries, const OpenHazard &Open);

/// Whether a function with these effects has an obligation that is checked.
bool hasCheckedObligations(const Effects &Does, const CheckSet &Checks);

} // namespace refute

template <>
struct llvm::DenseMapInfo<refute::Claim> : DenseMapInfo<refute::Claim::pair> {
  using Base = DenseMapInfo<refute::Claim::pair>;
  static refute::Claim getEmptyKey() {
    return {Base::getEmptyKey().first, nullptr};
  }
  static refute::Claim getTombstoneKey() {
    return {Base::getTombstoneKey().first, nullptr};
  }
};

#endif // REFUTE_LIB_ENGINE_CLAIM_H
