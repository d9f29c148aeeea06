//===- Reliance.h - What a witness relies on --------------------*- C++ -*-===//

#ifndef REFUTE_POLICY_RELIANCE_H
#define REFUTE_POLICY_RELIANCE_H

#include "refute/Policy/WitnessWorld.h"
#include "refute/Proof/Provenance.h"

namespace refute {

/// The few tests and variables that make a site fail under one model. Of a
/// disjunction only one true operand counts, and of a choice only one arm.
class Reliance {
public:
  Reliance(Trace &Run, Provenance &Origins, WitnessWorld &World,
           Evaluator &ValueOf)
      : Run(Run), Origins(Origins), World(World), ValueOf(ValueOf) {}

  /// Adds a failing value, or a condition that must have the value it has.
  void addCause(Term Value);
  void addCondition(Term Condition);

  /// Whether \p T joins truth values.
  static bool isConnective(Term T);
  /// The operands of \p T that give it its value. Where one is enough, that
  /// which needs the least of the surroundings.
  llvm::SmallVector<Term, 2> decidingOperands(Term T);

  struct Test {
    Term Condition;
    llvm::SmallVector<Term, 4> Variables;
  };

  /// Variables of the run, with those that they come from.
  llvm::SmallSetVector<Term, 8> Causes;
  std::vector<Test> Tests;
  /// Calls that must leave memory as it was.
  llvm::SmallSetVector<const llvm::CallBase *, 2> Harmless;

private:
  bool holds(Term Condition) { return ValueOf.holds(World(Condition)); }
  llvm::SmallVector<Term> variablesOf(Term Value, bool ChoicesCount);
  void drain();

  Trace &Run;
  Provenance &Origins;
  WitnessWorld &World;
  Evaluator &ValueOf;
  llvm::SmallVector<Term> Pending;
  llvm::DenseSet<Term> Seen;
};

} // namespace refute

#endif // REFUTE_POLICY_RELIANCE_H
