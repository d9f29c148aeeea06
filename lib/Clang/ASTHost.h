//===- ASTHost.h - Answers the engine from Clang's AST ----------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_ASTHOST_H
#define REFUTE_LIB_CLANG_ASTHOST_H

#include "Conditions.h"
#include "Generator.h"
#include "Signatures.h"
#include "Suppression.h"
#include "refute/Basic/Options.h"
#include "llvm/ADT/DenseSet.h"

namespace refute {

/// The source facts of a module that the private generator made. Nothing is
/// looked up in the AST until it is asked for.
class ASTHost final : public Host {
public:
  /// No pass may have run on the module yet.
  ASTHost(clang::CompilerInstance &CI, const Generator &Lowered,
          const Definitions &Unit, const Options &Opts);

  FunctionRole role(const llvm::Function &F) override;
  const SourceFunction &function(const llvm::Function &F) override;
  SourceVariable variable(const llvm::GlobalVariable &G) override;
  SiteFacts site(const llvm::Instruction &I, Check C) override;
  bool isAssert(const llvm::CallBase &Call, bool Aborts) override;
  AssertFacts assertion(const llvm::CallBase &Handler) override;
  std::optional<ConditionFacts> condition(const llvm::Instruction &Terminator,
                                          unsigned Successor) override;
  SourceVariable argumentTarget(const llvm::CallBase &Call,
                                unsigned ArgNo) override;
  std::vector<ConstantSite> constantSites(const llvm::Function &F) override;
  AssertPlace assertPlace(const llvm::Function &F) override;
  std::optional<BuildFacts> build() override;

private:
  struct FunctionFacts {
    /// A function, or the variable that the function initialises; may be null.
    const clang::NamedDecl *Declaration = nullptr;
    FunctionRole Role = FunctionRole::Library;
    std::unique_ptr<SourceFunction> Source;
    std::unique_ptr<BodyIndex> Body;
    std::unique_ptr<ConditionTable> Conditions;
  };

  FunctionFacts &factsOf(const llvm::Function &F);
  const clang::VarDecl *initialisedBy(const llvm::Function &F);
  /// Null if \p F has no source.
  BodyIndex *bodyOf(const llvm::Function &F);
  /// The node that \p I was made for, or else one at the same place, or null.
  const StmtNode *nodeOf(const llvm::Instruction &I, bool *IsExact = nullptr);
  bool callsHandler(const llvm::CallBase &Call);
  ConditionTable *conditionsOf(const llvm::Function &F);

  clang::CompilerInstance &CI;
  const Generator &Lowered;
  const Definitions &Unit;
  const Options &Opts;
  const clang::ASTContext &Context;
  /// Whether macros can't be told from what the user wrote.
  bool Preprocessed;
  TypeTable Types;
  Suppressions Suppressed;
  BranchOperands Operands;
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<FunctionFacts>>
      Functions;
  /// The user's global variables, by the place where each one ends.
  std::map<std::pair<llvm::StringRef, SourcePoint>, const clang::VarDecl *>
      Variables;
  /// The calls for which `isAssert` held.
  llvm::DenseSet<const llvm::CallBase *> Handlers;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_ASTHOST_H
