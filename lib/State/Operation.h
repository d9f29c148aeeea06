//===- Operation.h - What one call does to the state ------------*- C++ -*-===//

#ifndef REFUTE_LIB_STATE_OPERATION_H
#define REFUTE_LIB_STATE_OPERATION_H

#include "refute/Policy/WitnessWorld.h"
#include "refute/State/Cells.h"
#include "refute/Summary/FunctionSummary.h"
#include <map>

namespace refute {

/// One number of the state that a sequence of calls builds up.
struct Slot {
  enum KindType : uint8_t {
    Number,
    /// An address, and the size of the object that it is in.
    Pointer,
    Extent,
    /// How a number has got its value: one of the following.
    History
  };
  enum HistoryType : uint8_t { Untouched, Constant, Computed };

  /// Null for a part of the object.
  const llvm::GlobalVariable *Variable;
  uint64_t Offset;
  /// Of what memory holds.
  unsigned Bits;
  KindType Kind;
  const ContainerField *Field = nullptr;

  bool IsAddress = Kind == Pointer;

  Slot as(KindType Other) const {
    return {Variable, Offset, Bits, Other, Field, IsAddress};
  }
  /// The slot that holds the value which this one tells about.
  Slot value() const { return as(IsAddress ? Pointer : Number); }
  bool operator==(const Slot &Other) const {
    return std::tie(Variable, Offset, Bits, Kind) ==
           std::tie(Other.Variable, Other.Offset, Other.Bits, Other.Kind);
  }
};

/// Gives objects addresses that are the same in each operation. The upper half
/// of one numbers the object.
class AddressBook {
public:
  /// Null stands for the object of the sequence.
  uint64_t addressOf(const llvm::Value *Object, unsigned Width) {
    // The first numbers are those of the world of witnesses.
    constexpr uint64_t First = 1 << 12;
    return Numbers.try_emplace(Object, First + Numbers.size()).first->second
           << Width / 2;
  }
  static uint64_t offsetMask(unsigned Width) {
    return llvm::maxUIntN(Width / 2);
  }

private:
  llvm::DenseMap<const llvm::Value *, uint64_t> Numbers;
};

/// The slot that \p Variable of \p Run is the first value of. With \p HasObject
/// it is in the first argument, and else in a static that has cells.
std::optional<Slot> slotOf(Trace &Run, CellIndex &Index, bool HasObject,
                           Term Variable);

/// A function that any code may call, as terms over its arguments and the
/// slots. They are set in the world of witnesses, and any other input is zero.
class Operation {
public:
  Operation(SummaryCache &Summaries, CellIndex &Index, AddressBook &Addresses,
            const llvm::Function &F, Budget &Work);

  /// Whether a sequence can give \p F its arguments: numbers, and pointers to
  /// numbers or bytes.
  static bool isCallable(Program &P, const llvm::Function &F);

  const llvm::Function &function() const { return *E.Run.root().Function; }
  Examination &examination() { return E; }
  TermArena &arena() { return E.Run.Arena; }
  /// \p T of the run, as such a term.
  Term settle(Term T) { return World(Placed(T)); }
  /// What the static \p S holds when the program starts.
  uint64_t initialValue(const Slot &S);

  std::optional<Slot> slotOf(Term Variable);
  /// What \p S holds before the call, and after it.
  Term before(const Slot &S);
  Term after(const Slot &S);
  /// Whether the call returns, and whether nothing fails before \p Time.
  Term returns();
  Term isSafeUntil(unsigned Time);

  /// Those of the run, and the accesses to the blocks that slots point to.
  std::vector<Site> Sites;

private:
  Term read(MemoryState M, const Slot &S);
  Term place(Term Variable);
  Term extentOf(Term Pointer);
  Term historyOf(Term Value, const Slot &S, bool IsChosen, unsigned Depth);
  void addAccesses();
  void findHazards();

  CellIndex &Index;
  AddressBook &Addresses;
  bool HasObject;
  Examination E;
  WitnessWorld World;
  /// Takes memory not to have changed, and leaves pointers as they are.
  Rewriter Usual;
  /// Also makes numbers of them.
  Rewriter Placed;
  unsigned Nesting = 0;
  /// The variables of the slots that are not in memory.
  llvm::SmallVector<std::pair<Slot, Term>> Ghosts;
  /// What must not happen, by time.
  std::multimap<unsigned, Term> Hazards;
};

} // namespace refute

#endif
