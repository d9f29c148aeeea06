//===- BareCondition.h - What a tested expression says ----------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_BARECONDITION_H
#define REFUTE_LIB_CLANG_BARECONDITION_H

#include <string>

namespace clang {
class ASTContext;
class BinaryOperator;
class Expr;
} // namespace clang

namespace refute {

/// A tested expression without what changes nothing but its sign: parentheses,
/// `!`, conversions to `bool`, `? 1 : 0` and `__builtin_expect`.
struct BareCondition {
  const clang::Expr *Core;
  /// Whether the expression is true when Core is false.
  bool Negated = false;

  explicit BareCondition(const clang::Expr &E);

  /// Core, if it is a `&&` or `||`.
  const clang::BinaryOperator *connective() const;

  /// The `x` of a Core that is `x == 0` for a truth value `x`, or null.
  const clang::Expr *comparedWithZero() const;

  /// The words for Core having the value \p Truth.
  std::string text(const clang::ASTContext &Context, bool Truth) const;
};

/// Whether the outcome of \p Condition may be meant to differ between builds:
/// it has a constant among the operands of `&&` and `||`, or depends on the
/// size or the limits of a type.
bool dependsOnBuild(const clang::ASTContext &Context,
                    const clang::Expr &Condition);

} // namespace refute

#endif // REFUTE_LIB_CLANG_BARECONDITION_H
