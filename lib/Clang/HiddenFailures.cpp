//===- HiddenFailures.cpp - Failures that leave no trace in IR ------------===//

#include "HiddenFailures.h"
#include "Asserts.h"
#include "Synthesis.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace refute;

/// Whether control may go from \p Root to anywhere but the next statement, or
/// come into it from there. With \p OrWorks, also whether it calls a function
/// that is no builtin, as the main loop of a program does.
static bool jumps(const Stmt *Root, bool OrWorks) {
  std::deque<StmtNode> Nodes;
  appendNodes(Root, Nodes);
  return llvm::any_of(Nodes, [&](const StmtNode &N) {
    const auto *Call = dyn_cast<CallExpr>(N.S);
    if (!Call)
      return isa<BreakStmt, ContinueStmt, ReturnStmt, GotoStmt,
                 IndirectGotoStmt, LabelStmt, SwitchCase, CXXThrowExpr>(N.S);
    const FunctionDecl *Callee = Call->getDirectCallee();
    return (Callee && Callee->isNoReturn()) ||
           (OrWorks && !Call->getBuiltinCallee());
  });
}

/// Whether \p S is a loop that never ends and does no work.
static bool isSpin(const ASTContext &Context, const Stmt &S) {
  auto Repeats = [&](const auto *Loop) {
    bool Value = true;
    const Expr *Condition = Loop ? Loop->getCond() : nullptr;
    return Loop &&
           (!Condition ||
            (Condition->EvaluateAsBooleanCondition(Value, Context) && Value));
  };
  return (Repeats(dyn_cast<ForStmt>(&S)) || Repeats(dyn_cast<WhileStmt>(&S)) ||
          Repeats(dyn_cast<DoStmt>(&S))) &&
         !jumps(&S, /*OrWorks=*/true);
}

/// The last statement of \p S, if it spins and \p S can't get round it.
/// \p Depth limits the calls that are looked through.
static const Stmt *finalSpin(const ASTContext &Context, const Stmt *S,
                             unsigned Depth = 2) {
  if (!S || isSpin(Context, *S))
    return S;
  if (const auto *Call = dyn_cast<CallExpr>(S)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    return Depth && Callee && !Callee->isWeak() &&
                   !Callee->isVirtualAsWritten() &&
                   finalSpin(Context, Callee->getBody(), Depth - 1)
               ? S
               : nullptr;
  }
  if (const auto *Do = dyn_cast<DoStmt>(S))
    return finalSpin(Context, Do->getBody(), Depth);
  const auto *Block = dyn_cast<CompoundStmt>(S);
  if (!Block)
    return nullptr;
  ArrayRef<Stmt *> Body(Block->body_begin(), Block->body_end());
  while (!Body.empty() && isa<NullStmt>(Body.back()))
    Body = Body.drop_back();
  const Stmt *Spin =
      Body.empty() ? nullptr : finalSpin(Context, Body.back(), Depth);
  return Spin && llvm::none_of(Body.drop_back(),
                               [](auto *B) { return jumps(B, false); })
             ? Spin
             : nullptr;
}

/// If \p Arm of \p Test is where an asserting macro spins, a handler's call.
static Stmt *handlerFor(ASTContext &Context, const Stmt &Test,
                        const Stmt &Arm) {
  const auto *If = dyn_cast<IfStmt>(&Test);
  const SourceManager &SM = Context.getSourceManager();
  if (!If || (&Arm != If->getThen() && &Arm != If->getElse()) ||
      !If->getCond() || isWritten(SM, If->getIfLoc()))
    return nullptr;
  const Stmt *Spin = finalSpin(Context, &Arm);
  if (!Spin ||
      SM.getFileLoc(Spin->getBeginLoc()) != SM.getFileLoc(If->getIfLoc()) ||
      !usesArgument(SM, *If->getCond()))
    return nullptr;
  return makeCall(Context, Marker::Failure, Spin->getBeginLoc());
}

/// Whether \p E divides or shifts constants, and is undefined.
static bool isUndefined(const ASTContext &Context, const BinaryOperator &E) {
  bool Divides = E.getOpcode() == BO_Div || E.getOpcode() == BO_Rem;
  Expr::EvalResult Left, Right;
  if ((!Divides && !E.isShiftOp()) || !E.getType()->isIntegerType() ||
      !E.getRHS()->EvaluateAsInt(Right, Context, Expr::SE_AllowSideEffects))
    return false;
  const llvm::APSInt &N = Right.Val.getInt();
  return (Divides
              ? N.isZero()
              : N.isNegative() || N.uge(Context.getIntWidth(E.getType()))) &&
         E.getLHS()->EvaluateAsInt(Left, Context, Expr::SE_AllowSideEffects);
}

/// Whether \p Call asks a `std::array` without elements for one.
static bool isUndefined(const CXXMemberCallExpr &Call) {
  const CXXMethodDecl *Method = Call.getMethodDecl();
  const auto *Class =
      Method ? dyn_cast<ClassTemplateSpecializationDecl>(Method->getParent())
             : nullptr;
  return Class && Class->isInStdNamespace() && Class->getName() == "array" &&
         Method->getIdentifier() &&
         (Method->getName() == "front" || Method->getName() == "back") &&
         Class->getTemplateArgs()[1].getAsIntegral().isZero();
}

/// If \p Index is a subscript of the matrix in \p S, one that is checked.
static Stmt *checkedIndex(ASTContext &Context, const Stmt &S, Stmt &Index) {
  const auto *Element = dyn_cast<MatrixSubscriptExpr>(&S);
  if (!Element || &Index == Element->getBase())
    return nullptr;
  const auto *Type =
      Element->getBase()->getType()->castAs<ConstantMatrixType>();
  unsigned Limit = &Index == Element->getRowIdx() ? Type->getNumRows()
                                                  : Type->getNumColumns();
  QualType Number = Context.LongLongTy;
  SourceLocation Loc = Index.getBeginLoc();
  return makeCall(
      Context, Marker::Index, Loc,
      {ImplicitCastExpr::Create(Context, Number, CK_IntegralCast,
                                &cast<Expr>(Index), nullptr, VK_PRValue, {}),
       IntegerLiteral::Create(Context, Context.MakeIntValue(Limit, Number),
                              Number, Loc)});
}

/// Yields \p Address, which must point to \p Size bytes.
static Expr *makeStorage(ASTContext &Context, Expr *Address, uint64_t Size,
                         SourceLocation Loc) {
  QualType Number = Context.LongLongTy;
  return makeCall(
      Context, Marker::Storage, Loc,
      {Address, IntegerLiteral::Create(
                    Context, Context.MakeIntValue(Size, Number), Number, Loc)});
}

/// If \p Address is where the placement `new` \p S makes its object, one that
/// is checked. The object need not be written to.
static Stmt *checkedStorage(ASTContext &Context, const Stmt &S, Stmt &Address) {
  const auto *New = dyn_cast<CXXNewExpr>(&S);
  if (!New || !New->getOperatorNew() ||
      !New->getOperatorNew()->isReservedGlobalPlacementOperator() ||
      &Address != New->getPlacementArg(0) ||
      Context.getSourceManager().isInSystemHeader(New->getBeginLoc()))
    return nullptr;
  SourceLocation Loc = New->getBeginLoc();
  uint64_t Size =
      Context.getTypeSizeInChars(New->getAllocatedType()).getQuantity();
  if (std::optional<const Expr *> Count = New->getArraySize()) {
    std::optional<llvm::APSInt> Fixed =
        (*Count)->getIntegerConstantExpr(Context);
    if (!Fixed)
      return makeComma(Context, makeCall(Context, Marker::Undefined, Loc),
                       &cast<Expr>(Address), Loc);
    Size *= Fixed->getLimitedValue();
  }
  return Size ? makeStorage(Context, &cast<Expr>(Address), Size, Loc) : nullptr;
}

/// Whether the array \p N is used for more than to read or write one element.
static bool isUsedAsPointer(const StmtNode &N) {
  const StmtNode *User = N.Parent;
  while (User && isa<ParenExpr, ImplicitCastExpr>(User->S))
    User = User->Parent;
  if (!User || !isa<ArraySubscriptExpr>(User->S))
    return true;
  const auto *Unary =
      User->Parent ? dyn_cast<UnaryOperator>(User->Parent->S) : nullptr;
  return Unary && Unary->getOpcode() == UO_AddrOf;
}

/// Clang folds the address of the first member of a static struct into that of
/// the struct, and so loses where a member array ends. If \p N is such an
/// array, gives a form of its struct \p Base that is no constant.
static Stmt *unfoldedStruct(ASTContext &Context, const StmtNode &N,
                            Stmt &Base) {
  const auto *Member = dyn_cast<MemberExpr>(N.S);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  Expr::EvalResult Address;
  if (!Field || !Field->getType()->isConstantArrayType() ||
      Field->getParent()->isUnion() || Context.getFieldOffset(Field) ||
      !isUsedAsPointer(N) || !Member->isLValue() ||
      Context.getSourceManager().isInSystemHeader(Member->getExprLoc()) ||
      !Member->EvaluateAsLValue(Address, Context))
    return nullptr;
  const auto *Variable = dyn_cast_or_null<VarDecl>(
      Address.Val.getLValueBase().dyn_cast<const ValueDecl *>());
  if (!Variable || !Variable->hasGlobalStorage() ||
      Variable->getType().hasAddressSpace())
    return nullptr;

  SourceLocation Loc = Base.getBeginLoc();
  auto Apply = [&](UnaryOperatorKind Op, Expr *To, QualType Result) {
    return UnaryOperator::Create(Context, To, Op, Result,
                                 Op == UO_Deref ? VK_LValue : VK_PRValue,
                                 OK_Ordinary, Loc, false, {});
  };
  auto Cast = [&](Expr *From, QualType To) {
    return ImplicitCastExpr::Create(Context, To, CK_BitCast, From, nullptr,
                                    VK_PRValue, {});
  };
  auto *Pointer = &cast<Expr>(Base);
  QualType Type = Pointer->getType();
  if (!Member->isArrow())
    Pointer = Apply(UO_AddrOf, Pointer, Context.getPointerType(Type));
  Pointer = Cast(makeStorage(Context, Cast(Pointer, Context.VoidPtrTy), 1, Loc),
                 Pointer->getType());
  return Member->isArrow() ? Pointer : Apply(UO_Deref, Pointer, Type);
}

/// What takes the place of \p Child in \p Holder, or null.
static Stmt *replacementFor(ASTContext &Context, const StmtNode &Holder,
                            Stmt &Child) {
  const Stmt &Parent = *Holder.S;
  if (Stmt *Struct = unfoldedStruct(Context, Holder, Child))
    return Struct;
  if (Stmt *Index = checkedIndex(Context, Parent, Child))
    return Index;
  if (Stmt *Address = checkedStorage(Context, Parent, Child))
    return Address;
  const auto *Binary = dyn_cast<BinaryOperator>(&Child);
  const auto *Call = dyn_cast<CXXMemberCallExpr>(&Child);
  if (!(Binary && isUndefined(Context, *Binary)) &&
      !(Call && isUndefined(*Call)))
    return handlerFor(Context, Parent, Child);
  SourceLocation Loc = cast<Expr>(Child).getExprLoc();
  return makeComma(Context, makeCall(Context, Marker::Undefined, Loc),
                   &cast<Expr>(Child), Loc);
}

void refute::markHiddenFailures(const FunctionDecl &F, BodyEdits &Edits) {
  BodyIndex Body(F);
  llvm::DenseSet<const StmtNode *> NeverRun = Body.compileTimeNodes();
  for (const StmtNode &N : Body.nodes())
    if (!NeverRun.contains(&N) &&
        !isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(N.S))
      for (Stmt *&Child : const_cast<Stmt *>(N.S)->children())
        if (Stmt *New =
                Child ? replacementFor(F.getASTContext(), N, *Child) : nullptr)
          Edits.replace(Child, New);
}
