//===- Scopes.cpp - The names and scopes of local variables ---------------===//

#include "Scopes.h"
#include "BodyIndex.h"
#include "Generator.h"
#include "Spans.h"
#include "refute/Basic/Host.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"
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

  bool contains(SourcePoint Point) const {
    return Begin.Point <= Point && Point <= End.Point;
  }
  bool contains(const Place &Where) const {
    return contains(Where.Point) && Where.File == Begin.File;
  }

  Place Begin, End;
};

} // namespace

namespace {

/// The code of a function's own body, with its places. That leaves out default
/// arguments, for example.
class PlacedCode {
public:
  PlacedCode(llvm::Function &F, const Stretch &Body);

  /// Finds where control enters and leaves \p Scope. Code that only an
  /// exception leads to does neither. Fails if some way in has no one place.
  bool findCrossings(const Stretch &Scope,
                     SmallVectorImpl<Instruction *> &Starts,
                     SmallVectorImpl<Instruction *> &Ends) const;

private:
  struct Block {
    unsigned Number;
    /// Where its parts of `Code` and `Predecessors` end.
    unsigned CodeEnd, PredecessorsEnd;
    /// The least and the greatest of its places.
    SourcePoint Least, Most;
  };

  StringRef File;
  unsigned Numbers;
  /// In reverse post-order.
  std::vector<Block> Blocks;
  std::vector<std::pair<SourcePoint, Instruction *>> Code;
  std::vector<unsigned> Predecessors;
};

} // namespace

PlacedCode::PlacedCode(llvm::Function &F, const Stretch &Body)
    : File(Body.Begin.File), Numbers(F.getMaxBlockNumber()) {
  for (BasicBlock *B : llvm::ReversePostOrderTraversal<llvm::Function *>(&F)) {
    if (!B->isEHPad())
      for (const BasicBlock *From : llvm::predecessors(B))
        Predecessors.push_back(From->getNumber());
    SourcePoint Least = Body.End.Point, Most = Body.Begin.Point;
    for (Instruction &I : *B) {
      Place Where(I.getDebugLoc().get());
      if (isa<llvm::PHINode, AllocaInst>(I) || !Body.contains(Where))
        continue;
      Code.emplace_back(Where.Point, &I);
      Least = std::min(Least, Where.Point);
      Most = std::max(Most, Where.Point);
    }
    Blocks.push_back({B->getNumber(), unsigned(Code.size()),
                      unsigned(Predecessors.size()), Least, Most});
  }
}

bool PlacedCode::findCrossings(const Stretch &Scope,
                               SmallVectorImpl<Instruction *> &Starts,
                               SmallVectorImpl<Instruction *> &Ends) const {
  enum Side : uint8_t { Inside = 1, Outside = 2 };
  if (Scope.Begin.File != File)
    return false;
  // Where control may be when it leaves each block.
  SmallVector<uint8_t> Sides(Numbers);
  unsigned Next = 0, NextPredecessor = 0;
  for (const Block &B : Blocks) {
    unsigned Before = &B == &Blocks.front() ? Outside : 0;
    while (NextPredecessor != B.PredecessorsEnd)
      Before |= Sides[Predecessors[NextPredecessor++]];
    if (!Before || (Before == Outside &&
                    (B.Most < Scope.Begin.Point || Scope.End.Point < B.Least)))
      Next = B.CodeEnd;
    for (; Next != B.CodeEnd; ++Next) {
      auto [Point, I] = Code[Next];
      Side Now = Scope.contains(Point) ? Inside : Outside;
      if (Now == Inside && Before == (Inside | Outside))
        return false;
      if (Before != Now)
        (Now == Inside ? Starts : Ends).push_back(I);
      Before = Now;
    }
    Sides[B.Number] = Before;
  }
  return true;
}

/// Puts the intrinsics where control enters and leaves \p Scope.
static void markScope(AllocaInst &Local, const Stretch &Scope,
                      const PlacedCode &Code, bool MarksEnds) {
  llvm::Function &F = *Local.getFunction();
  SmallVector<Instruction *> Starts, Ends;
  // With more than one way in, one may be no real entry.
  if (!Code.findCrossings(Scope, Starts, Ends) || Starts.size() != 1)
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
  for (const StmtNode &N : Body.nodes())
    if (const auto *Statement = dyn_cast<DeclStmt>(N.S);
        Statement && N.Parent && N.Parent->Parent &&
        isa<CompoundStmt, ForStmt, CXXForRangeStmt, IfStmt, SwitchStmt,
            WhileStmt>(N.Parent->S))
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
  const StmtNode *N = Body.nodeAt(Call);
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
  // The variables of the outermost block live as long as the call.
  if (const auto *Outermost =
          Kept.empty() ? nullptr : dyn_cast<CompoundStmt>(Written->getBody())) {
    llvm::SmallPtrSet<const Decl *, 16> Lasting;
    for (const Stmt *S : Outermost->body())
      if (const auto *Statement = dyn_cast<DeclStmt>(S))
        Lasting.insert_range(Statement->decls());
    llvm::erase_if(Kept, [&](const auto &Entry) {
      return Lasting.contains(Entry.second);
    });
  }
  if (Kept.empty() && Borrowed.empty())
    return;
  const SourceManager &SM = Written->getASTContext().getSourceManager();
  std::optional<PlacedCode> Code;
  auto Mark = [&](AllocaInst &Local, const Stmt *Scope, bool MarksEnds) {
    if (!Scope || !Scope->getBeginLoc().isFileID() ||
        !Scope->getEndLoc().isFileID())
      return;
    if (!Code)
      Code.emplace(F, Stretch(SM, Written->getBody()->getSourceRange()));
    markScope(Local, {SM, Scope->getSourceRange()}, *Code, MarksEnds);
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
