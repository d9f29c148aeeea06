//===- RunContext.h - What all runs of a program share ----------*- C++ -*-===//

#ifndef REFUTE_SYMBOLIC_RUNCONTEXT_H
#define REFUTE_SYMBOLIC_RUNCONTEXT_H

#include "refute/Symbolic/ConstantTables.h"
#include "refute/Symbolic/FunctionPlan.h"

namespace refute {

struct CallRecord;
class Trace;

/// A block that a callee allocates and returns.
struct ReturnedBlock {
  Term Size;
  bool MayBeNull;
  BlockFamily Family = {};
};

/// All that a run knows of functions without running them.
class Callees {
public:
  virtual ~Callees();

  /// The effects of calling \p F, or null if its body is unknown or modelled.
  virtual const Effects *effectsOf(const llvm::Function &F) = 0;
  /// Holds each value that \p F returns, if that has been worked out.
  virtual std::optional<llvm::ConstantRange>
  resultsOf(const llvm::Function &F) = 0;
  /// What \p Call returns, in the terms of \p Run, if it is always a new block.
  virtual std::optional<ReturnedBlock> blockFrom(Trace &Run,
                                                 const CallRecord &Call) = 0;
  /// The buffers among the arguments of \p F, where a run starts in it.
  virtual llvm::ArrayRef<BufferArgument> buffersOf(const llvm::Function &F) = 0;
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
