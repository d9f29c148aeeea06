//===- ConstantFolder.cpp - Queries that are settled as built -------------===//

#include "Tiers.h"

using namespace llvm;
using namespace refute;

namespace {

class ConstantFolder final : public Solver {
public:
  Answer check(Query &Q, Budget &) override {
    SmallVector<bool, 64> IsConjunct(Q.size());
    for (Node N : Q.conjuncts())
      IsConjunct[N] = true;
    for (Node N : Q.conjuncts())
      if (Q.term(N)->isFalse() ||
          (Q.term(N)->op() == Op::Not && IsConjunct[Q.operand(N, 0)]))
        return Answer::unsatisfiable();
    return Q.variables().empty() ? Answer::satisfiable({}) : Answer::unknown();
  }
};

} // namespace

std::unique_ptr<Solver> refute::createConstantFolder() {
  return std::make_unique<ConstantFolder>();
}
