//===- PropertyTest.cpp - Each tier against brute force -------------------===//

#include "BatchEvaluator.h"
#include "Facts.h"
#include "RandomTerms.h"
#include "SolverTest.h"
#include "refute/Solver/Shrink.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace refute;

namespace {

/// Calls \p Visit on each model, in no particular order.
void forEachModel(ArrayRef<Term> Variables, ArrayRef<Term> Conjuncts,
                  function_ref<void(const Model &)> Visit) {
  unsigned Width = Variables.front()->width();
  for (unsigned Bits = 0; Bits != 1U << Width * Variables.size(); ++Bits) {
    Model M;
    for (auto [I, Variable] : enumerate(Variables))
      M.set(Variable, APInt(32, Bits).extractBits(Width, I * Width));
    if (isModel(M, Conjuncts))
      Visit(M);
  }
}

constexpr unsigned NumSeeds = 1000, NumSeedsForZ3 = 150;

/// Whether \p A is right, given whether the query has a model.
bool isRight(const Answer &A, ArrayRef<Term> Conjuncts, bool HasModel) {
  return A.isSatisfiable() ? isModel(A.model(), Conjuncts)
                           : !(A.isUnsatisfiable() && HasModel);
}

class TierProperty : public SolverTest {
protected:
  /// The name of a tier that is wrong about \p Conjuncts, if any.
  StringRef findWrongTier(TermArena &Terms, ArrayRef<Term> Conjuncts,
                          bool HasModel) {
    for (auto &[Name, Tier] : CheapTiers) {
      Query Q(Terms, Conjuncts);
      Budget Work(100000);
      if (!isRight(Tier->check(Q, Work), Conjuncts, HasModel))
        return Name;
    }
    return "";
  }

  std::pair<StringRef, std::unique_ptr<Solver>> CheapTiers[8] = {
      {"linear", createLinearSolver()},
      {"sweep", createLongSweep(Start)},
      {"models", createModelReuser(Start)},
      {"ranges", createRangeSolver()},
      {"cases", createCaseSplitter(Start)},
      {"classes", createWitnessEnumerator(Start)},
      {"affine", createAffineInversion(Start)},
      {"repair", createRepairSearch(Start)}};
};

bool hasModel(ArrayRef<Term> Variables, ArrayRef<Term> Conjuncts) {
  bool Found = false;
  forEachModel(Variables, Conjuncts, [&](const Model &) { Found = true; });
  return Found;
}

TEST_F(TierProperty, CheapTiersAgreeWithBruteForce) {
  for (unsigned Seed = 0; Seed != NumSeeds; ++Seed) {
    unsigned Width = 1 + Seed % 7;
    RandomTerms Terms(Seed, Width, std::min(3U, 8 / Width));
    SmallVector<Term> Conjuncts = Terms.conjuncts(/*Satisfied=*/false);
    ASSERT_EQ(findWrongTier(Terms.Arena, Conjuncts,
                            hasModel(Terms.Variables, Conjuncts)),
              "")
        << "seed " << Seed << '\n'
        << describe(Conjuncts);
  }
}

TEST_F(TierProperty, CheapTiersNeverDenyAPlantedModel) {
  for (unsigned Seed = 0; Seed != NumSeeds; ++Seed) {
    RandomTerms Terms(Seed, 1 + Seed % 128, 3);
    SmallVector<Term> Conjuncts = Terms.conjuncts(/*Satisfied=*/true);
    ASSERT_EQ(findWrongTier(Terms.Arena, Conjuncts, true), "")
        << "seed " << Seed << '\n'
        << describe(Conjuncts);
  }
}

/// Many clauses with few models, so that the search must go back.
TEST_F(TierProperty, CasesNeverJumpOverAPlantedModel) {
  std::unique_ptr<Solver> Tier = createLongCaseSplitter(Start);
  for (unsigned Seed = 0; Seed != NumSeeds / 2; ++Seed) {
    RandomTerms Terms(Seed, 2 + Seed % 7, 6);
    SmallVector<Term> Clauses;
    while (Clauses.size() != 40) {
      Sample A = Terms.term(1, 2), B = Terms.term(1, 1);
      if (A.Value != B.Value)
        Clauses.push_back(Terms.Arena.makeOr(A.T, B.T));
    }
    Query Q(Terms.Arena, Clauses);
    Budget Work(20000);
    ASSERT_TRUE(isRight(Tier->check(Q, Work), Clauses, true))
        << "seed " << Seed;
  }
}

TEST_F(TierProperty, FactsHoldThePlantedValues) {
  for (unsigned Seed = 0; Seed != 10 * NumSeeds; ++Seed) {
    RandomTerms Terms(Seed, 1 + Seed / 2 % (Seed % 2 ? 128 : 8), 3);
    SmallVector<Term> Conjuncts = Terms.conjuncts(/*Satisfied=*/true);
    Query Q(Terms.Arena, Conjuncts);
    Budget Work(100000);
    const Facts &Known = Q.facts(Work);
    Evaluator Value(Terms.Planted);
    for (Node N = 0; N != Q.size(); ++N)
      ASSERT_TRUE(Known[N].contains(Value(Q.term(N))))
          << "seed " << Seed << ": " << describe(Q.term(N))
          << describe(Conjuncts);
  }
}

TEST_F(TierProperty, PreimagesHoldTheOperands) {
  for (unsigned Seed = 0; Seed != 20 * NumSeeds; ++Seed) {
    unsigned Width = 1 + Seed / 2 % (Seed % 2 ? 128 : 8);
    RandomTerms Terms(Seed, Width, 2);
    Term T = Terms.term(Seed % 3 ? Width : 1, 2).T;
    if (T->operands().empty() || T->op() == Op::Ite)
      continue;
    Evaluator Value(Terms.Planted);
    auto SetAround = [&](Term Sub) {
      APInt Member = Value(Sub);
      KnownBits Bits = KnownBits::makeConstant(Member);
      APInt Mask = Terms.value(Sub->width());
      Bits.Zero &= Mask;
      Bits.One &= Mask;
      return ValueSet(Terms.range(Sub->width()).unionWith(Member)) & Bits;
    };
    ValueSet Result = SetAround(T);
    ValueSet Sets[] = {SetAround(T->operand(0)),
                       SetAround(T->operands().back())};
    ASSERT_TRUE(
        ValueSet(bitsFromOperands(T, Sets[0], Sets[1])).contains(Value(T)))
        << "seed " << Seed << ": " << describe(T);
    for (auto [Side, Operand] : enumerate(T->operands()))
      ASSERT_TRUE(preimage(T, Side, Result, Sets[Side], Sets[1 - Side])
                      .contains(Value(Operand)))
          << "seed " << Seed << ": " << describe(T);
  }
}

TEST_F(TierProperty, BatchesAgreeWithTheEvaluator) {
  for (unsigned Seed = 0; Seed != 5 * NumSeeds; ++Seed) {
    RandomTerms Terms(Seed, Seed % 4 ? 1 + Seed / 4 % 64 : 64, 3);
    Query Q(Terms.Arena, Terms.conjuncts(/*Satisfied=*/true));
    if (!BatchEvaluator::cost(Q))
      continue;
    BatchEvaluator Batch(Q);
    Evaluator Value(Terms.Planted);
    for (Node N : Q.variables())
      Batch[N].fill(Value(Q.term(N)).getZExtValue());
    Budget Work(100000);
    Batch.findModel(Work);
    for (Node N = 0; N != Q.size(); ++N)
      ASSERT_EQ(Batch[N].back(), Value(Q.term(N)).getZExtValue())
          << "seed " << Seed << ": " << describe(Q.term(N));
  }
}

TEST_F(TierProperty, Z3DecidesAsBruteForceDoes) {
  std::unique_ptr<Solver> Tier = createZ3Solver();
  for (unsigned Seed = 0; Seed != NumSeedsForZ3; ++Seed) {
    RandomTerms Terms(Seed, 1 + Seed % 4, 2);
    SmallVector<Term> Conjuncts = Terms.conjuncts(/*Satisfied=*/false);
    Query Q(Terms.Arena, Conjuncts);
    Budget Work(10000000);
    Answer A = Tier->check(Q, Work);
    ASSERT_TRUE(!A.isUnknown() &&
                isRight(A, Conjuncts, hasModel(Terms.Variables, Conjuncts)))
        << "seed " << Seed << '\n'
        << describe(Conjuncts);
  }
}

TEST_F(TierProperty, ShrinkingFindsTheLeastModel) {
  for (unsigned Seed = 0; Seed != NumSeeds / 2; ++Seed) {
    unsigned Width = 1 + Seed % 8;
    RandomTerms Terms(Seed, Width, std::min(3U, 8 / Width));
    SmallVector<Term> Conjuncts = Terms.conjuncts(/*Satisfied=*/true);
    SmallVector<ShrinkTarget> Targets;
    for (Term Variable : Terms.Variables)
      Targets.push_back({Variable, Terms.below(2) ? ShrinkTarget::Signed
                                                  : ShrinkTarget::Unsigned});
    auto Ranks = [&](const Model &M) {
      return map_to_vector(Targets, [&](ShrinkTarget Target) {
        APInt Bits = M.get(Target.Value);
        int64_t Value = Target.Reading == ShrinkTarget::Signed
                            ? Bits.getSExtValue()
                            : Bits.getZExtValue();
        return 2 * std::abs(Value) - (Value > 0);
      });
    };
    auto Least = Ranks(Terms.Planted);
    forEachModel(Terms.Variables, Conjuncts,
                 [&](const Model &M) { Least = std::min(Least, Ranks(M)); });
    SolverChain Solver(Context, Terms.Arena);
    Budget Work(10000000);
    Model Small =
        shrink(Solver, Terms.Arena, Conjuncts, Targets, Terms.Planted, Work);
    ASSERT_TRUE(isModel(Small, Conjuncts) && Ranks(Small) == Least)
        << "seed " << Seed << '\n'
        << describe(Conjuncts);
  }
}

} // namespace
