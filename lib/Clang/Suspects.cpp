//===- Suspects.cpp - Functions in which a finding could start ------------===//

#include "Suspects.h"
#include "BodyIndex.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;
using namespace refute;

/// Whether \p E is a number that the user can see to be in range.
static bool isFixed(const Expr &E) {
  return isa<IntegerLiteral, UnaryExprOrTypeTraitExpr>(E.IgnoreParenCasts());
}

static bool canFail(const BinaryOperator &E, const CheckSet &Checks) {
  BinaryOperatorKind Kind = E.getOpcode();
  if (E.isCompoundAssignmentOp())
    Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
  if (E.getType()->hasFloatingRepresentation())
    return Kind == BO_Div && Checks.contains(Check::FloatDivZero);
  if (Kind == BO_Div || Kind == BO_Rem || BinaryOperator::isShiftOp(Kind))
    return !isFixed(*E.getRHS());
  return BinaryOperator::isAdditiveOp(Kind) && E.getType()->isPointerType();
}

static bool canFail(const Stmt &S, const CheckSet &Checks) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return canFail(*Binary, Checks);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&S))
    return !isFixed(*Subscript->getIdx()) || !Subscript->getBase()
                                                  ->IgnoreParenImpCasts()
                                                  ->getType()
                                                  ->isArrayType();
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  return Unary && Unary->isIncrementDecrementOp() &&
         Unary->getType()->isPointerType();
}

/// Whether a call of \p F, whatever its body, could be a site.
static bool isSite(const FunctionDecl &F) {
  if (F.hasAttr<DiagnoseIfAttr>() || F.getMemoryFunctionKind())
    return true;
  return F.isNoReturn() &&
         F.getBuiltinID() != Builtin::BI__builtin_unreachable &&
         !(F.getIdentifier() && F.getName().starts_with("__throw_"));
}

/// The function that \p S calls or names, or null.
static const FunctionDecl *functionNamedBy(const Stmt &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return dyn_cast<FunctionDecl>(Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return dyn_cast<FunctionDecl>(Member->getMemberDecl());
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S))
    return Construction->getConstructor();
  if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(&S))
    return Inherited->getConstructor();
  return nullptr;
}

static bool isTest(const Stmt &S) {
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  return Binary ? Binary->isLogicalOp()
                : isa<IfStmt, ForStmt, WhileStmt, DoStmt, CaseStmt>(S);
}

namespace {

/// Marks the functions from which a site can be reached.
class Search {
public:
  explicit Search(const CheckSet &Checks) : Checks(Checks) {}

  /// Returns how many tests the body of \p F makes.
  unsigned add(const FunctionDecl &F);
  bool reachesSite(const FunctionDecl &F) const {
    return Marked.contains(F.getCanonicalDecl());
  }

private:
  unsigned read(const FunctionDecl &F);
  void link(const FunctionDecl &Caller, const FunctionDecl *Callee);
  void mark(const FunctionDecl &F);

  const CheckSet &Checks;
  llvm::DenseMap<const FunctionDecl *, SmallVector<const FunctionDecl *, 1>>
      Callers;
  llvm::DenseMap<const FunctionDecl *, unsigned> Tests;
  llvm::DenseSet<const FunctionDecl *> Marked;
  SmallVector<const FunctionDecl *> Unread;
};

} // namespace

void Search::mark(const FunctionDecl &F) {
  SmallVector<const FunctionDecl *> Work = {&F};
  while (!Work.empty())
    if (const FunctionDecl *Next = Work.pop_back_val();
        Marked.insert(Next).second)
      llvm::append_range(Work, Callers.lookup(Next));
}

void Search::link(const FunctionDecl &Caller, const FunctionDecl *Callee) {
  if (!Callee)
    return;
  if (reachesSite(*Callee))
    return mark(Caller);
  Callers[Callee->getCanonicalDecl()].push_back(&Caller);
  Unread.push_back(Callee->getCanonicalDecl());
}

unsigned Search::read(const FunctionDecl &F) {
  if (auto Known = Tests.find(&F); Known != Tests.end())
    return Known->second;
  const FunctionDecl *Definition = nullptr;
  unsigned Count = 0;
  if (isSite(*F.getMostRecentDecl())) {
    mark(F);
  } else if (F.hasBody(Definition)) {
    BodyIndex Body(*Definition);
    if (llvm::any_of(Body.nodes(),
                     [&](const Node &N) { return canFail(*N.S, Checks); }))
      mark(F);
    for (const Node &N : Body.nodes()) {
      if (Marked.contains(&F))
        break;
      Count += isTest(*N.S);
      const FunctionDecl *Callee = functionNamedBy(*N.S);
      link(F, Callee);
      // What is constructed will be destroyed.
      if (const auto *Made = dyn_cast_or_null<CXXConstructorDecl>(Callee))
        link(F, Made->getParent()->getDestructor());
    }
  }
  return Tests[&F] = Count;
}

unsigned Search::add(const FunctionDecl &F) {
  unsigned Count = read(*F.getCanonicalDecl());
  while (!Unread.empty())
    read(*Unread.pop_back_val());
  return Count;
}

llvm::DenseSet<const FunctionDecl *>
refute::findSuspects(ArrayRef<const FunctionDecl *> Candidates,
                     const CheckSet &Checks) {
  if (Checks.contains(Check::Overflow))
    return {llvm::from_range, Candidates};
  llvm::DenseSet<const FunctionDecl *> Suspects;
  Search Calls(Checks);
  for (const FunctionDecl *F : Candidates)
    if (Calls.add(*F) > 1 || Calls.reachesSite(*F))
      Suspects.insert(F);
  return Suspects;
}
