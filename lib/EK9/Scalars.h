//===- Scalars.h - The operators of Integer, Float and Boolean --*- C++ -*-===//

#ifndef REFUTE_LIB_EK9_SCALARS_H
#define REFUTE_LIB_EK9_SCALARS_H

#include "refute/EK9/AST.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace refute::ek9 {

/// The state of an Integer, a Float or a Boolean. Both fields are null for a
/// value of any other type.
struct Scalar {
  /// An i64, a finite double or an i1. It means nothing if the value is unset.
  llvm::Value *Value = nullptr;
  llvm::Value *IsUnset = nullptr;

  explicit operator bool() const { return Value; }
};

/// Builds operations that need no branch. An unset operand gives an unset
/// result, integers wrap, and a float that is not finite is unset.
class ScalarBuilder : public llvm::IRBuilder<llvm::InstSimplifyFolder> {
public:
  explicit ScalarBuilder(llvm::Module &M)
      : IRBuilder(M.getContext(), llvm::InstSimplifyFolder(M.getDataLayout())) {
  }

  llvm::Type *typeOf(TypeKind Kind);
  Scalar literal(TypeKind Kind, uint64_t Bits);
  Scalar unset(TypeKind Kind) { return {literal(Kind, 0).Value, getTrue()}; }
  Scalar known(llvm::Value *V) { return {V, getFalse()}; }
  Scalar toFloat(Scalar S);

  /// Whether a Boolean is set and true, as a condition must be.
  llvm::Value *isTrue(Scalar S) {
    return CreateAnd(CreateNot(S.IsUnset), S.Value);
  }
  llvm::Value *isFinite(llvm::Value *Number);
  Scalar select(llvm::Value *Condition, Scalar Then, Scalar Else);

  Scalar unary(Operator Op, Scalar S);
  /// For anything but a division. An Integer beside a Float is promoted.
  Scalar binary(Operator Op, Scalar Left, Scalar Right);
  /// `and` or `or` of Booleans, where \p Right counts only if \p Left needs it.
  Scalar logical(Operator Op, Scalar Left, Scalar Right);
  /// Also gives the instruction that fails if \p Right is set and zero.
  std::pair<Scalar, llvm::Instruction *> divide(Operator Op, Scalar Left,
                                                Scalar Right);

private:
  void promote(Scalar &Left, Scalar &Right);
  llvm::Value *compare(Operator Op, llvm::Value *Left, llvm::Value *Right);
  llvm::Value *compute(Operator Op, llvm::Value *Left, llvm::Value *Right);
  Scalar result(llvm::Value *V, Scalar Left, Scalar Right);
};

} // namespace refute::ek9

#endif // REFUTE_LIB_EK9_SCALARS_H
