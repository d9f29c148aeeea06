//===- Machine.h - Runs a whole program on a file ---------------*- C++ -*-===//

#ifndef REFUTE_MACHINE_MACHINE_H
#define REFUTE_MACHINE_MACHINE_H

#include "refute/Census/Program.h"
#include "refute/Logic/Term.h"
#include "refute/Machine/AddressSpace.h"
#include "refute/Machine/Files.h"
#include "refute/Machine/Trail.h"
#include "refute/Replay/Replay.h"
#include <deque>
#include <memory>

namespace refute::machine {

class Loader;
struct CallSite;
struct Routine;
struct Step;

/// A check that did not hold.
struct Fault {
  /// As the census has it, or else as it would.
  Obligation Unmet = {};
  CallChain Calls;
  uint32_t Context = 0;
  /// The divisor, count or index; for an access, the offset.
  uint64_t Operand = 0;
  Overrun Outside;
  Misuse Misused;
  /// The values that made it fail, if the run has followed its input.
  llvm::SmallVector<NodeId, 3> Causes;
};

enum class Ending : uint8_t {
  None,
  /// By `exit`, `abort` or an exception that nothing catches.
  Exited,
  Failed,
  /// At something that is undefined or not modelled.
  Abandoned,
  /// It has gone on for too long without reaching anything new.
  Stalled,
  /// It has come to a module whose constructors should have run, or to a file
  /// that should have been kept. The same run will now get further.
  Premature
};

/// How to carry out a run.
struct RunMode {
  /// Whether to fill the tape and the list of choices.
  bool Follows = false;
  /// Whether also to note what a warning tells: reads, stores and overflows.
  bool Explains = false;
  /// How many steps it may take without reaching anything new, and in all.
  uint64_t Patience = 0, MaxSteps = 0;
  /// How many more its constructors and the set-up of a library may take.
  uint64_t SetUpSteps = 0;
  /// A block, and a context, that the run is to look out for.
  const llvm::BasicBlock *Watched = nullptr;
  uint32_t WatchedContext = 0;
};

/// A store of a value from the input, or a signed overflow of one.
struct Landmark {
  NodeId Value;
  const llvm::Instruction *At;
};

/// Runs functions of a program as a fresh process would, with every access
/// checked. Unlike the replay it makes nothing up: globals have their
/// initialisers, the library is real, and an unknown function ends the run. In
/// return it is fast enough to try thousands of files a second.
class Machine {
public:
  /// \p Path, which several machines may share, gets the way of each run.
  Machine(Program &P, Trail &Path);
  ~Machine();

  /// Whether the runtime, which is built for this computer, fits \p M.
  static bool canRun(const llvm::Module &M);

  /// Tells which other modules the program has that run code before `main`.
  /// Until then, a variable that such code could change counts as unset.
  void link(llvm::ArrayRef<const llvm::Module *> WithConstructors);

  Program &program();
  /// The modules whose code or data any run has needed.
  llvm::ArrayRef<const llvm::Module *> modules() const;
  /// What it takes to link those.
  std::vector<std::string> linkerFlags() const;

  // Calls.cpp.

  /// Runs \p F to its end. \p Arguments has a word for each scalar.
  Word call(const llvm::Function &F, llvm::ArrayRef<Word> Arguments);
  /// The same for a function of the runtime.
  Word call(llvm::StringRef Name, llvm::ArrayRef<Word> Arguments);

  // Checkpoints.cpp.

  /// Starts a new process, up to where `main` would be called.
  void start(const Surroundings &Around, const RunMode &How);
  /// The same, but \p SetUp then makes calls that know nothing of the file.
  /// It is left out if their effect is still known from one with that \p Key.
  void start(const Surroundings &Around, const RunMode &How,
             llvm::StringRef Key, llvm::function_ref<void()> SetUp);
  /// Goes on with an earlier run, from just before that first looked at its
  /// file, to the end of the function that was called. \p Key stands for all
  /// else that the run was given. If that is not possible yet, returns false;
  /// the run that is started next may then make it so.
  bool resume(llvm::StringRef Key, const Surroundings &Around,
              const RunMode &How);
  /// The native function that is running is about to look at the file.
  void checkpoint();

  bool isRunning() const { return End == Ending::None; }
  Ending ending() const { return End; }
  const Fault &fault() const { return Failure; }
  /// Why the run was abandoned: mostly the name of an unknown function.
  llvm::StringRef obstacle() const { return Obstacle; }
  /// What the run has cost, in steps.
  uint64_t work() const;
  /// Without translating and recording.
  uint64_t steps() const { return Steps; }

  // Access.cpp. What fails ends the run, and gives an unknown value.

  /// A heap block. See Object::Maker.
  Word allocate(Word Size, const llvm::Value *Maker, bool IsZeroed = false);
  void release(Word Address, BlockFamily Family);
  /// The object that has the \p Length bytes at \p Address, with storage for
  /// them. Null if there is none, or if \p Length is zero.
  Object *reach(Word Address, Word Length, bool Writes);
  Word load(Word Address, unsigned Size);
  void store(Word Address, unsigned Size, Word Value);
  void copy(Word To, Word From, Word Length);
  /// A byte that the program has not read, but could. Fails no check.
  std::optional<Word> peek(uint64_t Address);
  /// The text at \p Address, if it ends and nothing about it is special.
  std::optional<llvm::StringRef> plainText(Word Address);
  /// The characters at \p Address, up to a zero or to \p Limit.
  std::vector<Word> loadText(Word Address, uint64_t Limit = UINT64_MAX);

  // Checks.cpp: for native functions too.

  void stop(Ending How);
  void abandon(llvm::StringRef Why);
  /// Ends the run unless each bit of \p Value is defined, which is returned.
  bool use(Word Value);
  void charge(uint64_t Work) { Steps += Work; }
  /// Stands for the last calls on the way, and for all of them.
  uint32_t context() const {
    return Frames.empty() ? 0 : Frames.back().Context;
  }
  uint32_t wholeContext() const {
    return Frames.empty() ? 0 : Frames.back().WholeContext;
  }
  /// Stands for the instruction that is running.
  PlaceId place() const;
  /// That instruction, or the call by which it is in the runtime; or null.
  const llvm::Instruction *userInstruction() const;
  /// The calls that lead to the function of that instruction.
  CallChain userCalls() const;
  /// Goes on by way \p Then if \p Condition holds, and else by \p Else.
  bool decide(Word Condition, PlaceId Then, PlaceId Else, uint32_t Context);
  /// Records a choice of \p Kind here, and returns it. Null if \p Subject does
  /// not depend on the input, or if there have been enough.
  Choice *choose(Choice::KindType Kind, Word Subject);
  /// Where a `va_list` has the address of the next argument.
  unsigned listAreaOffset() const;

  // Unwinding.cpp.

  void raise(Word Exception, uint64_t Type);
  void rethrow();
  Word beginCatch(Word Exception);
  void endCatch();
  /// Whether the class with the `type_info` at \p Derived is that at \p Base,
  /// or starts with it. Abandons the run if that is not known.
  bool derivesFrom(uint64_t Derived, uint64_t Base);
  void setJump(Word Buffer);
  void longJump(Word Buffer, Word Result);

  Tape Values;
  AddressSpace Objects;
  Trail &Path;
  Files Disk{*this};
  RunMode Mode;
  bool HasPassedWatched = false;
  /// Whether each allocation and each read is to fail, and whether one has.
  bool IsStarved = false, HasStarved = false;
  bool starves() { return HasStarved |= IsStarved; }
  /// The tables of the tape's lookups.
  std::deque<LookupTable> Tables;
  /// Only filled if the mode explains.
  std::vector<Landmark> Stores, Overflows;

private:
  struct Frame {
    const Routine *Code;
    Word *Registers;
    /// The step that is running.
    const Step *At;
    /// The last few of the user's calls on the way, in 11 bits each; a hash of
    /// those; and one of all.
    uint32_t Callers, Context, WholeContext;
    size_t StackHeight;
    uint64_t Variadics;
    /// Tells it from the frames that have had its place.
    uint64_t Serial;
  };
  struct JumpTarget {
    size_t Depth;
    uint64_t Serial;
    const Step *At;
  };

  struct Checkpoint;

  // Execution.cpp.
  void runFrames();
  bool loadPlain(const Step &S, Word *Registers);
  bool storePlain(const Step &S, const Word *Registers);
  void index(const Step &S, Word *Registers);
  void applyTraced(const Step &S, Word *Registers);
  void noteOverflow(const Step &S, Word A, Word B, Word Result);
  /// Returns whether it is the first time.
  bool take(PlaceId Way, uint32_t Context) {
    if (LLVM_LIKELY(!Path.take(Way, Context)))
      return false;
    Deadline = std::min(Steps + Mode.Patience, Mode.MaxSteps);
    return true;
  }
  void takeBranch(const Step &S, uint32_t Taken);
  void noteOtherWay(const Step &S, uint32_t Taken);
  uint32_t switchEdge(const Step &S, Word Subject);
  void watch(const Step &First);
  void followEdge(uint32_t Number);
  void executeRare(const Step &S);

  // Checkpoints.cpp.
  std::shared_ptr<const Checkpoint> save();
  void trimCheckpoints();
  void construct(const Surroundings &Around, const RunMode &How);
  bool restore(const Checkpoint *From, const Surroundings &Around,
               const RunMode &How);

  // Calls.cpp.
  void reset(const Surroundings &Around, const RunMode &How);
  void finishCall();
  Word *pushFrame(const Routine &Code, PlaceId From);
  void push(const Routine &Code, llvm::ArrayRef<Word> Arguments, PlaceId From);
  const Routine *calleeOf(CallSite &Site);
  void executeCall(const Step &S);
  void executeGeneralCall(CallSite &Site);
  void pop();
  void executeReturn(const Step &S);
  uint64_t addLocal(Word Size, const llvm::Value *Symbol);

  // Access.cpp.
  bool back(uint64_t Address, uint64_t Size);
  void noteAccess(const Object &O, Word Address, Word Length);
  Word follow(const Object &O, Word Address, unsigned Size, Word Loaded);

  // Checks.cpp.
  size_t userDepth() const;
  void require(const Step &S, Word Holds, Word Operand);
  Fault *fail(Obligation::ShapeType Shape, Check Kind);
  bool hasRealSize(const Object &O) const;
  void failAccess(const Object *O, Word Address, Word Length);

  // Unwinding.cpp.
  void unwind(Word Exception);
  std::optional<uint64_t> selector(const llvm::LandingPadInst &Pad,
                                   uint64_t Type);

  std::unique_ptr<Loader> Symbols;
  std::unique_ptr<Word[]> RegisterStack;
  std::vector<Frame> Frames;
  Word Returned = {};
  Ending End = Ending::None;
  Fault Failure;
  llvm::StringRef Obstacle;
  uint64_t Steps = 0, Deadline = 0, FramesMade = 0, TranslatedBefore = 0;
  size_t ConstructorsRun = 0;
  /// Whether a native function has gone on somewhere else.
  bool HasJumped = false;
  llvm::DenseMap<std::pair<uint64_t, unsigned>, unsigned> TableNumbers;
  /// The type of each thrown object, and the objects whose handlers are
  /// running.
  llvm::DenseMap<uint64_t, uint64_t> Thrown;
  std::vector<Word> Caught;
  std::vector<JumpTarget> JumpTargets;
  /// Null for a key that has come up only once.
  llvm::StringMap<std::shared_ptr<const Checkpoint>> Checkpoints;
  /// Where this run is to leave one, or null.
  std::shared_ptr<const Checkpoint> *Wanted = nullptr;
  /// About how much memory the checkpoints hold.
  uint64_t CheckpointBytes = 0;
  /// What of the tape and the choices this run has not had to record.
  uint64_t Inherited = 0;
};

} // namespace refute::machine

#endif // REFUTE_MACHINE_MACHINE_H
