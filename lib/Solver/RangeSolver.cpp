//===- RangeSolver.cpp - Proofs by ranges and known bits ------------------===//

#include "Facts.h"
#include "Tiers.h"

using namespace llvm;
using namespace refute;

namespace {

class RangeSolver final : public Solver {
public:
  Answer check(Query &Q, Budget &Work) override {
    return Q.facts(Work).isContradictory() ? Answer::unsatisfiable()
                                           : Answer::unknown();
  }
};

} // namespace

std::unique_ptr<Solver> refute::createRangeSolver() {
  return std::make_unique<RangeSolver>();
}
