//===- SolverTest.h - What the solver's tests share -------------*- C++ -*-===//

#ifndef REFUTE_TEST_UNIT_SOLVER_SOLVERTEST_H
#define REFUTE_TEST_UNIT_SOLVER_SOLVERTEST_H

#include "Tiers.h"
#include "refute/Logic/Traversal.h"
#include "refute/Solver/SolverChain.h"
#include <gtest/gtest.h>

namespace refute {

inline bool isModel(const Model &M, llvm::ArrayRef<Term> Conjuncts) {
  Evaluator Value(M);
  return llvm::all_of(Conjuncts, [&](Term T) { return Value.holds(T); }) &&
         llvm::all_of(M, [](const auto &Entry) {
           return Entry.first->domain().contains(Entry.second);
         });
}

/// An arena with three variables of 32 bits, and short ways to build terms.
class SolverTest : public testing::Test {
protected:
  Term op(Op O, Term A, Term B) { return Arena.binary(O, A, B); }
  Term op(Op O, Term A, int64_t B) {
    return op(O, A, Arena.constant(A->width(), B));
  }
  template <typename Operand> Term eq(Term A, Operand B) {
    return op(Op::Eq, A, B);
  }
  template <typename Operand> Term ne(Term A, Operand B) {
    return no(eq(A, B));
  }
  template <typename Operand> Term lt(Term A, Operand B) {
    return op(Op::Slt, A, B);
  }
  template <typename Operand> Term ge(Term A, Operand B) {
    return no(lt(A, B));
  }
  Term no(Term A) { return Arena.makeNot(A); }
  Term deepTerm(unsigned Steps) {
    Term Deep = X;
    while (Steps--)
      Deep = op(Op::Xor, op(Op::Add, Deep, 3), Y);
    return Deep;
  }
  Term real(double Value) {
    return Arena.constant(llvm::APInt::doubleToBits(Value));
  }

  /// Asks \p Tier alone, and checks the model that it gives.
  Answer ask(Solver &Tier, llvm::ArrayRef<Term> Conjuncts) {
    Query Q(Arena, Conjuncts);
    Budget Work(100'000'000);
    Answer A = Tier.check(Q, Work);
    EXPECT_TRUE(!A.isSatisfiable() || isModel(A.model(), Conjuncts));
    return A;
  }

  TermArena Arena;
  Term X = Arena.variable(32), Y = Arena.variable(32), Z = Arena.variable(32);
  Model Start;
  SolverContext Context;
};

} // namespace refute

#endif // REFUTE_TEST_UNIT_SOLVER_SOLVERTEST_H
