//===- ValueFlows.h - Where values come from --------------------*- C++ -*-===//

#ifndef REFUTE_LIB_SUMMARY_VALUEFLOWS_H
#define REFUTE_LIB_SUMMARY_VALUEFLOWS_H

#include "refute/Summary/LocalEffects.h"
#include "llvm/IR/BasicBlock.h"

namespace refute {

/// For each value of one function, what it is computed from and where it may
/// point. A fact only grows, by one of a fixed number of bits, so the work is
/// linear in the function's size.
class ValueFlows {
public:
  ValueFlows(Program &P, const llvm::Function &F);

  /// The flow of \p V, with its offset and room if it is a pointer.
  ValueFlow of(const llvm::Value &V);

  /// What decides whether \p Block is reached.
  ValueSources steering(const llvm::BasicBlock &Block) const {
    return Flows.lookup(&Block).From;
  }

  /// Whether \p I is a pointer that is made of other pointers alone.
  static bool isDerivedPointer(const llvm::User &I);

private:
  void seed(const llvm::Instruction &I);
  ValueFlow ofConstant(const llvm::Constant &C);
  void join(const llvm::Value &V, const ValueFlow &Flow);
  void passOn(const llvm::Value &V);
  void passAlong(const llvm::Use &U, ValueFlow Flow);

  Program &P;
  llvm::DenseMap<const llvm::Value *, ValueFlow> Flows;
  std::vector<const llvm::Value *> Changed;
};

} // namespace refute

#endif // REFUTE_LIB_SUMMARY_VALUEFLOWS_H
