//===- Skipped.cpp - Functions that the engine does not see ---------------===//

#include "Skipped.h"
#include "BodyIndex.h"
#include "Contracts/Contracts.h"
#include "Generator.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Clang/Lowering.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Function.h"

using namespace clang;
using namespace refute;

/// The first part of \p F that runs outside the function's own body, or null.
static const Stmt *outlinedPart(const FunctionDecl &F) {
  BodyIndex Body(F);
  for (const StmtNode &N : Body.nodes())
    if (isa<CapturedStmt, BlockExpr, CoroutineBodyStmt, SEHTryStmt>(N.S))
      return N.S;
  return nullptr;
}

/// Why \p F, which is no template, is not fully in the module; empty if it is.
static std::string whySkipped(const FunctionDecl &F, const Generator &Lowered) {
  if (F.isImmediateFunction())
    return refute::diag::OnlyAtCompileTime;
  if (StringRef Error = Lowered.errorIn(F); !Error.empty())
    return message(refute::diag::LoweringFailed, Error);
  const llvm::Function *Symbol = Lowered.symbolOf(F);
  // An empty destructor is replaced by that of its base.
  if (!Symbol || Symbol->empty())
    return isa<CXXDestructorDecl>(F) && F.hasTrivialBody()
               ? ""
               : refute::diag::NotLowered;
  const Stmt *Part = outlinedPart(F);
  if (!Part)
    return Lowered.contracts().objectionTo(F);
  if (isa<CoroutineBodyStmt>(Part))
    return refute::diag::IsCoroutine;
  return message(refute::diag::OutlinedRegion,
                 spanOf(F.getASTContext(), Part->getBeginLoc()).Caret.Line);
}

std::vector<ConstructVerdict> refute::listSkipped(const Definitions &Unit,
                                                  const Generator &Lowered) {
  llvm::SetVector<const FunctionDecl *> Unused = Unit.uninstantiated();
  llvm::DenseSet<const FunctionDecl *> Listed;
  std::vector<ConstructVerdict> Skipped;
  for (const FunctionDecl *F : Unit.Functions) {
    if ((F->isTemplated() && !Unused.contains(F)) || !Listed.insert(F).second)
      continue;
    std::string Reason = F->isTemplated() ? refute::diag::NotInstantiated
                                          : whySkipped(*F, Lowered);
    if (Reason.empty())
      continue;
    ConstructVerdict &Entry = Skipped.emplace_back();
    Entry.Function = displayName(*F);
    Entry.Span = nameSpan(*F);
    Entry.Reason = std::move(Reason);
  }
  return Skipped;
}

void refute::addSkipped(ModuleVerdict &Result,
                        ArrayRef<ConstructVerdict> Skipped) {
  if (Skipped.empty())
    return;
  std::vector<ConstructVerdict> &All = Result.Functions;
  auto Key = [](const ConstructVerdict &V) {
    return std::tuple(V.Span.File, V.Span.Caret, V.Function);
  };
  std::map<decltype(Key(All.front())), size_t> Positions;
  for (auto [Index, V] : llvm::enumerate(All))
    Positions.try_emplace(Key(V), Index);
  for (const ConstructVerdict &Entry : Skipped) {
    auto Found = Positions.find(Key(Entry));
    if (Found == Positions.end()) {
      All.push_back(Entry);
    } else if (ConstructVerdict &V = All[Found->second];
               V.Result != Verdict::Refuted) {
      V.overrule(Verdict::Undecided, Entry.Reason);
    }
  }
  // Files stay in the order of their first functions.
  llvm::StringMap<size_t> Files;
  for (const ConstructVerdict &V : All)
    Files.try_emplace(V.Span.File, Files.size());
  auto Order = [&](const ConstructVerdict &V) {
    return std::tuple(Files.lookup(V.Span.File), V.Span.Caret,
                      StringRef(V.Function));
  };
  llvm::sort(All,
             [&](const auto &A, const auto &B) { return Order(A) < Order(B); });
}
