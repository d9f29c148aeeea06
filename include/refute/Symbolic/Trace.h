//===- Trace.h - The record of a symbolic run -------------------*- C++ -*-===//

#ifndef REFUTE_SYMBOLIC_TRACE_H
#define REFUTE_SYMBOLIC_TRACE_H

#include "refute/Basic/Limits.h"
#include "refute/Symbolic/Effects.h"
#include "refute/Symbolic/Memory.h"
#include "refute/Symbolic/PathConditions.h"
#include "refute/Symbolic/RunContext.h"
#include "refute/Symbolic/Validity.h"
#include "llvm/ADT/MapVector.h"

namespace refute {

class Trace;

/// One activation of a function that the run entered.
struct Frame {
  const llvm::Function *Function;
  /// Both are null for the function that is run.
  const Frame *Caller;
  const llvm::CallBase *Call;
  Path Entry;
  unsigned Depth;
  llvm::SmallVector<Term, 4> Arguments;

  /// What it returned, or null.
  Term Result = nullptr;
  /// The path on which it did; null if it never does.
  Path Returned = nullptr;
  /// Memory as it left it.
  MemoryState Left = nullptr;

  /// Whether it was entered through a pointer.
  bool isIndirect() const { return Call && Call->isIndirectCall(); }
};

/// Where and when something happens in a run.
struct Event {
  const Frame *In = nullptr;
  Path Reached = nullptr;
  unsigned Time = 0;
};

/// One execution of a checked instruction.
struct Site : Event {
  const refute::Obligation *Obligation;
  /// Given that the site is reached.
  Term Fails;
  /// The divisor, count, index or offset; for an assert, null.
  Term Operand;
  /// The value of which later sites may assume that it did not fail here.
  Term Subject;
  /// Of an access: an object that it may leave; null for a member array.
  const MemoryObject *Object = nullptr;
  /// Of an Index: the size of the container.
  Term Limit = nullptr;
};

/// An access to memory whose size the run does not know.
struct UnsizedAccess : Event {
  const refute::Obligation *Obligation;
  PointerTarget Target;
  /// In bytes; null for a text that is read up to its end.
  Term Length;
};

/// A use, or the release, of a pointer that the callers give.
struct GivenUse : Event {
  const refute::Obligation *Obligation;
  Term Pointer;
};

/// A use of Pointer, in Memory, that only a proof has to look at again.
struct PointerUse : Event {
  const refute::Obligation *Obligation;
  Term Pointer;
  MemoryState Memory;
};

/// A write to memory that the run has not made itself. Once anything else may
/// have written there, the run no longer knows whether the bytes are set.
struct ForeignWrite : Event {
  const MemoryNode *Write;
  /// Null for a copy.
  const llvm::Instruction *Store;
};

/// An object whose size is no constant, where it is made.
struct Allocation : Event {
  const MemoryObject *Object;
};

/// One read of a device register.
struct DeviceRead : Event {
  Term Value;
};

/// Where the user tells the compiler that no run goes: to an `unreachable` that
/// follows no call, or against a `__builtin_assume`. Or where the
/// library requires something that is not checked.
struct Promise : Event {
  const llvm::Instruction *At;
};

/// What holds of a value once the run has computed it, and its term does not
/// show.
struct ValueFact : Event {
  Term Holds;
};

/// A call that the run did not enter.
struct CallRecord : Event {
  const llvm::CallBase *Call;
  /// Null if the call is indirect and its target unknown.
  const llvm::Function *Callee;
  llvm::SmallVector<Term, 4> Arguments;
  MemoryState Before;
  /// At most one is set: the callee has a body, or is modelled, or is unknown.
  const Effects *Known = nullptr;
  const LibraryModel *Model = nullptr;
  /// Whether it was passed over because the callee is running already.
  bool IsRecursive = false;
  /// Whether it was passed over because too many calls and loops are open.
  bool IsTooDeep = false;
  /// The variable for whatever the arguments leave open of its result, or null.
  Term Chosen = nullptr;
  /// The new block that it returns, if it has a body or may fail; else null.
  Term Block = nullptr;
  /// Whether it allocates, or reads, all that it is asked to. May be null.
  Term Succeeds = nullptr;

  bool isUnknown() const { return !Known && !Model; }
};

/// A loop whose body was run once, for an arbitrary iteration.
struct LoopRecord : Event {
  const llvm::BasicBlock *Header;
  /// Memory before the loop, at the head of the iteration, and after it.
  MemoryState Before = nullptr, Head = nullptr, After = nullptr;
  /// The path to the next iteration; null if there is none.
  Path Back = nullptr;
  /// When the iteration was over; zero while it runs.
  unsigned End = 0;
  llvm::SmallVector<Term, 2> Phis = {};
  const LoopEffects *Does = nullptr;
};

/// A path that the run did not follow to its end.
struct Gap : Event {
  enum ReasonType : uint8_t { LoopBound, RecursionBound, Budget, Unsupported };
  ReasonType Reason;
  const llvm::Instruction *At;

  bool isBound() const {
    return Reason == LoopBound || Reason == RecursionBound;
  }
};

/// How thoroughly a function is run. By default, each loop stands for all its
/// iterations, and only the smallest callees are entered.
struct Strategy {
  /// Tells which other callees are entered.
  std::function<bool(Trace &, const CallRecord &)> Enters = nullptr;
  /// The work that may go into callees which are not among the smallest.
  uint64_t CalleeWork = 0;
  /// How often a function may be entered while it is running.
  unsigned Reentries = 0;
  /// If not zero, loops are unrolled until they end, or until this many
  /// iterations of one loop have depended on the inputs.
  unsigned Iterations = 0;
  /// Whether an exception that nothing catches is followed through destructors.
  bool Unwinds = false;
  /// The headers of loops whose first iterations are unrolled, before one more
  /// stands for the rest.
  llvm::ArrayRef<const llvm::BasicBlock *> Peeled = {};
  /// Calls whose callees count as unknown.
  llvm::ArrayRef<const llvm::CallBase *> Hidden = {};

  /// Whether short comparisons of text are worked out byte by byte.
  bool ComparesBytes = false;
  /// Whether the run only goes where well-formed input leads, as far as it can:
  /// reads and allocations succeed, and a loop that the input ends is left
  /// within its first iterations. Such a run proves nothing.
  bool FollowsInput = false;
  /// Whether the function's own buffer arguments have their sizes.
  bool KnowsBuffers = true;
  /// Is told what the run does, and must outlive it. May be null.
  Watcher *Watch = nullptr;
  /// Whether an exception is followed until it leaves the function that is run.
  bool KeepsThrows = false;

  /// Unrolls \p Count iterations of each loop, and about as many recursive
  /// calls.
  Strategy &unroll(unsigned Count) {
    Iterations = Count;
    Reentries = std::clamp<unsigned>(Count, 1, limit::Reentries);
    return *this;
  }
};

/// All that one symbolic run of a function met, in order.
class Trace {
public:
  /// Runs \p F.
  Trace(RunContext &Context, const llvm::Function &F, const Strategy &How,
        uint64_t WorkLimit);

  Program &program() { return Context.program(); }
  const Frame &root() const { return Frames.front(); }

  /// For the run, and then for reads from its memory.
  Budget Work;
  TermArena Arena;
  Symbols Variables{Arena};
  SymbolicPathConditionWalker Paths{Arena};
  Memory Heap;
  Validity Flaws{*this};

  std::deque<Frame> Frames;
  std::vector<Site> Sites;
  std::vector<UnsizedAccess> UnsizedAccesses;
  /// But for releases, only in a run that does not know its buffers.
  std::vector<GivenUse> GivenUses;
  std::vector<Allocation> Allocations;
  std::vector<DeviceRead> DeviceReads;
  std::vector<Promise> Promises;
  llvm::ArrayRef<BufferArgument> Buffers;
  std::deque<CallRecord> Calls;
  std::deque<LoopRecord> Loops;
  std::vector<Gap> Gaps;
  llvm::DenseMap<Term, ValueFact> Facts;
  /// The function's own loads and calls that read what it has computed, if it
  /// has an assert.
  llvm::SmallPtrSet<const llvm::Instruction *, 4> Computed;
  /// The uses after the release of another pointer.
  std::vector<PointerUse> LateUses;
  /// Those of a pointer that unknown code may have changed, other than
  /// accesses: a proof says that it assumes them to be in bounds.
  std::vector<PointerUse> ClobberedUses;
  std::vector<ForeignWrite> ForeignWrites;
  /// When the run last relied on a value from memory that may have changed.
  unsigned LastVagueUse = 0;
  /// Whether some block was run more than once in one frame.
  bool HasRepeatedBlocks = false;
  /// Whether no read from a stream comes short.
  bool HasFullReads = false;

  bool isRecursive() const {
    return llvm::any_of(Calls, std::mem_fn(&CallRecord::IsRecursive));
  }
  /// Whether the run takes as much memory as it may.
  bool hasTooManyTerms() const { return Arena.size() > MaxTerms; }
  /// Whether unrolling would tell more.
  bool repeats() const { return !Loops.empty() || isRecursive(); }
  /// Whether it left a path for any other reason than a bound.
  bool isCutShort() const {
    return !llvm::all_of(Gaps, std::mem_fn(&Gap::isBound));
  }

  /// The first and the next value of an `Iteration` variable. Both are null if
  /// the variable is not all there is to its location.
  std::pair<Term, Term> recurrence(Term Variable);
  /// Whether the ranges of its variables end \p Loop within as many iterations
  /// as are peeled, as they do `i < 4` or `n /= 10`.
  bool isShort(const LoopRecord &Loop);

  /// The bases of the pointers that \p Call, whose effects are known, may use
  /// beyond the end of their object. Objects of unknown size are left out.
  llvm::SmallVector<Term, 2> mayOverrun(const CallRecord &Call);
  /// The same for the member arrays that it is given.
  bool mayOverrunMember(const CallRecord &Call);
  /// The size of the member array that \p Pointer, an argument of \p Call, is
  /// the start of; or zero.
  uint64_t memberArrayAt(const CallRecord &Call, Term Pointer);

  /// Whether \p Call, whose effects are known, may call a function with a
  /// body that it is given, by itself or in a variable.
  bool mayCallBack(const CallRecord &Call);

  /// In a run of `main`, the value that a `Memory` variable has unless other
  /// code has run first. Otherwise null.
  Term initialValue(Term Variable);
  /// Prints what the run met, in order, and then what its variables stand for.
  void print(llvm::raw_ostream &OS);

  /// The addresses of the globals that have been used, in that order. It is a
  /// copy, as a read from one may use more.
  llvm::SmallVector<Term> globals() const {
    return llvm::to_vector(Globals.values());
  }

private:
  friend class ValueEncoder;

  const llvm::GlobalVariable *globalAt(const Location &Where);
  Term readConstant(const Location &Where);
  Term lengthIn(const llvm::Constant &Data, const Location &Where);
  Term readFrom(const llvm::Constant &Data, const Location &Where);

  RunContext &Context;
  /// Bounds the memory of a run, however much work it may do.
  uint64_t MaxTerms;
  /// The address of each global that has been used.
  llvm::MapVector<const llvm::GlobalValue *, Term> Globals;
};

/// The calls that lead to \p F, outermost first.
llvm::SmallVector<const llvm::CallBase *, 1> callsTo(const Frame &F);

} // namespace refute

#endif // REFUTE_SYMBOLIC_TRACE_H
