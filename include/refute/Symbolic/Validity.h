//===- Validity.h - Null, released and unset values -------------*- C++ -*-===//

#ifndef REFUTE_SYMBOLIC_VALIDITY_H
#define REFUTE_SYMBOLIC_VALIDITY_H

#include "refute/Logic/Traversal.h"
#include "refute/Symbolic/Memory.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace refute {

struct Obligation;
class Trace;

/// Tells under which condition a value of one run is not fit for use. It only
/// knows of flaws that the run has seen arise: that the callers and unknown
/// code give valid values is a requirement or an assumption.
class Validity {
public:
  explicit Validity(Trace &Run) : Run(Run) {}

  /// Whether \p Pointer is null because it was set so, was found so by a test,
  /// or comes from a call that may fail. \p IsTestedLater adds tests to come.
  Term isNull(Term Pointer, bool IsTestedLater = false);
  /// Whether \p Pointer is into a local variable.
  Term isOnStack(Term Pointer);
  /// Whether its object has come to its end in \p M, at \p Time.
  Term isReleased(MemoryState M, Term Pointer, unsigned Time);
  /// Whether \p Variable is what a local or a new block holds at first.
  bool isFresh(Term Variable);
  /// As `isReleased`, if unknown code has changed none of the pointers.
  Term isUsuallyReleased(MemoryState M, Term Pointer);
  /// Whether the run has come upon anything that starts unset.
  bool hasUnsetSource() const;
  /// Whether some bit of \p Value was never set.
  Term isUnset(Term Value);
  /// The same for what the store or the copy \p Write brings, in a run that is
  /// over.
  Term bringsUnset(const MemoryNode &Write);
  /// The same for the byte that \p Pointer points to in \p M.
  Term pointsToUnset(MemoryState M, Term Pointer);

  /// Whether \p Pointer fails \p O, which is a Dereference, a Liveness or a
  /// Release, at \p Time.
  Term isUnfit(const Obligation &O, MemoryState M, Term Pointer, unsigned Time);
  /// The same, if unknown code has left \p Pointer as it was.
  Term isUsuallyUnfit(const Obligation &O, MemoryState M, Term Pointer,
                      unsigned Time);
  /// Whether \p Call, whose effects are known, may come upon a pointer that is
  /// not fit for what it does; and upon a value that was never set.
  bool givesUnfitPointer(const CallRecord &Call);
  /// If \p Surely, not only because a loop or a callee may not have set it.
  bool givesUnsetValue(const CallRecord &Call, bool Surely = false);

  /// Whether the memory that \p Call may read can hold a flawed value, or an
  /// address with a size to keep to. The two above guide the search for
  /// witnesses, and may overlook a flaw. This is for proofs, and errs the other
  /// way.
  bool mayFindFlaw(const CallRecord &Call);
  /// The addresses that the run has stored where \p Pointer points.
  llvm::SmallVector<Term, 2> pointersIn(Term Pointer);
  /// Whether an object that the run has no name for may have been released, so
  /// that any pointer but one to a variable might dangle.
  bool hasUnnamedRelease() const { return HasUnnamedRelease; }
  /// Whether \p Variable has come to an end before, on any path.
  bool hasEnded(Term Variable) const { return FirstRelease.contains(Variable); }

  /// A flaw that an iteration of Loop leaves to the next, if Condition holds.
  struct LoopFlaw {
    const LoopRecord *Loop;
    Term Condition;
  };
  /// To save work, a loop is presumed to bring about only the flaws that show
  /// in its code. Once the run is over, these are the others.
  llvm::SmallVector<LoopFlaw, 0> overlookedFlaws();

  // What the run tells it.
  void noteTest(Term Pointer);
  MemoryState release(MemoryState M, Term Pointer, Term Guard,
                      bool OnlyBlocks = false);
  /// If \p Guard holds, any block that has escaped may be released.
  MemoryState releaseEscaped(MemoryState M, Term Guard);
  /// At the head of \p Loop, an earlier iteration may have released \p Pointer.
  MemoryState releaseEarlier(MemoryState M, Term Pointer,
                             const LoopRecord &Loop);
  MemoryState revive(MemoryState M, Term Variable, bool Unsets);
  /// A callee has returned, which was entered when \p Tests pointers had been
  /// tested. Its own tests say nothing of what its callers expect.
  void leave(llvm::ArrayRef<Term> Locals, size_t Tests);
  size_t testCount() const { return Tested.size(); }
  /// Before and after the iteration that stands for all of \p Loop.
  MemoryState openLoop(MemoryState M, const LoopRecord &Loop);
  void closeLoop(const LoopRecord &Loop);
  /// A loop has ended, which may tell what it and those in it can release.
  void settleReleases();

  /// Whether the run has met a scalar variable that has no value yet.
  bool HasUnsetValue = false;
  /// Whether a variable's scope has begun again while its address may be kept
  /// from an earlier iteration. The run does not tell the two lives apart.
  bool HasStaleAddress = false;
  /// The calls that are taken to set the memory that they can reach.
  llvm::SmallSetVector<const CallRecord *, 2> Setters;

private:
  enum Flaw : uint8_t { Null, Released, Unset };
  using LeafTest = llvm::function_ref<Term(Term)>;

  // Validity.cpp.
  Term anyBase(Term Pointer, LeafTest Test);
  bool isTooDeep(unsigned MaxNesting = 16);
  Term isNoBlock(Term Pointer, const llvm::CallBase &Release,
                 llvm::SmallPtrSetImpl<Term> &Seen);
  Term isNullBase(Term Base);
  llvm::SmallSetVector<Term, 4> otherNames(Term Base);
  Term history(MemoryState M, Term Base, unsigned Depth);

  // LoopFlaws.cpp.
  Term loopFlag(const LoopRecord &Loop);
  Term flawOf(Flaw Kind, Term Value, MemoryState M, unsigned Time);
  Term carried(Flaw Kind, Term Variable);
  void advance(Term Flag);
  llvm::SmallVector<Term, 2> loopValues(Term Variable);
  llvm::SmallVector<Term> loopSources(Term Base);
  Term choiceOfLoop();
  Term isReleasedAfterLoop(MemoryState M, Term Variable, unsigned Time);
  Term releasesOlder(const LoopRecord &Loop);
  llvm::SmallVector<LoopFlaw, 0> brokenPresumptions(size_t First);

  // LoopReleases.cpp.
  enum class Reach : uint8_t { Never, Possibly, NotYetKnown };
  Reach reachOfReleases(const LoopRecord &Loop, Term Block);
  Term wideRelease(const MemoryNode &Release, Term Block);

  // UnsetBits.cpp.
  Term unsetBits(Term Value);
  Term unsetBitsOfVariable(Term Variable);
  Term unsetBitsOfOperation(Term T);

  Trace &Run;
  bool HasUnnamedRelease = false, HasEndedLocals = false;
  llvm::SmallVector<Term> Tested;
  /// When each base was first released.
  llvm::MapVector<Term, unsigned> FirstRelease;
  /// The same for `releaseEscaped`.
  unsigned FirstWideRelease = ~0U;
  /// What the run has released, and when. Null stands for any escaped block.
  llvm::SmallVector<std::pair<Term, unsigned>, 0> Releases;
  /// For a loop and an older block, the flag that tells whether an earlier
  /// iteration has released it, while that may yet turn out to be impossible.
  llvm::MapVector<std::pair<const LoopRecord *, Term>, Term> Unsettled;
  llvm::DenseMap<std::pair<MemoryState, Term>, Term> Histories;
  /// The terms whose shadows have been asked for, and those of the shadows that
  /// are not zero.
  TermSet Shadowed;
  llvm::DenseMap<Term, Term> UnsetBits;

  /// A flag is one more variable of a loop, which tells whether another has a
  /// flaw. The prover then looks for its invariants as for any other.
  struct Subject {
    Flaw Kind;
    Term Value;
  };
  llvm::DenseMap<std::pair<Term, unsigned>, Term> Flags;
  /// The flags whose loops have not ended.
  llvm::MapVector<Term, Subject> Open;
  /// The variables in which no iteration is taken to bring about a new flaw.
  llvm::SmallVector<Subject, 0> Presumed;
  /// What loops have used before anything could be unset. A later part of the
  /// loop may change that.
  llvm::SmallVector<Term, 0> UsedEarly;
  unsigned Nesting = 0;
};

} // namespace refute

#endif // REFUTE_SYMBOLIC_VALIDITY_H
