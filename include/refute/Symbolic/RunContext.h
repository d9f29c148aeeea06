//===- RunContext.h - What all runs of a program share ----------*- C++ -*-===//

#ifndef REFUTE_SYMBOLIC_RUNCONTEXT_H
#define REFUTE_SYMBOLIC_RUNCONTEXT_H

#include "refute/Symbolic/ConstantTables.h"
#include "refute/Symbolic/FunctionPlan.h"

namespace refute {

/// All that a run knows of the callees that it does not enter.
class Callees {
public:
  virtual ~Callees();

  /// The effects of calling \p F, or null if its body is unknown or modelled.
  virtual const Effects *effectsOf(const llvm::Function &F) = 0;
  /// Holds each value that \p F returns, if that has been worked out.
  virtual std::optional<llvm::ConstantRange>
  resultsOf(const llvm::Function &F) = 0;
};

/// The program, its callees, and what is worth computing once for all runs.
class RunContext {
public:
  RunContext(Program &P, Callees &Known) : P(P), Known(Known) {}

  Program &program() { return P; }
  Callees &callees() { return Known; }
  ConstantTables &tables() { return Tables; }
  const FunctionPlan &plan(const llvm::Function &F);

private:
  Program &P;
  Callees &Known;
  ConstantTables Tables;
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<FunctionPlan>> Plans;
};

} // namespace refute

#endif // REFUTE_SYMBOLIC_RUNCONTEXT_H
