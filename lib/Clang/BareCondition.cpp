//===- BareCondition.cpp - What a tested expression says ------------------===//

#include "BareCondition.h"
#include "BodyIndex.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace refute;

static bool isLiteral(const Expr &E, unsigned Value) {
  const auto *Literal = dyn_cast<IntegerLiteral>(E.IgnoreParenImpCasts());
  return Literal && Literal->getValue() == Value;
}

/// The operand of \p E that has the same truth, or null.
static const Expr *equivalentOperand(const Expr &E) {
  if (const Expr *Bare = E.IgnoreImplicit()->IgnoreParens(); Bare != &E)
    return Bare;
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&E))
    return Cast->getType()->isBooleanType() ? Cast->getSubExpr() : nullptr;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return isLiteral(*Choice->getTrueExpr(), 1) &&
                   isLiteral(*Choice->getFalseExpr(), 0)
               ? Choice->getCond()
               : nullptr;
  const auto *Call = dyn_cast<CallExpr>(&E);
  return Call && Call->getBuiltinCallee() == Builtin::BI__builtin_expect
             ? Call->getArg(0)
             : nullptr;
}

BareCondition::BareCondition(const Expr &E) : Core(&E) {
  while (true) {
    if (const Expr *Operand = equivalentOperand(*Core)) {
      Core = Operand;
      continue;
    }
    const auto *Not = dyn_cast<UnaryOperator>(Core);
    if (!Not || Not->getOpcode() != UO_LNot)
      return;
    Core = Not->getSubExpr();
    Negated = !Negated;
  }
}

const BinaryOperator *BareCondition::connective() const {
  const auto *Binary = dyn_cast<BinaryOperator>(Core);
  return Binary && Binary->isLogicalOp() ? Binary : nullptr;
}

const Expr *BareCondition::comparedWithZero() const {
  const auto *Binary = dyn_cast<BinaryOperator>(Core);
  return Binary && Binary->getOpcode() == BO_EQ &&
                 isLiteral(*Binary->getRHS(), 0) &&
                 Binary->getLHS()->isKnownToHaveBooleanValue()
             ? Binary->getLHS()
             : nullptr;
}

std::string BareCondition::text(const ASTContext &Context, bool Truth) const {
  // The string in `assert(n > 0 && "why")` is no part of the condition.
  const Expr *Shown = Core;
  if (const BinaryOperator *And = connective();
      And && And->getOpcode() == BO_LAnd &&
      isa<StringLiteral>(BareCondition(*And->getRHS()).Core)) {
    BareCondition Left(*And->getLHS());
    Shown = Left.Core;
    Truth ^= Left.Negated;
  }
  std::string Text = textOf(Context, *Shown);
  if (Truth)
    return Text;
  bool BindsTightly =
      isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, UnaryOperator,
          IntegerLiteral, StringLiteral, CallExpr>(Shown) &&
      !isa<CXXOperatorCallExpr>(Shown);
  return BindsTightly ? "!" + Text : "!(" + Text + ")";
}

/// Whether the token at \p Loc is a limit of the target: the compiler defines
/// it, or one of the headers in which the C standard puts the limits.
static bool isLimitMacro(const ASTContext &Context, SourceLocation Loc) {
  const SourceManager &SM = Context.getSourceManager();
  SourceLocation Spelling = SM.getSpellingLoc(Loc);
  return SM.isWrittenInBuiltinFile(Spelling) ||
         (SM.isInSystemMacro(Loc) &&
          (llvm::is_contained(
               {"limits.h", "stdint.h", "float.h"},
               llvm::sys::path::filename(SM.getFilename(Spelling))) ||
           Lexer::getImmediateMacroName(Loc, SM, Context.getLangOpts()) ==
               "RAND_MAX"));
}

/// Whether \p D is a member of `std::numeric_limits`.
static bool isLimit(const Decl &D) {
  const auto *Class = dyn_cast<CXXRecordDecl>(D.getDeclContext());
  return Class && Class->isInStdNamespace() &&
         Class->getName() == "numeric_limits";
}

static bool dependsOnWidth(const ASTContext &Context, const Stmt &S) {
  if (isa<UnaryExprOrTypeTraitExpr, OffsetOfExpr, TypeTraitExpr>(S))
    return true;
  if (isa<IntegerLiteral, FloatingLiteral>(S))
    return S.getBeginLoc().isMacroID() &&
           isLimitMacro(Context, S.getBeginLoc());
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return isLimit(*Name->getDecl());
  // `~0u`, `(size_t)-1`, and `(int)size`, which only some targets narrow.
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
    return Unary->getOpcode() == UO_Not &&
           isLiteral(*Unary->getSubExpr()->IgnoreParenCasts(), 0);
  const auto *Cast = dyn_cast<ExplicitCastExpr>(&S);
  if (!Cast || !Cast->getType()->isIntegerType() ||
      Cast->getType()->isBooleanType())
    return false;
  const Expr *Operand = Cast->getSubExprAsWritten()->IgnoreParens();
  return !isa<IntegerLiteral, CharacterLiteral>(Operand) &&
         !Operand->getType()->isEnumeralType();
}

/// The expression that gives the named constant \p S its value, or null.
static const Expr *constantBehind(const Stmt &S) {
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  if (!Name)
    return nullptr;
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Name->getDecl()))
    return Enumerator->getInitExpr();
  const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
  if (!Variable || !Variable->getType().isConstQualified() ||
      !Variable->getType()->isArithmeticType() || isa<ParmVarDecl>(Variable))
    return nullptr;
  const Expr *Value = Variable->getAnyInitializer();
  return Value && !Value->isValueDependent() &&
                 Value->isEvaluatable(Variable->getASTContext())
             ? Value
             : nullptr;
}

/// Whether \p S is a `&&` or `||` with a switch of the build for an operand.
static bool hasConstantOperand(const ASTContext &Context, const Stmt &S) {
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  return Binary && Binary->isLogicalOp() &&
         llvm::any_of(Binary->children(), [&](const Stmt *Operand) {
           BareCondition Part(*cast<Expr>(Operand));
           return !Part.connective() && !isa<StringLiteral>(Part.Core) &&
                  Part.Core->isEvaluatable(Context);
         });
}

bool refute::dependsOnBuild(const ASTContext &Context, const Expr &Condition) {
  llvm::SmallSetVector<const Expr *, 4> Roots;
  Roots.insert(&Condition);
  for (size_t I = 0; I < Roots.size(); ++I) {
    std::deque<StmtNode> Nodes;
    appendNodes(Roots[I], Nodes);
    for (const StmtNode &N : Nodes) {
      if (dependsOnWidth(Context, *N.S) || hasConstantOperand(Context, *N.S))
        return true;
      if (const Expr *Value = constantBehind(*N.S))
        Roots.insert(Value);
    }
  }
  return false;
}
