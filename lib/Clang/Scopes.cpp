//===- Scopes.cpp - The names and scopes of local variables ---------------===//

#include "Scopes.h"
#include "BodyIndex.h"
#include "Generator.h"
#include "Spans.h"
#include "refute/Basic/Host.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace clang;
using namespace refute;

using llvm::AllocaInst;
using llvm::BasicBlock;
using llvm::Instruction;

/// Whether the address of \p Local is stored, or given as a pointer to a
/// function of this file, which may store it.
static bool mayBeKept(const AllocaInst &Local) {
  llvm::SmallSetVector<const llvm::Value *, 8> Addresses;
  Addresses.insert(&Local);
  for (unsigned I = 0; I != Addresses.size(); ++I) {
    for (const llvm::Use &U : Addresses[I]->uses()) {
      const auto *Call = dyn_cast<llvm::CallBase>(U.getUser());
      const llvm::Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if ((isa<llvm::StoreInst>(U.getUser()) && U.getOperandNo() == 0) ||
          (Callee && !Callee->isDeclaration() && Call->isArgOperand(&U) &&
           !Call->getParamDereferenceableBytes(U.getOperandNo()) &&
           !Call->paramHasAttr(U.getOperandNo(), llvm::Attribute::StructRet)))
        return true;
      if (isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst>(
              U.getUser()))
        Addresses.insert(U.getUser());
    }
  }
  return false;
}

namespace {

/// A stretch of source, as debug locations give it.
struct Stretch {
  Stretch(const SourceManager &SM, SourceRange Range)
      : Begin(SM, SM.getExpansionLoc(Range.getBegin())),
        End(SM, SM.getExpansionRange(Range.getEnd()).getEnd()) {}

  bool contains(const Place &Where) const {
    return Where.File == Begin.File && Begin.Point <= Where.Point &&
           Where.Point <= End.Point;
  }

  Place Begin, End;
};

} // namespace

/// Puts the intrinsics where control enters and leaves \p Scope. Code from
/// outside \p Body, such as a default argument, and code that only an exception
/// leads to, does neither.
static void markScope(AllocaInst &Local, const Stretch &Scope,
                      const Stretch &Body, bool MarksEnds) {
  enum Side : uint8_t { Inside = 1, Outside = 2 };
  llvm::Function &F = *Local.getFunction();
  // Where control may be when it leaves each block.
  llvm::DenseMap<const BasicBlock *, unsigned> Sides;
  SmallVector<Instruction *> Starts, Ends;
  for (BasicBlock *Block :
       llvm::ReversePostOrderTraversal<llvm::Function *>(&F)) {
    unsigned Before = Block->isEntryBlock() ? Outside : 0;
    for (const BasicBlock *From : llvm::predecessors(Block))
      Before |= Block->isEHPad() ? 0 : Sides.lookup(From);
    for (Instruction &I : *Block) {
      Place Where(I.getDebugLoc().get());
      if (!Before || isa<llvm::PHINode, AllocaInst>(I) || !Body.contains(Where))
        continue;
      Side Now = Scope.contains(Where) ? Inside : Outside;
      if (Now == Inside && Before == (Inside | Outside))
        return;
      if (Before != Now)
        (Now == Inside ? Starts : Ends).push_back(&I);
      Before = Now;
    }
    Sides[Block] = Before;
  }
  // With more than one way in, one may be no real entry.
  if (Starts.size() != 1)
    return;
  llvm::IRBuilder<>(Starts.front()).CreateLifetimeStart(&Local);
  if (!MarksEnds)
    return;
  // An address past its start keeps it in memory, and the marks with it.
  llvm::IRBuilder<> AtStart(Starts.front());
  AtStart.CreateConstGEP1_32(AtStart.getInt8Ty(), &Local, 1);
  for (Instruction *End : Ends) {
    llvm::IRBuilder<> Builder(End);
    Builder.SetCurrentDebugLocation(
        llvm::DILocation::get(F.getContext(), Scope.End.Point.Line,
                              Scope.End.Point.Column, F.getSubprogram()));
    Builder.CreateLifetimeEnd(&Local);
  }
}

/// The block of each variable that \p Body declares in an inner one.
static llvm::DenseMap<const Decl *, const Stmt *>
findScopes(const BodyIndex &Body) {
  llvm::DenseMap<const Decl *, const Stmt *> Scopes;
  for (const Node &N : Body.nodes())
    if (const auto *Statement = dyn_cast<DeclStmt>(N.S);
        Statement && N.Parent && N.Parent->Parent &&
        isa<CompoundStmt, ForStmt>(N.Parent->S))
      for (const Decl *D : Statement->decls())
        Scopes[D] = N.Parent->S;
  return Scopes;
}

/// The call to which the temporary \p Local is given, and whose result is kept
/// in a variable, as that of `std::max` may be. Null if there is none, or if a
/// reference may extend the life of the temporary.
static const llvm::CallBase *findBorrower(const AllocaInst &Local) {
  const llvm::CallBase *Borrower = nullptr;
  for (const llvm::User *U : Local.users()) {
    const auto *Store = dyn_cast<llvm::StoreInst>(U);
    if (Store && Store->getValueOperand() == &Local)
      return nullptr;
    const auto *Call = dyn_cast<llvm::CallBase>(U);
    if (Call && Call->getType()->isPointerTy() && Call->hasOneUse() &&
        isa<llvm::StoreInst>(Call->user_back()) &&
        isa<AllocaInst>(Call->user_back()->getOperand(1)))
      Borrower = Call;
  }
  return Borrower &&
                 llvm::none_of(
                     Local.users(),
                     [](const llvm::User *Part) {
                       return isa<llvm::GetElementPtrInst>(Part) &&
                              llvm::any_of(
                                  Part->uses(), [](const llvm::Use &U) {
                                    return isa<llvm::StoreInst>(U.getUser()) &&
                                           U.getOperandNo() == 0;
                                  });
                     })
             ? Borrower
             : nullptr;
}

/// The expression or declaration in a block that \p Call is a part of, or null.
static const Stmt *statementOf(BodyIndex &Body, const llvm::CallBase &Call) {
  const Node *N = Body.nodeAt(Call);
  while (N && N->Parent && isa<Expr, DeclStmt>(N->Parent->S))
    N = N->Parent;
  return N && N->Parent && isa<CompoundStmt>(N->Parent->S) ? N->S : nullptr;
}

static void markVariablesOf(llvm::Function &F, const FunctionDecl *Written) {
  llvm::LLVMContext &Context = F.getContext();
  unsigned DeclKind = Context.getMDKindID("clang.decl.ptr");
  SmallVector<std::pair<AllocaInst *, const VarDecl *>> Kept;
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
    if (!Written || !Variable || !Variable->getIdentifier() ||
        Variable->isImplicit())
      continue;
    bool IsInMemory = !llvm::isAllocaPromotable(Local);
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
    if (!isa<ParmVarDecl>(Variable) &&
        (MayBeRenewed || (IsInMemory && mayBeKept(*Local))))
      Kept.emplace_back(Local, Variable);
  }
  if (Kept.empty() && Borrowed.empty())
    return;
  const SourceManager &SM = Written->getASTContext().getSourceManager();
  auto Mark = [&](AllocaInst &Local, const Stmt *Scope, bool MarksEnds) {
    if (Scope && Scope->getBeginLoc().isFileID() &&
        Scope->getEndLoc().isFileID())
      markScope(Local, {SM, Scope->getSourceRange()},
                {SM, Written->getBody()->getSourceRange()}, MarksEnds);
  };
  BodyIndex Body(*Written);
  auto Scopes = findScopes(Body);
  for (auto [Local, Variable] : Kept)
    Mark(*Local, Scopes.lookup(Variable), mayBeKept(*Local));
  for (auto [Local, Call] : Borrowed)
    Mark(*Local, statementOf(Body, *Call), /*MarksEnds=*/true);
}

void refute::markVariables(const Generator &Lowered, Host &Facts) {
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
    markVariablesOf(F, Written && Written->hasBody() ? Written : nullptr);
  }
}
