//===- Contracts.cpp - Preconditions on declarations ----------------------===//

#include "Contracts.h"
#include "BareCondition.h"
#include "BodyIndex.h"
#include "Synthesis.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace clang;
using namespace refute;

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

/// The condition of \p A, if it comes from `REFUTE_REQUIRES`.
static Expr *conditionOf(const DiagnoseIfAttr &A, const FunctionDecl &F) {
  if (A.isInherited() || A.getMessage() != "refute-require")
    return nullptr;
  const BinaryOperator *Disarmed = BareCondition(*A.getCond()).connective();
  if (!Disarmed || Disarmed->isInstantiationDependent())
    return nullptr;
  std::deque<Node> Nodes;
  appendNodes(Disarmed, Nodes);
  return llvm::all_of(Nodes,
                      [&](const Node &N) { return isEvaluable(*N.S, F); })
             ? Disarmed->getRHS()
             : nullptr;
}

/// Whether a second function can be given \p P, and leave it intact.
static bool canShare(const ParmVarDecl *P) {
  return !P->getType()->isIncompleteType() &&
         !(P->isDestroyedInCallee() && P->needsDestruction(P->getASTContext()));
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

FunctionDecl *refute::makeChecker(const FunctionDecl &F, unsigned Number) {
  ASTContext &Context = F.getASTContext();
  SmallVector<Stmt *> Asserts;
  for (const auto *A : F.specific_attrs<DiagnoseIfAttr>())
    if (Expr *Condition = conditionOf(*A, F))
      Asserts.push_back(makeAssert(Context, Condition, A->getLocation()));
  if (Asserts.empty() || !F.getType()->isFunctionProtoType() ||
      !llvm::all_of(F.parameters(), canShare))
    return nullptr;
  FunctionDecl *Checker =
      declareLike(F, "refute.requires." + std::to_string(Number));
  Checker->setBody(CompoundStmt::Create(Context, Asserts, {}, F.getLocation(),
                                        F.getLocation()));
  return Checker;
}

/// Calls \p Checker before \p Position with those of \p Values, the arguments
/// of \p Target, that are parameters. Null if they don't fit.
static llvm::CallInst *callChecker(llvm::Function &Checker,
                                   const llvm::Function &Target,
                                   SmallVector<llvm::Value *> Values,
                                   bool HiddenAfterThis,
                                   llvm::BasicBlock::iterator Position) {
  if (Values.size() < Target.arg_size())
    return nullptr;
  Values.truncate(Target.arg_size());
  for (const llvm::Argument &A : llvm::reverse(Target.args()))
    if (A.hasStructRetAttr() || (HiddenAfterThis && A.getArgNo() == 1))
      Values.erase(Values.begin() + A.getArgNo());
  if (!llvm::equal(Checker.getFunctionType()->params(),
                   llvm::map_range(Values, std::mem_fn(&llvm::Value::getType))))
    return nullptr;
  auto *Call = llvm::CallInst::Create(&Checker, Values, "", Position);
  Call->setAttributes(Checker.getAttributes());
  Call->setCallingConv(Checker.getCallingConv());
  return Call;
}

void refute::applyChecker(llvm::Function &Checker, llvm::Function &Target,
                          bool HiddenAfterThis) {
  Checker.setLinkage(llvm::GlobalValue::InternalLinkage);
  if (Target.empty() || Target.isInterposable())
    for (llvm::Use &U : Target.uses())
      if (auto *Call = dyn_cast<llvm::CallBase>(U.getUser());
          Call && Call->isCallee(&U))
        if (llvm::CallInst *Before = callChecker(
                Checker, Target, {Call->arg_begin(), Call->arg_end()},
                HiddenAfterThis, Call->getIterator()))
          Before->setDebugLoc(Call->getDebugLoc());
  if (Target.empty() || !Target.getSubprogram())
    return;
  llvm::CallInst *First = callChecker(
      Checker, Target,
      SmallVector<llvm::Value *>(llvm::make_pointer_range(Target.args())),
      HiddenAfterThis, Target.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  if (!First)
    return;
  First->setDebugLoc(
      llvm::DILocation::get(Target.getContext(), 0, 0, Target.getSubprogram()));
  llvm::InlineFunctionInfo Unused;
  llvm::InlineFunction(*First, Unused, /*MergeAttributes=*/false, nullptr,
                       /*InsertLifetime=*/false);
}
