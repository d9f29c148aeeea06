//===- CellWatcher.h - What one run does to cells ---------------*- C++ -*-===//

#ifndef REFUTE_STATE_CELLWATCHER_H
#define REFUTE_STATE_CELLWATCHER_H

#include "refute/State/Invariant.h"
#include "refute/Symbolic/Trace.h"
#include "refute/Symbolic/Watcher.h"

namespace refute {

/// Follows one run. It keeps the cells apart from the writes that can't reach
/// them, and records the moments at which other code may see them.
class CellWatcher : public Watcher {
public:
  /// It takes no notice of public records other than \p Public.
  explicit CellWatcher(CellIndex &Index,
                       llvm::ArrayRef<const llvm::MDNode *> Public = {})
      : Index(Index), Public(Public) {}

  /// An object of a record that the run has met. Null stands for the statics.
  struct Object {
    const llvm::MDNode *Of;
    Term Base, Offset;
    /// Whether the run constructs it, so that nothing holds of it at entry.
    bool IsNew = false;
    /// Whether no unknown code can know of it, as it is still being made.
    bool IsHidden = false;
    /// Whether a constructor of a base, which is not in view, may have put it
    /// on a list. Unknown code other than constructors may then find it.
    bool IsEnlisted = false;
    /// Where it is written. A write in a loop counts as made where that starts.
    llvm::SmallVector<Event, 2> Writes = {};
  };

  struct Step : Event {
    enum KindType : uint8_t {
      /// At has changed memory, or is the Call that was not entered.
      Acts,
      /// At reads a part of Copied that is not named, as a copy does.
      Copies,
      Enters,
      Returns,
      Throws
    };
    KindType Kind;
    MemoryState Before, After = nullptr;
    const llvm::Instruction *At = nullptr;
    const CallRecord *Call = nullptr;
    const Object *Copied = nullptr;
  };

  /// One cell of one object.
  struct Place {
    const Cell *Which = nullptr;
    const Object *In = nullptr;
  };

  void start(Trace &Run) override { this->Run = &Run; }
  void use(const Event &When, const llvm::Instruction &I, Term Pointer,
           MemoryState Contents) override;
  void act(const Event &When, const llvm::Instruction &I,
           const CallRecord *Call, MemoryState Before,
           MemoryState After) override;
  void enter(const Event &When, MemoryState Contents) override;
  void leave(const Event &When, MemoryState Contents, bool Throws) override;
  Term hits(const MemoryNode &N, const Location &Where) override;

  Trace &run() { return *Run; }
  const std::deque<Step> &steps() const { return Steps; }
  const std::deque<Object> &objects() const { return Objects; }

  /// What other code that runs in \p S may do to \p At. If that is anything,
  /// the invariants must hold before.
  Influence influence(const Step &S, Place At);
  /// Whether \p S hands the address of a static to a callee that may write
  /// \p C.
  bool lends(const Step &S, const Cell &C);
  Term read(MemoryState M, Place At);

  /// The invariants about a cell that hold at entry, or after a step.
  using Source = llvm::function_ref<llvm::SmallVector<const Invariant *>(
      const Cell &, const Step *After)>;
  /// What \p Known tells of \p Variable, for a prover's oracle.
  llvm::SmallVector<ValueFact> factsOf(Term Variable, Source Known);

private:
  bool heeds(const llvm::MDNode &Of, const llvm::Function &In);
  Object &objectAt(const llvm::MDNode &Of, const PointerTarget &Target);
  const Cell *staticAt(const Location &Where);
  void noteWrite(const Event &When, Object &Written);
  void noteCopy(const Event &When, const llvm::Instruction &I, Term Source,
                MemoryState Contents);
  Term hits(const MemoryNode &N, const Location &Where, Place At);
  void addFacts(Term Variable, Place At, Source Known,
                llvm::SmallVectorImpl<ValueFact> &Facts);

  CellIndex &Index;
  llvm::SmallVector<const llvm::MDNode *, 2> Public;
  Trace *Run = nullptr;
  std::deque<Step> Steps;
  std::deque<Object> Objects;
  llvm::DenseMap<std::tuple<const llvm::MDNode *, Term, Term>, Object *> Met;
  /// The fields by base and offset. Without a cell if the same bytes are also
  /// read as something else.
  llvm::DenseMap<std::pair<Term, Term>, Place> Fields;
  /// The objects that each marked address led into when it was last computed.
  llvm::DenseMap<const llvm::Value *, llvm::SmallVector<Object *, 1>> Addresses;
  llvm::DenseMap<const MemoryNode *, const Step *> Causes;
};

} // namespace refute

#endif
