//===- ModelReuser.cpp - Tries the values that worked before --------------===//

#include "Assignment.h"
#include "Tiers.h"
#include "refute/Logic/Ranges.h"

using namespace llvm;
using namespace refute;

namespace {

/// Successive queries mostly differ in a few conjuncts, so one evaluation
/// settles many of them.
class ModelReuser final : public Solver {
public:
  explicit ModelReuser(const Model &Latest) : Latest(Latest) {}

  Answer check(Query &Q, Budget &Work) override {
    Assignment Values(Q, Latest, Work);
    if (!Values.satisfies()) {
      for (Node N : Q.variables())
        Values.set(N, nearestToZero(Q.term(N)->domain()));
      Values.update();
    }
    return Values.satisfies() ? Answer::satisfiable(Values.model())
                              : Answer::unknown();
  }

private:
  const Model &Latest;
};

} // namespace

std::unique_ptr<Solver> refute::createModelReuser(const Model &Latest) {
  return std::make_unique<ModelReuser>(Latest);
}
