//===- Tape.h - Terms that are evaluated many times -------------*- C++ -*-===//

#ifndef REFUTE_LIB_STATE_TAPE_H
#define REFUTE_LIB_STATE_TAPE_H

#include "refute/Logic/Fold.h"
#include "refute/Logic/Ranges.h"
#include "refute/Logic/Traversal.h"

namespace refute {

/// Some terms, laid out in an order in which they can be computed. A variable
/// that is not set is zero.
class Tape {
public:
  explicit Tape(llvm::ArrayRef<Term> Roots) {
    llvm::DenseMap<Term, unsigned> Places;
    TermSet Seen;
    for (Term Root : Roots) {
      visitPostOrder(Root, Seen, [&](Term T) { add(T, Places); });
      Outputs.push_back(Places[Root]);
    }
  }

  size_t size() const { return Steps.size(); }
  llvm::ArrayRef<Term> variables() const { return Variables; }
  /// The constants that are compared with, or divided by, in 64 bits.
  llvm::ArrayRef<llvm::APInt> bounds() const { return Bounds; }

  /// \p Variable is a place among `variables()`.
  void set(unsigned Variable, uint64_t Value) {
    Values[Inputs[Variable]] = Value;
  }
  void run() {
    for (const Step &S : Steps)
      Values[S.Result] = fold(S.Does, Values[S.Operands[0]],
                              Values[S.Operands[1]], Values[S.Operands[2]]);
  }
  uint64_t output(unsigned Root) const {
    return Values[Outputs[Root]].getZExtValue();
  }

private:
  struct Step {
    Term Does;
    unsigned Result;
    std::array<unsigned, 3> Operands = {};
  };

  void add(Term T, llvm::DenseMap<Term, unsigned> &Places) {
    unsigned Own = Places[T] = Values.size();
    Values.push_back(T->isConstant() ? T->value()
                                     : llvm::APInt::getZero(T->width()));
    if (T->isVariable()) {
      Variables.push_back(T);
      Inputs.push_back(Own);
    }
    if (T->operands().empty())
      return;
    Step &Added = Steps.emplace_back(Step{T, Own});
    for (auto [Place, Operand] : llvm::zip(Added.Operands, T->operands())) {
      Place = Places[Operand];
      if (Operand->isConstant() && Operand->value().isSignedIntN(32) &&
          Operand->value().abs().ugt(2) &&
          (isComparison(T) || T->op() == Op::URem || T->op() == Op::SRem))
        Bounds.push_back(Operand->width() > 8 ? Operand->value().sextOrTrunc(64)
                                              : Operand->value().zext(64));
    }
  }

  std::vector<Step> Steps;
  std::vector<llvm::APInt> Values, Bounds;
  std::vector<Term> Variables;
  std::vector<unsigned> Inputs, Outputs;
};

} // namespace refute

#endif
