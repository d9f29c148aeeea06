//===- Replay.h - Concrete execution of a witness ---------------*- C++ -*-===//
//
// The replay shares nothing with the symbolic encoding but the census and the
// library models, so a fault in one is caught by the other.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_REPLAY_REPLAY_H
#define REFUTE_REPLAY_REPLAY_H

#include "refute/Basic/Budget.h"
#include "refute/Basic/Containers.h"
#include "refute/Census/Buffers.h"
#include "refute/Census/Program.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SetVector.h"
#include <vector>

namespace refute {

/// An argument of a call.
struct CallArgument {
  const llvm::CallBase *Call = nullptr;
  unsigned ArgNo = 0;
};

/// A container of the C++ library that inputs make up.
struct GivenContainer {
  ContainerField Field;
  /// The numbers of the inputs for its second and third field. A chain has only
  /// the second.
  unsigned Size;
  std::optional<unsigned> Spare;
};

/// One value that a run takes from its surroundings.
struct Input {
  enum KindType : uint8_t {
    /// IR argument ArgNo of the function that is run.
    Argument,
    /// What memory holds at first, Offset bytes into Global, or else from
    /// where the input numbered Parent points.
    Memory,
    /// What Call, whose callee has no body, returns the Occurrence-th time that
    /// it runs, counted from zero.
    Result,
    /// What it then stores, Offset bytes from where its argument ArgNo points.
    Output,
    /// What Load, which reads a device register, gives the Occurrence-th time.
    Device
  };

  KindType Kind = Argument;
  unsigned ArgNo = 0;
  const llvm::GlobalVariable *Global = nullptr;
  int Parent = -1;
  int64_t Offset = 0;
  const llvm::CallBase *Call = nullptr;
  const llvm::LoadInst *Load = nullptr;
  unsigned Occurrence = 0;
  /// Set by the replay: the function that Call went to, if that is known.
  const llvm::Function *Callee = nullptr;

  /// Set by the replay, for an Output: where its memory has a name. That is at
  /// Call, or at the outermost wrapper that only hands the pointer on.
  CallArgument Named;

  /// For a pointer: zero is null, and anything else points into an object of
  /// its own, of unknown extent in both directions.
  llvm::APInt Value;
  bool IsPointer = false;
  /// Of a pointer argument whose object has an exact size.
  std::optional<BufferArgument> Buffer;
  /// Set by the replay: that size.
  std::optional<uint64_t> BufferBytes;
  /// Set by the replay, for the first field of a container.
  std::optional<GivenContainer> Container;
  /// Set by the replay, for a pointer whose object the run releases: how, and
  /// where the block starts from there.
  std::optional<BlockFamily> ReleasedAs;
  int64_t BlockStart = 0;
  /// Whether Value is the length of the text that starts there. Its characters
  /// are Filler, where no other input gives them.
  bool IsLength = false;
  char Filler = 'a';
  /// Whether the run does without it. The replay sets this where another input
  /// gives the same bytes.
  bool IsIgnored = false;

  /// Set by the replay: whether a branch or select on the way depended on it.
  bool Steers = false;
  /// Set by the replay: whether the failing operand was computed from it, or
  /// for an assert, the last branch.
  bool Causes = false;
  /// Set by the replay: whether it is data from outside the program.
  bool IsOutside = false;
  /// Set by the replay: the bits of Value that steer and that cause, which
  /// tell apart the fields of one word.
  llvm::APInt SteeringBits, CausingBits;
  /// Set by the replay, for a pointer that the code orders against another or
  /// subtracts from it: that one's number, and how many bytes behind it is.
  int SameObject = -1;
  int64_t Distance = 0;
};

/// What a modelled call did to the memory at one of its arguments.
struct ArgumentUse {
  enum KindType : uint8_t {
    Reads,
    /// It stored so many Bytes, of which inputs may tell more.
    Fills,
    /// It stored Value, which takes so many Bytes.
    StoresNumber,
    /// It stored the address of a new block of so many Bytes, and its outputs
    /// lie in there.
    StoresBlock
  };
  KindType Kind;
  unsigned ArgNo;
  uint64_t Bytes, Value = 0;
};

/// One execution of a call whose callee has no body.
struct ExternalCall {
  const llvm::CallBase *Call;
  /// Null if it went through a pointer that is an input itself.
  const llvm::Function *Callee;
  unsigned Occurrence;
  /// The number of that pointer.
  unsigned Through = 0;
  /// Whether its result was up to the inputs, and not to its arguments.
  bool IsChosen = false;
  /// Whether it is the C++ library at work on an object that the run made. What
  /// it does then is not known, but is no matter of choice.
  bool IsSettled = false;
  /// The C++ stream that it reads: the argument of the function that is run, or
  /// a variable.
  const llvm::Value *Stream = nullptr;
  /// The argument that it returned, if any.
  std::optional<unsigned> Returned = std::nullopt;
  llvm::SmallVector<ArgumentUse, 0> Uses = {};
  /// For each argument, the outermost call that it was handed on from.
  llvm::SmallVector<CallArgument, 0> HandedFrom = {};
};

/// The calls from the function that is run to a site, outermost first.
using CallChain = llvm::SmallVector<const llvm::CallBase *, 4>;

/// An access that left its memory.
struct Overrun {
  /// The variable, the buffer argument, or the call that allocated it.
  const llvm::Value *Object = nullptr;
  /// Whether it left a member array of that object, and not the whole.
  bool IsMember = false;
  /// In bytes: what it left, and the access itself.
  uint64_t Size = 0, Length = 0;
};

/// A use of memory, or of a value, that is not fit for it.
struct Misuse {
  enum KindType : uint8_t {
    /// It has been released, or its scope is over.
    Ended,
    /// What is released is a variable, lies inside a block, or was allocated
    /// for another function to release.
    NoBlock,
    Inside,
    WrongFamily,
    NeverSet
  };
  KindType Kind = Ended;
  /// The variable, or the call that allocated it; null for the caller's memory.
  const llvm::Value *Object = nullptr;
  /// Its release, the end of its scope, or the call of its function.
  const llvm::Instruction *EndedAt = nullptr;
  BlockFamily Family = {};
};

/// How a run ended.
struct ReplayResult {
  enum EndType : uint8_t {
    /// At the first obligation that did not hold: the target, an assert, or
    /// one that is not silent and whose check is on.
    Failed,
    /// By returning, exiting or throwing.
    Finished,
    /// At something undefined or not modelled, or with the budget.
    Abandoned
  };

  EndType End = Abandoned;
  /// The inputs that were given, in their places, and then those that the run
  /// needed besides. Those that no real run could have are corrected: the
  /// result of `strlen("abc")`, or a text that `atoi` disagrees with.
  std::vector<Input> Inputs;
  /// In the order in which they ran.
  std::vector<ExternalCall> External;
  /// The functions that ran and the variables that were named. The first
  /// is the function that is run.
  llvm::SetVector<const llvm::GlobalObject *> Reached;

  const Obligation *Failure = nullptr;
  CallChain Calls;
  /// The divisor, count or index; for an Access, the offset in bytes.
  llvm::APInt Operand;
  /// For an Access; for an Index, the Size is that of the container.
  Overrun Outside;
  /// For a Liveness, a Release or a Use.
  Misuse Misused;
  /// The IR arguments of the function that holds the failure, where they are
  /// defined scalars. A pointer is 0 if null and else 1.
  std::vector<std::optional<llvm::APInt>> CalleeArguments;

  bool failsAt(const Obligation &O,
               llvm::ArrayRef<const llvm::CallBase *> Through) const {
    return End == Failed && Failure == &O && Through.equals(Calls);
  }
};

/// Runs \p F on \p Inputs. What they leave out is as harmless as can be: zero,
/// a valid pointer, a read that succeeds in full, or what the same call
/// returned last. A callee without a body neither throws nor changes memory,
/// unless an input says so. A floating division by zero ends the run only if it
/// is \p Target.
ReplayResult replay(Program &P, const llvm::Function &F,
                    std::vector<Input> Inputs, const Obligation *Target,
                    Budget &Work);

/// Calls of the module's own functions, from the start of the program on.
struct CallSequence {
  struct Call {
    const llvm::Function *Callee;
    /// One for each IR argument. Those of pointers do not count: each leads to
    /// the object, or to the one buffer, which holds zeros at first.
    llvm::SmallVector<llvm::APInt, 2> Arguments;
    unsigned Times = 1;
  };
  static constexpr uint64_t BufferBytes = 1 << 16;

  std::vector<Call> Calls;
  /// If not zero, the size of an object, which the first call constructs and
  /// which is the first argument of each.
  uint64_t ObjectBytes = 0;
};

/// Makes the calls. It only counts as a failure if the last of them fails.
ReplayResult replay(Program &P, const CallSequence &Sequence,
                    const Obligation &Target, Budget &Work);

} // namespace refute

#endif
