//===- BodyIndex.h - Leads from instructions to the AST ---------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_BODYINDEX_H
#define REFUTE_LIB_CLANG_BODYINDEX_H

#include "Spans.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace clang {
class ArraySubscriptExpr;
class Decl;
class Stmt;
} // namespace clang

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace refute {

/// A statement or expression, and what holds it.
struct StmtNode {
  const clang::Stmt *S;
  const StmtNode *Parent;
  /// Orders the nodes with each after its operands, much as they are emitted.
  unsigned Rank = 0;
};

/// What \p Root evaluates, parents first. Lambdas' bodies and the operands of
/// `sizeof` are left out. Unlike Clang's visitors, this does not recurse.
void appendNodes(const clang::Stmt *Root, std::deque<StmtNode> &Nodes);

/// The nodes of one function, found by the debug locations of its instructions.
class BodyIndex {
public:
  /// \p Definition is a function, or a variable with its initialiser. \p
  /// Prologue is code that was put before it.
  explicit BodyIndex(const clang::Decl &Definition,
                     llvm::ArrayRef<const clang::Stmt *> Prologue = {});

  const clang::Decl &definition() const { return Definition; }
  const std::deque<StmtNode> &nodes() const { return Nodes; }

  /// The nodes that only the compiler evaluates.
  llvm::DenseSet<const StmtNode *> compileTimeNodes() const;

  /// The operator, subscript or call that \p I was made for, or null. \p Callee
  /// is the function that a call names, if it is known.
  const StmtNode *nodeFor(const llvm::Instruction &I,
                          const clang::Decl *Callee);

  /// The subscript whose element the load or store \p I uses, or null. A
  /// constant subscript of a global has no instruction of its own.
  const clang::ArraySubscriptExpr *elementOf(const llvm::Instruction &I);

  /// The outermost node at the location of \p I, or null.
  const StmtNode *nodeAt(const llvm::Instruction &I);

  /// Divisions, shifts or subscripts of one kind at one place.
  struct Group {
    llvm::SmallVector<const StmtNode *, 1> Nodes;
    /// How many more they are than their instructions.
    unsigned Missing = 0;
  };

  /// The groups of which some member has no instruction in \p F.
  std::vector<Group> operationsWithoutCode(const llvm::Function &F) const;

private:
  using Entry = std::pair<Place, const StmtNode *>;
  /// Tells an instruction from the others of its kind at its location.
  struct Ordinal {
    unsigned Index = 0, Count = 0;
  };

  llvm::ArrayRef<Entry> entriesAt(const llvm::Instruction &I);
  Ordinal ordinalOf(const llvm::Instruction &I);

  const clang::Decl &Definition;
  std::deque<StmtNode> Nodes;
  std::vector<Entry> Sorted;
  llvm::DenseMap<const llvm::Instruction *, Ordinal> Ordinals;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_BODYINDEX_H
