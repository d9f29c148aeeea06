//===- Statements.cpp - Annotations among statements ----------------------===//

#include "../BareCondition.h"
#include "../BodyIndex.h"
#include "../Synthesis.h"
#include "Contracts.h"
#include "refute/Census/Annotation.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/AST/Stmt.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace refute;

namespace {

/// `KIND && ((Condition) ? 1 : 0)`, where the enumerator KIND is zero.
struct Disarmed {
  Annotation::KindType Kind;
  const BinaryOperator *Whole;
  Expr *Condition;
};

} // namespace

static std::optional<Disarmed> asAnnotation(const Stmt *S) {
  const auto *And = dyn_cast_or_null<BinaryOperator>(S);
  if (!And || And->getOpcode() != BO_LAnd)
    return std::nullopt;
  const auto *Name = dyn_cast<DeclRefExpr>(And->getLHS()->IgnoreImpCasts());
  const auto *Choice =
      dyn_cast<ConditionalOperator>(And->getRHS()->IgnoreParenImpCasts());
  if (!Name || !Choice || !isa<EnumConstantDecl>(Name->getDecl()))
    return std::nullopt;
  StringRef Kind = Name->getDecl()->getName();
  if (Kind == "refute_assume_")
    return Disarmed{Annotation::Assumption, And, Choice->getCond()};
  if (Kind == "refute_loop_invariant_")
    return Disarmed{Annotation::LoopInvariant, And, Choice->getCond()};
  return std::nullopt;
}

/// Code that tests the condition of \p A.
static Expr *makeTest(ASTContext &Context, const Disarmed &A) {
  SourceLocation Loc = A.Whole->getOperatorLoc();
  BareCondition Bare(*A.Condition);
  std::string Text = Bare.text(Context, !Bare.Negated);
  Expr *Literal = StringLiteral::Create(
      Context, Text, StringLiteralKind::Ordinary, /*Pascal=*/false,
      Context.getStringLiteralArrayType(Context.CharTy, Text.size()), Loc);
  Expr *Arguments[] = {
      IntegerLiteral::Create(Context,
                             Context.MakeIntValue(A.Kind, Context.IntTy),
                             Context.IntTy, Loc),
      ImplicitCastExpr::Create(
          Context, Context.getArrayDecayedType(Literal->getType()),
          CK_ArrayToPointerDecay, Literal, nullptr, VK_PRValue, {})};
  Expr *Test =
      makeUnless(Context, A.Condition,
                 makeCall(Context, Marker::Annotation, Loc, Arguments), Loc);
  Test = makeComma(Context, makeCall(Context, Marker::ConditionStart, Loc),
                   Test, Loc);
  return makeComma(Context, Test, makeCall(Context, Marker::ConditionEnd, Loc),
                   Loc);
}

/// If \p S is a loop with a test before its body: that test, and the statements
/// of the body.
static std::pair<const Expr *, SmallVector<const Stmt *>>
partsOfLoop(const Stmt &S) {
  auto PartsOf = [](const auto *Loop) {
    SmallVector<const Stmt *> Body = {Loop->getBody()};
    if (const auto *Block = dyn_cast<CompoundStmt>(Loop->getBody()))
      Body.assign(Block->body_begin(), Block->body_end());
    return std::pair(Loop->getConditionVariable() ? nullptr : Loop->getCond(),
                     Body);
  };
  if (const auto *While = dyn_cast<WhileStmt>(&S))
    return PartsOf(While);
  if (const auto *For = dyn_cast<ForStmt>(&S))
    return PartsOf(For);
  return {};
}

void Contracts::editBody(const FunctionDecl &F, BodyEdits &Edits) {
  if (!HasHeader)
    return;
  ASTContext &Context = Actions.getASTContext();
  auto IsUsable = [&](const Disarmed &A) {
    return isUsable({A.Condition, A.Whole->getOperatorLoc()}, nullptr, F);
  };
  BodyIndex Body(F);
  llvm::DenseSet<const StmtNode *> NeverRun = Body.compileTimeNodes();
  llvm::SmallPtrSet<const Stmt *, 4> Moved;
  for (const StmtNode &N : Body.nodes()) {
    if (NeverRun.contains(&N) || isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(N.S))
      continue;
    // The invariants that open a loop hold before each of its tests, and so
    // also when it ends.
    auto [Test, Statements] = partsOfLoop(*N.S);
    SmallVector<Disarmed> Opening;
    for (const Stmt *S : Statements) {
      std::optional<Disarmed> A =
          isa<Expr>(S) ? asAnnotation(cast<Expr>(S)->IgnoreParenCasts())
                       : std::nullopt;
      if (!Test || !A || A->Kind != Annotation::LoopInvariant || !IsUsable(*A))
        break;
      Opening.push_back(*A);
      Moved.insert(A->Whole);
    }
    for (Stmt *&Child : const_cast<Stmt *>(N.S)->children()) {
      std::optional<Disarmed> A = asAnnotation(Child);
      if (Child == Test && !Opening.empty()) {
        auto *New = cast<Expr>(Child);
        for (const Disarmed &Stated : llvm::reverse(Opening))
          New = makeComma(Context, makeTest(Context, Stated), New,
                          Test->getExprLoc());
        Edits.replace(Child, New);
      } else if (A && Moved.contains(Child)) {
        Edits.replace(Child, A->Whole->getLHS());
      } else if (A && IsUsable(*A)) {
        Edits.replace(Child, makeComma(Context, makeTest(Context, *A),
                                       A->Whole->getLHS(),
                                       A->Whole->getOperatorLoc()));
      }
    }
  }
}
