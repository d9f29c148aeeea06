//===- ConstantSites.cpp - Sites that Clang folds away --------------------===//

#include "ConstantSites.h"
#include "BodyIndex.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace clang;
using namespace refute;

static bool isBelow(const ASTContext &Context, const Expr &E, uint64_t Limit) {
  Expr::EvalResult Value;
  return E.EvaluateAsInt(Value, Context) &&
         Value.Val.getInt().isNonNegative() && Value.Val.getInt().ult(Limit);
}

/// The check that \p E passes, if all its operands are constants.
static std::optional<Check> passedCheck(const ASTContext &Context,
                                        const Expr &E) {
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E)) {
    const auto *Array = Context.getAsConstantArrayType(
        Subscript->getBase()->IgnoreParenImpCasts()->getType());
    if (Array && isBelow(Context, *Subscript->getIdx(), Array->getZExtSize()))
      return Check::Bounds;
    return std::nullopt;
  }
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  if (!Binary || !E.getType()->isIntegerType() || !E.isEvaluatable(Context))
    return std::nullopt;
  // A division by zero has no value.
  if (Binary->getOpcode() == BO_Div || Binary->getOpcode() == BO_Rem)
    return Check::DivZero;
  if (Binary->isShiftOp() &&
      isBelow(Context, *Binary->getRHS(), Context.getIntWidth(E.getType())))
    return Check::Shift;
  return std::nullopt;
}

std::vector<ConstantSite> refute::findConstantSites(const BodyIndex &Body,
                                                    const llvm::Function &F) {
  const ASTContext &Context = Body.definition().getASTContext();
  llvm::DenseSet<const StmtNode *> NeverRun = Body.compileTimeNodes();

  std::vector<ConstantSite> Sites;
  for (auto &[Nodes, Missing] : Body.operationsWithoutCode(F)) {
    for (const StmtNode *N : Nodes) {
      const auto &E = *cast<Expr>(N->S);
      std::optional<Check> Kind = Missing && !NeverRun.contains(N)
                                      ? passedCheck(Context, E)
                                      : std::nullopt;
      if (!Kind)
        continue;
      Sites.push_back(
          {*Kind, spanOf(Context, E.getExprLoc(), E.getSourceRange())});
      --Missing;
    }
  }
  return Sites;
}
