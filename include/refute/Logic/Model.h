//===- Model.h - Values for variables ---------------------------*- C++ -*-===//

#ifndef REFUTE_LOGIC_MODEL_H
#define REFUTE_LOGIC_MODEL_H

#include "refute/Logic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"

namespace refute {

/// An assignment. A variable that was not set has the value of its domain that
/// is nearest to zero.
class Model {
public:
  void set(Term Variable, const llvm::APInt &Value) {
    Values.insert_or_assign(Variable, Value);
  }
  llvm::APInt get(Term Variable) const;
  /// Sets each variable that \p Other sets.
  void merge(const Model &Other) {
    for (const auto &[Variable, Value] : Other.Values)
      set(Variable, Value);
  }

  auto begin() const { return Values.begin(); }
  auto end() const { return Values.end(); }

private:
  llvm::MapVector<Term, llvm::APInt> Values;
};

/// The values of terms under a model, which must outlive it and not change.
class Evaluator {
public:
  explicit Evaluator(const Model &M) : M(M) {}

  llvm::APInt operator()(Term T);
  bool holds(Term Formula) { return (*this)(Formula).isOne(); }

private:
  const Model &M;
  llvm::DenseMap<Term, llvm::APInt> Known;
};

} // namespace refute

#endif
