//===- Cells.h - State whose writers are all in view ------------*- C++ -*-===//

#ifndef REFUTE_STATE_CELLS_H
#define REFUTE_STATE_CELLS_H

#include "refute/Basic/Records.h"
#include "refute/Census/Program.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace refute {

/// A number or a pointer that keeps its value between calls, and that only the
/// module's own code can write: a part of a static variable, or a sealed field
/// in each object of a record.
struct Cell {
  /// One of the two is set.
  const llvm::GlobalVariable *Variable = nullptr;
  const llvm::MDNode *Record = nullptr;
  std::string Name;
  uint64_t Offset = 0;
  unsigned Bits = 0;
  bool IsSigned = false, IsPointer = false;
  /// Whether it is volatile or atomic, so that it may change at any moment.
  bool IsShared = false;
  /// The instructions that may read it, and that may write it.
  llvm::SmallSetVector<const llvm::Instruction *, 4> Loads = {}, Stores = {};
  /// Counts the module's cells from zero.
  unsigned Number = 0;
};

using FunctionSet = llvm::SmallSetVector<const llvm::Function *, 8>;

/// What the static \p C holds when the program starts, if that is a number or
/// null. Any other address counts as one.
std::optional<llvm::APInt> initialValue(Program &P, const Cell &C);

/// What a call or an instruction may do to a cell.
enum class Influence : uint8_t { None, Reads, Changes };

/// The cells of a module, found as they are asked for.
class CellIndex {
public:
  explicit CellIndex(Program &P) : P(P) {}

  Program &program() { return P; }

  llvm::ArrayRef<Cell *> of(const llvm::GlobalVariable &G);
  llvm::ArrayRef<Cell *> of(const llvm::MDNode &Of);
  /// The static cell of \p Bits at \p Offset in \p G, or null.
  const Cell *at(const llvm::GlobalVariable &G, uint64_t Offset, unsigned Bits);
  /// \p C and the cells that it may have to do with: all the static ones, or
  /// those of its record.
  std::vector<Cell *> familyOf(const Cell &C);

  const Record &describe(const llvm::MDNode &Of);
  /// The functions with the mark of a member of the record.
  llvm::ArrayRef<const llvm::Function *> membersOf(const llvm::MDNode &Of);
  /// Whether \p F is given the address of the variable that \p C is a part of.
  bool borrows(const llvm::Function &F, const Cell &C) const {
    return Borrowers.contains({&F, C.Variable});
  }
  /// Whether the module goes back by so much from a member to its struct, as
  /// `container_of` does.
  bool stepsBackBy(int64_t Bytes);
  /// Whether \p I may copy or zero a whole object of the record.
  bool copiesWhole(const llvm::Instruction &I, const llvm::MDNode &Of);

  /// What \p F and its callees in this module may do to \p C themselves.
  Influence influence(const llvm::Function &F, const Cell &C);
  /// What \p I, a call of \p Callee if that is not null, may do to any cell by
  /// letting other code run: unknown code, an exit handler or another thread.
  Influence callsOut(const llvm::Instruction &I, const llvm::Function *Callee);

private:
  struct RecordFacts {
    Record Facts;
    std::vector<Cell *> Cells;
    std::vector<const llvm::Function *> Members;
    bool HasWriters = false;
  };
  using Influences = llvm::DenseMap<const llvm::Function *, Influence>;

  Cell *add(Cell C);
  RecordFacts &factsOf(const llvm::MDNode &Of);
  void findMembers(const llvm::Module &M, const llvm::MDNode *Only);
  void findFields(const llvm::Module &M, const llvm::MDNode *Only);
  void findWriters(const llvm::MDNode &Of);
  void findCallsOut();
  Influence callsOutItself(const llvm::Instruction &I,
                           const llvm::Function *Callee);

  Program &P;
  std::deque<Cell> Cells;
  llvm::DenseMap<const llvm::GlobalVariable *, std::vector<Cell *>> Statics;
  llvm::DenseMap<const llvm::MDNode *, std::unique_ptr<RecordFacts>> Records;
  llvm::DenseMap<std::pair<const llvm::MDNode *, unsigned>, Cell *> Fields;
  llvm::DenseSet<
      std::pair<const llvm::Function *, const llvm::GlobalVariable *>>
      Borrowers;
  llvm::DenseMap<const Cell *, Influences> Reach;
  Influences CallingOut;
  std::vector<const llvm::Instruction *> Copies;
  llvm::DenseSet<int64_t> StepsBack;
  bool HasMembers = false, HasFields = false, HasCallsOut = false,
       HasStepsBack = false;
};

/// The functions that call \p F by name, as often as they do.
llvm::SmallVector<const llvm::Function *>
directCallers(const llvm::Function &F);

} // namespace refute

#endif
