//===- SideEffects.cpp - Whether a condition only reads -------------------===//

#include "SideEffects.h"
#include "BodyIndex.h"
#include "Contracts/Checkers.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace refute;

/// Calls that are nested deeper count as having side effects.
static constexpr unsigned MaxDepth = 32;

/// Whether \p Target lies in a variable that ends with the call of \p Owner, or
/// in the object that this constructs.
static bool isOwnedBy(const Expr *Target, const FunctionDecl *Owner) {
  Target = Target->IgnoreParens();
  while (const auto *Member = dyn_cast<MemberExpr>(Target)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field || Field->getType()->isReferenceType())
      return false;
    Target = Member->getBase()->IgnoreParens();
    if (Member->isArrow())
      return isa<CXXThisExpr>(Target) &&
             isa_and_present<CXXConstructorDecl>(Owner);
  }
  const auto *Name = dyn_cast<DeclRefExpr>(Target);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->hasLocalStorage() &&
         !Variable->isInitCapture() && Variable->getDeclContext() == Owner &&
         !Variable->getType()->isReferenceType();
}

/// Whether the declaration \p D does more than to give a value a name.
static bool hasEffects(const Decl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  return Variable &&
         (Variable->hasAttr<CleanupAttr>() || isa<DecompositionDecl>(D) ||
          Variable->needsDestruction(D->getASTContext()) ||
          (Variable->isStaticLocal() && !Variable->isConstexpr() &&
           Variable->hasInit() && !Variable->hasConstantInitialization()));
}

/// The builtins that only read, though Clang does not mark them so.
static bool onlyReads(unsigned ID) {
  using namespace Builtin;
  return llvm::is_contained(
      {BI__builtin_is_constant_evaluated, BI__builtin_strlen, BIstrlen,
       BI__builtin_strcmp, BIstrcmp, BI__builtin_strncmp, BIstrncmp,
       BI__builtin_memcmp, BImemcmp, BI__builtin_memchr, BImemchr,
       BI__builtin_unreachable, BI__builtin_launder},
      ID);
}

bool SideEffects::mayOccurInBody(const FunctionDecl &F) {
  if (!OnlyWrites && !F.isDefined() && F.isImplicitlyInstantiable()) {
    auto *Instance = const_cast<FunctionDecl *>(&F);
    DiagnosticErrorTrap Errors(Actions.getDiagnostics());
    Actions.InstantiateFunctionDefinition(F.getLocation(), Instance);
    if (Errors.hasErrorOccurred())
      Instance->setInvalidDecl();
  }
  const FunctionDecl *Definition = nullptr;
  const Stmt *Body = F.getBody(Definition);
  if (!Body || Definition->isInvalidDecl() || Definition->isWeak())
    return true;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      if (mayOccurIn(Initializer->getInit(), Definition))
        return true;
  return mayOccurIn(Body, Definition);
}

/// Whether \p F only tells something, though its body may not be there to show
/// that: the result of a function, or the state of an object of the library.
static bool isObserver(const FunctionDecl &F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  if (!Method)
    return F.getIdentifier() && F.getName() == ResultFunction;
  return Method->isConst() && Method->getParent()->isInStdNamespace() &&
         Method->getOverloadedOperator() != OO_Call;
}

bool SideEffects::mayOccurInCall(const FunctionDecl *Callee) {
  if (!Callee || Callee->isInvalidDecl() || Depth == MaxDepth)
    return true;
  if (isa<CXXConstructorDecl>(Callee) && Callee->isTrivial())
    return false;
  if (OnlyWrites && isObserver(*Callee))
    return false;
  // A trivial assignment has no body to tell that it writes.
  if (Callee->isTrivial())
    return true;
  if (auto [Entry, IsNew] = Known.try_emplace(Callee, true); !IsNew)
    return Entry->second;
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  // The body comes first, as the engine needs it to be instantiated.
  bool Result = mayOccurInBody(*Callee) && !Callee->hasAttr<ConstAttr>() &&
                !Callee->hasAttr<PureAttr>() &&
                !onlyReads(Callee->getBuiltinID());
  return Known[Callee] = Result || Callee->isInvalidDecl();
}

/// The function that \p Call runs, if that is certain.
static const FunctionDecl *certainCallee(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  return Method && Method->isVirtual() && !Method->hasAttr<FinalAttr>() &&
                 !Method->getParent()->isEffectivelyFinal()
             ? nullptr
             : Callee;
}

/// Whether \p S divides, shifts or subscripts by a value that is not fixed.
static bool mayTrap(const Stmt &S, const ASTContext &Context) {
  const Expr *Operand = nullptr;
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&S))
    Operand = Subscript->getIdx();
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
      Binary &&
      (Binary->isShiftOp() || Binary->isShiftAssignOp() ||
       llvm::is_contained({BO_Div, BO_Rem, BO_DivAssign, BO_RemAssign},
                          Binary->getOpcode())))
    Operand = Binary->getRHS();
  return Operand && !Operand->isEvaluatable(Context);
}

bool SideEffects::mayOccurAt(const Stmt &S, const FunctionDecl *Owner) {
  if (const auto *E = dyn_cast<Expr>(&S);
      E && (E->containsErrors() || (!OnlyWrites && E->isGLValue() &&
                                    (E->getType().isVolatileQualified() ||
                                     E->getType()->isAtomicType()))))
    return true;
  if (!OnlyWrites && mayTrap(S, Actions.getASTContext()))
    return true;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return Binary->isAssignmentOp() && !isOwnedBy(Binary->getLHS(), Owner);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
    return Unary->isIncrementDecrementOp() &&
           !isOwnedBy(Unary->getSubExpr(), Owner);
  if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    // A callee's own assert only adds to what the condition requires.
    const FunctionDecl *Callee = certainCallee(*Call);
    return mayOccurInCall(Callee) &&
           !(Owner && Callee && Callee->isNoReturn() &&
             Actions.canThrow(Call) == CT_Cannot);
  }
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S))
    return mayOccurInCall(Construction->getConstructor());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&S))
    return mayOccurIn(Default->getExpr());
  if (const auto *List = dyn_cast<InitListExpr>(&S))
    return mayOccurIn(List->getArrayFiller());
  if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
    return llvm::any_of(Declarations->decls(), hasEffects);
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&S))
    return Size->getTypeOfArgument()->isVariablyModifiedType();
  if (const auto *Cast = dyn_cast<CXXDynamicCastExpr>(&S))
    return Cast->isGLValue();
  if (isa<StmtExpr, LambdaExpr>(S))
    return !Owner;
  return isa<AsmStmt, AtomicExpr, BlockExpr, CapturedStmt, CoroutineBodyStmt,
             CoroutineSuspendExpr, CXXBindTemporaryExpr, CXXDeleteExpr,
             CXXInheritedCtorInitExpr, CXXNewExpr, CXXParenListInitExpr,
             CXXThrowExpr, CXXTypeidExpr, PseudoObjectExpr, VAArgExpr>(S);
}

bool SideEffects::mayOccurIn(const Stmt *Root, const FunctionDecl *Owner) {
  std::deque<StmtNode> Nodes;
  appendNodes(Root, Nodes);
  return llvm::any_of(
      Nodes, [&](const StmtNode &N) { return mayOccurAt(*N.S, Owner); });
}
