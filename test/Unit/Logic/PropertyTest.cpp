//===- PropertyTest.cpp - Random terms against their meaning --------------===//

#include "RandomTerms.h"
#include "refute/Logic/Traversal.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace refute;

namespace {

constexpr unsigned NumSeeds = 3000;

/// Calls \p Check on terms of all widths up to 128, half of them narrow.
void forRandomTerms(function_ref<bool(RandomTerms &, const Sample &)> Check) {
  for (unsigned Seed = 0; Seed != NumSeeds; ++Seed) {
    unsigned Width = 1 + Seed / 2 % (Seed % 2 ? 128 : 8);
    RandomTerms Terms(Seed, Width, 2);
    for (unsigned I = 0; I != 20; ++I) {
      Sample S = Terms.term(I % 2 ? Width : 1, 1 + I % 4);
      ASSERT_TRUE(Check(Terms, S)) << "seed " << Seed << ": " << describe(S.T);
    }
  }
}

TEST(TermProperty, SimplifyingKeepsTheValue) {
  forRandomTerms([](RandomTerms &Terms, const Sample &S) {
    return Evaluator(Terms.Planted)(S.T) == S.Value;
  });
}

TEST(TermProperty, RangeAndLowZerosHoldTheValue) {
  forRandomTerms([](RandomTerms &Terms, const Sample &S) {
    return Terms.Arena.range(S.T).contains(S.Value) &&
           Terms.Arena.knownTrailingZeros(S.T) <= S.Value.countr_zero();
  });
}

TEST(TermProperty, SubstitutingTheModelFoldsToTheValue) {
  forRandomTerms([](RandomTerms &Terms, const Sample &S) {
    TermArena Other;
    Rewriter Substitute(Other, [&](Term T) {
      return T->isVariable() ? Other.constant(Terms.Planted.get(T)) : nullptr;
    });
    return Substitute(S.T) == Other.constant(S.Value);
  });
}

TEST(TermProperty, ConjunctsHoldExactlyIfTheFormulaDoes) {
  forRandomTerms([](RandomTerms &Terms, const Sample &S) {
    if (S.T->width() != 1)
      return true;
    SmallVector<Term> Conjuncts;
    appendConjuncts(Terms.Arena, S.T, Conjuncts);
    Evaluator Value(Terms.Planted);
    return all_of(Conjuncts, [&](Term T) { return Value.holds(T); }) ==
           S.Value.isOne();
  });
}

} // namespace
