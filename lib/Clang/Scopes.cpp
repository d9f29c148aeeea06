//===- Scopes.cpp - The names and scopes of local variables ---------------===//

#include "Scopes.h"
#include "BodyIndex.h"
#include "Generator.h"
#include "PlacedCode.h"
#include "refute/Basic/Host.h"
#include "refute/Basic/Limits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace clang;
using namespace refute;

using llvm::AllocaInst;
using llvm::Instruction;

/// Whether \p Call is likely to keep its argument \p U, as a function of this
/// file may if it takes a pointer.
static bool isLikelyKept(const llvm::CallBase &Call, const llvm::Use &U) {
  const llvm::Function *Callee = Call.getCalledFunction();
  return Callee && !Callee->isDeclaration() &&
         !Call.getParamDereferenceableBytes(U.getOperandNo()) &&
         !Call.paramHasAttr(U.getOperandNo(), llvm::Attribute::StructRet);
}

/// Whether a run could see \p Call return its argument \p U, or store it, as
/// `strtol` does through another.
static bool isPossiblyKept(const llvm::CallBase &Call, const llvm::Use &U) {
  const llvm::Function *Callee = Call.getCalledFunction();
  auto IsOutput = [&](const llvm::Use &Other) {
    return &Other != &U && Other->getType()->isPointerTy() &&
           !isa<llvm::ConstantData>(Other) && !isa<llvm::MemIntrinsic>(Call);
  };
  return !Callee || !Callee->isDeclaration() ||
         (Call.getType()->isPointerTy() && !Call.use_empty()) ||
         llvm::any_of(Call.args(), IsOutput);
}

/// Whether \p Address is stored, or given to a call that \p Keeps it.
static bool isKept(const Instruction &Address,
                   bool (*Keeps)(const llvm::CallBase &, const llvm::Use &)) {
  llvm::SmallSetVector<const llvm::Value *, 8> Addresses;
  Addresses.insert(&Address);
  for (unsigned I = 0; I != Addresses.size(); ++I) {
    for (const llvm::Use &U : Addresses[I]->uses()) {
      const auto *Call = dyn_cast<llvm::CallBase>(U.getUser());
      if ((isa<llvm::StoreInst>(U.getUser()) && U.getOperandNo() == 0) ||
          (Call && Call->isArgOperand(&U) && Keeps(*Call, U)))
        return true;
      if (isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst,
              llvm::PtrToIntInst>(U.getUser()))
        Addresses.insert(U.getUser());
    }
  }
  return false;
}

static Instruction *afterVariables(AllocaInst &Local) {
  return &*Local.getParent()->getFirstNonPHIOrDbgOrAlloca();
}

/// Puts the intrinsics that begin and end the life of \p Local at \p Places.
static void mark(AllocaInst &Local, const Crossings &Places, SourcePoint Last) {
  llvm::Function &F = *Local.getFunction();
  SmallVector<llvm::CallInst *> Marks;
  for (Instruction *Start : Places.Starts)
    Marks.push_back(llvm::IRBuilder<>(Start).CreateLifetimeStart(&Local));
  for (Instruction *End : Places.Ends) {
    llvm::IRBuilder<> Builder(End);
    Builder.SetCurrentDebugLocation(llvm::DILocation::get(
        F.getContext(), Last.Line, Last.Column, F.getSubprogram()));
    Marks.push_back(Builder.CreateLifetimeEnd(&Local));
  }
  if (!Places.IsExact)
    for (llvm::CallInst *Mark : Marks)
      Mark->addFnAttr(llvm::Attribute::get(F.getContext(), InexactAttribute));
  // An address past its start keeps it in memory, and the marks with it.
  if (!Places.Ends.empty()) {
    llvm::IRBuilder<> Builder(afterVariables(Local));
    Builder.CreateConstGEP1_32(Builder.getInt8Ty(), &Local, 1);
  }
}

namespace {

/// What a variable's scope is marked for.
struct Needs {
  /// A witness may rest on its start, and on its ends.
  bool Start = false, Ends = false;
  /// A proof must know of all its ends.
  bool AllEnds = false;
};

} // namespace

/// \p MarksLeft bounds the inexact marks, which grow with the square of the
/// number of destructors.
static void markScope(AllocaInst &Local, const Stretch &Scope,
                      const PlacedCode &Code, Needs Wanted,
                      int64_t &MarksLeft) {
  Crossings Exact = Code.findCrossings(Scope, /*ByAnyWay=*/false);
  if (!Exact.IsExact || !Wanted.Start)
    Exact.Starts.clear();
  if (!Exact.IsExact || !Wanted.Ends)
    Exact.Ends.clear();
  mark(Local, Exact, Scope.End.Point);
  if (!Wanted.AllEnds)
    return;
  Crossings Rest;
  if (MarksLeft > 0) {
    Rest = Code.findCrossings(Scope, /*ByAnyWay=*/true);
    llvm::erase_if(Rest.Starts, [&](Instruction *I) {
      return llvm::is_contained(Exact.Starts, I);
    });
    llvm::SmallPtrSet<Instruction *, 8> Ended(llvm::from_range, Exact.Ends);
    llvm::erase_if(Rest.Ends,
                   [&](Instruction *I) { return Ended.contains(I); });
    MarksLeft -= std::ssize(Rest.Starts) + std::ssize(Rest.Ends);
  } else {
    // It may have ended as soon as it exists.
    Rest.Ends = Exact.Starts;
    Rest.Ends.push_back(afterVariables(Local));
  }
  Rest.IsExact = false;
  mark(Local, Rest, Scope.End.Point);
}

/// The block of each variable that \p Body declares in an inner one.
static llvm::DenseMap<const Decl *, const Stmt *>
findScopes(const BodyIndex &Body) {
  llvm::DenseMap<const Decl *, const Stmt *> Scopes;
  for (const StmtNode &N : Body.nodes()) {
    const auto *Statement = dyn_cast<DeclStmt>(N.S);
    const StmtNode *Block = Statement ? N.Parent : nullptr;
    while (Block && isa<SwitchCase, LabelStmt>(Block->S))
      Block = Block->Parent;
    if (Block && Block->Parent &&
        isa<CompoundStmt, ForStmt, CXXForRangeStmt, IfStmt, SwitchStmt,
            WhileStmt>(Block->S))
      for (const Decl *D : Statement->decls())
        Scopes[D] = Block->S;
  }
  return Scopes;
}

/// Whether \p Address, or that of a part of its object, is stored.
static bool isStored(const Instruction &Address) {
  return isKept(
      Address, [](const llvm::CallBase &, const llvm::Use &) { return false; });
}

/// The call to which the temporary \p Local is given, and whose result is
/// stored, as that of `std::max` may be. Null if there is none, or if a
/// reference may extend the life of the temporary.
static const llvm::CallBase *findBorrower(const AllocaInst &Local) {
  for (const llvm::User *U : Local.users())
    if (const auto *Call = dyn_cast<llvm::CallBase>(U);
        Call && Call->getType()->isPointerTy() && isStored(*Call))
      return isStored(Local) ? nullptr : Call;
  return nullptr;
}

/// Whether \p Inner stands as a statement in \p Outer, unlike a condition.
static bool isStatementIn(const Stmt *Inner, const Stmt *Outer) {
  return llvm::TypeSwitch<const Stmt *, bool>(Outer)
      .Case<CompoundStmt, LabelStmt, AttributedStmt>([](auto) { return true; })
      .Case([&](const SwitchCase *S) { return Inner == S->getSubStmt(); })
      .Case([&](const IfStmt *S) {
        return Inner == S->getThen() || Inner == S->getElse();
      })
      .Case<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(
          [&](auto *S) { return Inner == S->getBody(); })
      .Default(false);
}

/// The whole expression or declaration that \p Call is a part of, or null.
static const StmtNode *fullExpressionOf(BodyIndex &Body,
                                        const llvm::CallBase &Call) {
  const StmtNode *N = Body.nodeAt(Call);
  while (N && N->Parent && isa<Expr, DeclStmt>(N->Parent->S))
    N = N->Parent;
  return N && N->Parent ? N : nullptr;
}

static void markVariablesOf(llvm::Function &F, const FunctionDecl *Written,
                            bool IsForProofs) {
  llvm::LLVMContext &Context = F.getContext();
  unsigned DeclKind = Context.getMDKindID("clang.decl.ptr");
  SmallVector<std::tuple<AllocaInst *, const VarDecl *, Needs>> Kept;
  SmallVector<std::pair<AllocaInst *, const llvm::CallBase *>> Borrowed;
  for (Instruction &I : F.getEntryBlock()) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    const llvm::MDNode *Mark = Local ? Local->getMetadata(DeclKind) : nullptr;
    if (!Mark) {
      if (const llvm::CallBase *Call =
              Local && Written &&
                      Written->getASTContext().getLangOpts().CPlusPlus
                  ? findBorrower(*Local)
                  : nullptr)
        Borrowed.emplace_back(Local, Call);
      continue;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto *Variable = dyn_cast<VarDecl>(reinterpret_cast<const Decl *>(
        llvm::mdconst::extract<llvm::ConstantInt>(Mark->getOperand(0))
            ->getZExtValue()));
    Local->setMetadata(DeclKind, nullptr);
    if (!Written || !Variable)
      continue;
    bool IsInMemory = !llvm::isAllocaPromotable(Local);
    Needs Wanted = {.AllEnds = IsForProofs && IsInMemory &&
                               isKept(*Local, isPossiblyKept)};
    // A structured binding or an anonymous union has no name for a warning.
    if (!Variable->getIdentifier() && Wanted.AllEnds &&
        !isa<ParmVarDecl>(Variable))
      Kept.emplace_back(Local, Variable, Wanted);
    if (!Variable->getIdentifier() || Variable->isImplicit())
      continue;
    if (!IsInMemory && (Variable->hasInit() || isa<ParmVarDecl>(Variable)))
      continue;
    Local->setMetadata(
        VariableMetadata,
        llvm::MDNode::get(Context,
                          llvm::MDString::get(Context, Variable->getName())));
    SourcePoint At = Place(Written->getASTContext().getSourceManager(),
                           Variable->getBeginLoc())
                         .Point;
    Local->setDebugLoc(
        llvm::DILocation::get(Context, At.Line, At.Column, F.getSubprogram()));
    // One that is declared after the first branch may be in a loop, and then
    // loses its value each time round.
    bool MayBeRenewed =
        !Variable->hasInit() &&
        Place(F.getEntryBlock().back().getDebugLoc().get()).Point < At;
    Wanted.Ends = IsInMemory && isKept(*Local, isLikelyKept);
    Wanted.Start = MayBeRenewed || Wanted.Ends;
    if (!isa<ParmVarDecl>(Variable) && (Wanted.Start || Wanted.AllEnds))
      Kept.emplace_back(Local, Variable, Wanted);
  }
  // The variables of the outermost block live as long as the call.
  if (const auto *Outermost =
          Kept.empty() ? nullptr : dyn_cast<CompoundStmt>(Written->getBody())) {
    llvm::SmallPtrSet<const Decl *, 16> Lasting;
    for (const Stmt *S : Outermost->body())
      if (const auto *Statement = dyn_cast<DeclStmt>(S))
        Lasting.insert_range(Statement->decls());
    llvm::erase_if(Kept, [&](const auto &Entry) {
      return Lasting.contains(std::get<const VarDecl *>(Entry));
    });
  }
  if (Kept.empty() && Borrowed.empty())
    return;
  const SourceManager &SM = Written->getASTContext().getSourceManager();
  std::optional<PlacedCode> Code;
  int64_t MarksLeft = limit::ScopeMarks;
  auto Mark = [&](AllocaInst &Local, const Stmt *Scope, Needs Wanted) {
    if (!Scope || !Scope->getBeginLoc().isFileID() ||
        !Scope->getEndLoc().isFileID())
      return;
    if (!Code)
      Code.emplace(F, Stretch(SM, Written->getBody()->getSourceRange()));
    markScope(Local, {SM, Scope->getSourceRange()}, *Code, Wanted, MarksLeft);
  };
  BodyIndex Body(*Written);
  auto Scopes = findScopes(Body);
  for (auto [Local, Variable, Wanted] : Kept)
    Mark(*Local, Scopes.lookup(Variable), Wanted);
  for (auto [Local, Call] : Borrowed) {
    const StmtNode *Whole = fullExpressionOf(Body, *Call);
    // In the head of a statement, the end is too vague for a witness.
    bool IsExact = Whole && isStatementIn(Whole->S, Whole->Parent->S);
    if (IsExact || (Whole && IsForProofs))
      Mark(*Local, Whole->S,
           {.Start = IsExact, .Ends = IsExact, .AllEnds = IsForProofs});
  }
}

void refute::markVariables(const Generator &Lowered, Host &Facts,
                           bool IsForProofs) {
  llvm::Module &M = Lowered.module();
  // These are addresses of this process, which must not reach a store.
  if (llvm::NamedMDNode *Globals = M.getNamedMetadata("clang.global.decl.ptrs"))
    Globals->eraseFromParent();
  for (llvm::Function &F : M) {
    if (F.isDeclaration())
      continue;
    const auto *Written =
        F.getSubprogram() && Facts.role(F) != FunctionRole::Library
            ? dyn_cast_or_null<FunctionDecl>(Lowered.declOf(F))
            : nullptr;
    markVariablesOf(F, Written && Written->hasBody() ? Written : nullptr,
                    IsForProofs);
  }
}
