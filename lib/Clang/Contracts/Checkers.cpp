//===- Checkers.cpp - Functions that assert a contract --------------------===//

#include "Checkers.h"
#include "../BareCondition.h"
#include "../BodyIndex.h"
#include "../Synthesis.h"
#include "refute/Basic/Diagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace refute;

SmallVector<StatedCondition, 1> refute::conditionsOf(const FunctionDecl &F,
                                                     Clause Kind) {
  // As refute/require.h spells them.
  static constexpr llvm::StringLiteral Messages[] = {
      "refute-require", "refute-ensure", "refute-invariant",
      "refute-initialize", "refute-destroy"};
  SmallVector<StatedCondition, 1> Found;
  for (const auto *A : F.specific_attrs<DiagnoseIfAttr>()) {
    if (A->isInherited() ||
        A->getMessage() != Messages[static_cast<unsigned>(Kind)])
      continue;
    const BinaryOperator *Disarmed = BareCondition(*A->getCond()).connective();
    if (Disarmed && !Disarmed->isInstantiationDependent())
      Found.push_back({Disarmed->getRHS(), A->getLocation()});
  }
  return Found;
}

/// Whether code can be generated for \p S in a function with the parameters of
/// \p F. Sema took it for an operand that is never evaluated.
static bool isEvaluable(const Stmt &S, const FunctionDecl &F) {
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Variable)
    return !isa<LambdaExpr, StmtExpr, BlockExpr>(S);
  return !Name->refersToEnclosingVariableOrCapture() &&
         (!Variable->isLocalVarDeclOrParm() ||
          llvm::is_contained(F.parameters(), Variable));
}

/// Whether \p N takes the result of \p F for something that it is not.
static bool misreadsResult(const StmtNode &N, const FunctionDecl &F) {
  const auto *Call = dyn_cast<CallExpr>(N.S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || !Callee->getIdentifier() ||
      Callee->getName() != ResultFunction)
    return false;
  const auto *Cast = N.Parent ? dyn_cast<CastExpr>(N.Parent->S) : nullptr;
  QualType Result = F.getReturnType();
  return !Cast || !Cast->getType()->isPointerType() ||
         !(Result->isIntegralOrEnumerationType() ||
           Result->isRealFloatingType() || Result->isPointerType()) ||
         !ASTContext::hasSameUnqualifiedType(Cast->getType()->getPointeeType(),
                                             Result);
}

/// Whether \p S names a parameter that the callee may change in place. Its
/// value at the end need not be the one that the caller has.
static bool namesCopiedObject(const Stmt &S) {
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  if (!Name || !isa<ParmVarDecl>(Name->getDecl()))
    return false;
  QualType Type = Name->getDecl()->getType();
  return !Type->isReferenceType() && !Type->isPointerType() &&
         !((Type->isIntegralOrEnumerationType() ||
            Type->isRealFloatingType()) &&
           Name->getDecl()->getASTContext().getTypeSize(Type) <= 64);
}

const char *refute::obstacleTo(const Expr &Condition, const FunctionDecl &F,
                               Clause Kind) {
  if (!canShareArguments(F))
    return refute::diag::CannotShareParameters;
  std::deque<StmtNode> Nodes;
  appendNodes(&Condition, Nodes);
  for (const StmtNode &N : Nodes) {
    if (!isEvaluable(*N.S, F))
      return refute::diag::CannotEvaluate;
    if (Kind != Clause::Ensures)
      continue;
    if (misreadsResult(N, F))
      return refute::diag::WrongResultType;
    if (namesCopiedObject(*N.S))
      return refute::diag::NamesRecordParameter;
  }
  return nullptr;
}

bool refute::canShareArguments(const FunctionDecl &F) {
  return F.getType()->isFunctionProtoType() &&
         llvm::none_of(F.parameters(), [](const ParmVarDecl *P) {
           return P->getType()->isIncompleteType() ||
                  (P->isDestroyedInCallee() &&
                   P->needsDestruction(P->getASTContext()));
         });
}

/// `if (Condition) ; else __refute_require_failed();`, all of it at \p Loc.
static Stmt *makeAssert(ASTContext &Context, Expr *Condition,
                        SourceLocation Loc) {
  Expr *Call = makeCall(Context, Marker::Failure, Loc);
  return IfStmt::Create(Context, Loc, IfStatementKind::Ordinary, nullptr,
                        nullptr, Condition, Loc, Loc,
                        new (Context) NullStmt(Loc), Loc, Call);
}

/// A function without a result or a body that takes the parameters of \p F.
static FunctionDecl *declareLike(const FunctionDecl &F, StringRef Symbol) {
  ASTContext &Context = F.getASTContext();
  const auto &Prototype = *F.getType()->castAs<FunctionProtoType>();
  FunctionProtoType::ExtProtoInfo Info(Prototype.getCallConv());
  Info.TypeQuals = Prototype.getMethodQuals();
  QualType Type =
      Context.getFunctionType(Context.VoidTy, Prototype.getParamTypes(), Info);
  SourceLocation Loc = F.getLocation();
  DeclarationName Name = &Context.Idents.get(Symbol);

  FunctionDecl *Like = nullptr;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F);
      Method && Method->isImplicitObjectMemberFunction()) {
    Like = CXXMethodDecl::Create(
        Context, const_cast<CXXRecordDecl *>(Method->getParent()), Loc,
        {Name, Loc}, Type, nullptr, SC_None, false, false,
        ConstexprSpecKind::Unspecified, Loc);
    Like->setAccess(AS_public);
  } else {
    Like = FunctionDecl::Create(Context, Context.getTranslationUnitDecl(), Loc,
                                Loc, Name, Type, nullptr, SC_None);
  }
  Like->setParams(F.parameters());
  Like->addAttr(AsmLabelAttr::CreateImplicit(Context, Symbol));
  return Like;
}

FunctionDecl *refute::makeChecker(const FunctionDecl &F,
                                  ArrayRef<StatedCondition> Conditions,
                                  unsigned Number) {
  ASTContext &Context = F.getASTContext();
  SmallVector<Stmt *> Asserts;
  for (auto [Condition, Loc] : Conditions)
    Asserts.push_back(makeAssert(Context, Condition, Loc));
  FunctionDecl *Checker =
      declareLike(F, "refute.requires." + std::to_string(Number));
  Checker->setBody(CompoundStmt::Create(Context, Asserts, {}, F.getLocation(),
                                        F.getLocation()));
  return Checker;
}
