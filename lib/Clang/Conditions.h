//===- Conditions.h - The tests that the user wrote -------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_CONDITIONS_H
#define REFUTE_LIB_CLANG_CONDITIONS_H

#include "Asserts.h"
#include "BareCondition.h"
#include "BranchOperands.h"
#include <map>

namespace clang {
class CaseStmt;
class SwitchStmt;
} // namespace clang

namespace llvm {
class SwitchInst;
} // namespace llvm

namespace refute {

/// Pairs the branches of one function with the conditions in its source. A
/// branch that can't be paired beyond doubt has no condition.
class ConditionTable {
public:
  ConditionTable(const llvm::Function &F, const BodyIndex &Body,
                 llvm::ArrayRef<Guard> Asserts, const BranchOperands &Operands);

  /// As `Host::condition`.
  std::optional<ConditionFacts> condition(const llvm::Instruction &Terminator,
                                          unsigned Successor);

private:
  /// A whole condition, and the statement or assert that tests it.
  struct Statement {
    const clang::Stmt *S;
    const clang::Expr *Condition;
    clang::SourceLocation Keyword;
    bool InAssert = false;
    std::optional<bool> IsPlain = std::nullopt;
    /// For a `switch`: its labels by value, filled on demand.
    std::map<llvm::APSInt, const clang::CaseStmt *> Cases = {};
  };

  /// A whole condition, or an operand of a `&&` or `||` in it.
  struct Test {
    const clang::Expr *Written;
    BareCondition Says;
    Statement *In;
    Test *Parent = nullptr;
    /// What runs next if the core is false, and if it is true; may be null.
    std::array<const clang::Stmt *, 2> Arms = {};
    unsigned Branches = 0;
  };

  struct Match {
    Test *Tested = nullptr;
    bool Inverted = false;
  };

  void addStatement(const clang::Stmt &S);
  void addTests(Statement In, const clang::Stmt *Then, const clang::Stmt *Else);
  void addPlace(clang::SourceLocation Loc, Test &T);
  Test *testAt(const llvm::DILocation *Location) const;
  Match match(llvm::ArrayRef<BranchOperands::Step> Steps) const;
  bool isWholeArm(const clang::Stmt *Arm) const;
  bool isPlain(Statement &In);
  ConditionFacts factsOf(const Statement &In, const clang::Expr &Shown) const;
  std::optional<ConditionFacts> caseCondition(const llvm::SwitchInst &Switch,
                                              unsigned Successor,
                                              Statement &In);

  const clang::ASTContext &Context;
  const clang::SourceManager &SM;
  /// In an instantiation, the first place that a template argument can affect.
  std::optional<clang::SourceLocation> Dependent;
  llvm::DenseSet<const clang::Stmt *> JumpedInto;
  std::deque<Statement> Statements;
  std::deque<Test> Tests;
  /// Null where two tests have one place.
  std::map<Place, Test *> Places;
  llvm::DenseMap<const llvm::Instruction *, Match> Matches;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_CONDITIONS_H
