//===- RandomTerms.h - Terms for property tests -----------------*- C++ -*-===//

#ifndef REFUTE_TEST_UNIT_LOGIC_RANDOMTERMS_H
#define REFUTE_TEST_UNIT_LOGIC_RANDOMTERMS_H

#include "refute/Logic/Fold.h"
#include "refute/Logic/Model.h"
#include "refute/Logic/Ranges.h"
#include "refute/Logic/TermArena.h"
#include "llvm/Support/raw_ostream.h"
#include <deque>
#include <random>

namespace refute {

/// A term, and the value that it had under the planted model before it was
/// simplified.
struct Sample {
  Term T;
  llvm::APInt Value;
};

/// Makes terms over a few variables, with every integer operation and floating
/// comparisons. Subterms are often shared and constants are often special, so
/// that rules get to apply.
class RandomTerms {
public:
  RandomTerms(unsigned Seed, unsigned Width, unsigned NumVariables);

  Sample term(unsigned Width, unsigned Depth);
  /// Truth values. If \p Satisfied, the planted model makes them all true.
  llvm::SmallVector<Term> conjuncts(bool Satisfied);
  llvm::APInt value(unsigned Width);
  llvm::ConstantRange range(unsigned Width);
  unsigned below(unsigned Limit) { return Random() % Limit; }

  TermArena Arena;
  llvm::SmallVector<Term> Variables;
  Model Planted;

private:
  Sample leaf(unsigned Width);
  Sample operation(unsigned Width, unsigned Depth);
  Sample binary(Op O, unsigned WidthA, unsigned WidthB, unsigned Depth);
  Sample resize(const Sample &A, unsigned Width);
  Sample lookup(unsigned Width, unsigned Depth);
  Op oneOf(Op First, Op Last) {
    return Op(unsigned(First) + below(unsigned(Last) - unsigned(First) + 1));
  }

  std::mt19937_64 Random;
  unsigned MainWidth;
  /// Keeps mostly to sums and comparisons, so that inequalities form chains.
  bool IsLinear = below(3) == 0;
  std::vector<Sample> Earlier;
  std::deque<LookupTable> Tables;
};

/// One term to a line, for the message of a test that fails.
std::string describe(llvm::ArrayRef<Term> Terms);

} // namespace refute

#endif // REFUTE_TEST_UNIT_LOGIC_RANDOMTERMS_H
