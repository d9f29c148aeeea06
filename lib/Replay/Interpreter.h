//===- Interpreter.h - Runs IR on concrete values ---------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPLAY_INTERPRETER_H
#define REFUTE_LIB_REPLAY_INTERPRETER_H

#include "Memory.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/IntrinsicInst.h"

namespace refute::concrete {

/// What the parts of one run share.
struct Machine {
  Machine(Program &P, ReplayResult &Outcome, Budget &Work, bool AtStart)
      : P(P), Outcome(Outcome), Work(Work),
        Around(Outcome.Inputs, P.layout().getPointerSize()),
        Objects(P, Around, Flow, Work, AtStart) {}

  /// Ends the run, unless it has ended.
  void stop(ReplayResult::EndType End) {
    if (std::exchange(IsRunning, false))
      Outcome.End = End;
  }
  /// Abandons the run unless \p Condition holds, which is returned.
  bool expect(bool Condition) {
    if (!Condition)
      stop(ReplayResult::Abandoned);
    return Condition;
  }
  void steer(Taint By) { Flow.markSteering(By, Outcome.Inputs); }

  Program &P;
  ReplayResult &Outcome;
  Budget &Work;
  Taints Flow;
  Calculator Calculate{Flow};
  Surroundings Around;
  Memory Objects;
  bool IsRunning = true;

  /// How often each call without a body, and each read of a device, has run.
  llvm::DenseMap<const llvm::Instruction *, unsigned> Occurrences;
  /// The first calls and results of the functions that take nothing and read
  /// nothing.
  llvm::DenseMap<const llvm::Function *, std::pair<ExternalCall, Datum>>
      FixedResults;
  /// The first inputs of the containers that have been met.
  llvm::DenseSet<unsigned> Containers;
  /// The inputs that were made to spell a result.
  llvm::DenseSet<unsigned> Spelled;
  std::array<ObjectId, 3> CharacterTables = {};
  /// Whether an input changed after it was read, so the run has to start anew.
  bool IsStale = false;
  /// The first two pointer inputs that were taken for the start and the end of
  /// one range, but lead to different objects.
  std::optional<std::pair<unsigned, unsigned>> Range;
};

class Interpreter {
public:
  Interpreter(Machine &M, const Obligation *Target) : M(M), Target(Target) {}

  void run(const llvm::Function &F, bool IsMain);
  void run(const CallSequence &Sequence);

private:
  struct Frame {
    /// Null in the first frame, and in a constructor that runs before `main`.
    const llvm::CallBase *Caller = nullptr;
    const Census *Obligations = nullptr;
    const llvm::Instruction *Next = nullptr;
    /// The obligations of the block from Next on.
    llvm::ArrayRef<Obligation> Pending;
    llvm::DenseMap<const llvm::Value *, Datum> Values;
    llvm::SmallVector<ObjectId, 4> Locals;
    /// The variable arguments, if they could be laid out.
    ObjectId Variadics = 0;
  };

  // Interpreter.cpp: frames and control flow.
  void proceed();
  void start(const llvm::Function &F, bool IsMain);
  std::optional<uint64_t> sizeBuffer(const BufferArgument &Buffer,
                                     const llvm::Function &F);
  void startConstructors(const llvm::Module &Unit);
  void push(const llvm::Function &F, const llvm::CallBase *Caller);
  void pop();
  void execute(const llvm::Instruction &I);
  void terminate(const llvm::Instruction &I);
  const llvm::BasicBlock *successor(const llvm::Instruction &I);
  void jump(const llvm::BasicBlock &From, const llvm::BasicBlock &To);
  CallArgument handedFrom(CallArgument Given);
  void call(const llvm::CallBase &Call);
  void enter(const llvm::CallBase &Call, const llvm::Function &Body,
             llvm::MutableArrayRef<Datum> Arguments);
  void resume(const llvm::CallBase &Call, Datum Result);

  // Instructions.cpp: values and memory.
  Leaves leaves(llvm::Type *T);
  Datum unknown(llvm::Type *T);
  Datum get(const llvm::Value *V);
  Scalar scalar(const llvm::Value *V);
  Datum evaluate(const llvm::Instruction &I);
  Datum lanewise(const llvm::Instruction &I);
  Scalar lane(const llvm::Instruction &I, const Scalar &A, const Scalar &B);
  std::optional<Scalar> align(const Scalar &Address, const Scalar &Mask);
  void noteRange(const Scalar &Start, const Scalar &End, bool IsOrdered);
  Datum bitcast(const llvm::Instruction &I);
  Datum select(const llvm::SelectInst &I);
  Datum rearrange(const llvm::Instruction &I);
  size_t firstLeaf(llvm::Type *T, llvm::ArrayRef<unsigned> Indices);
  Scalar address(const llvm::GetElementPtrInst &GEP);
  Scalar allocate(const llvm::AllocaInst &I);
  Datum readDevice(const llvm::LoadInst &Load);
  Datum load(const Scalar &Pointer, llvm::Type *T);
  void store(const Scalar &Pointer, const Datum &Stored, llvm::Type *T);
  Datum update(const llvm::AtomicRMWInst &I);
  Datum exchange(const llvm::AtomicCmpXchgInst &I);

  // Obligations.cpp.
  void check(const Obligation &O);
  void checkLanes(const Obligation &O);
  void checkOverflow(const Obligation &O);
  void checkAccess(const Obligation &O, const Scalar &Pointer,
                   const Scalar &Length);
  std::optional<std::pair<Scalar, uint64_t>> memberArray(PointerSource Source);
  void fail(const Obligation &O, const llvm::APInt &Operand, Taint Cause);

  // Validity.cpp.
  void checkValidity(const Obligation &O);
  void checkUse(const Obligation &O);
  void release(const Obligation &O, BlockFamily Family);
  void end(ObjectId Id, const llvm::Instruction *At);
  void misuse(const Obligation &O, const Scalar &Pointer,
              Misuse::KindType Kind);

  // Intrinsics.cpp.
  Datum intrinsic(const llvm::IntrinsicInst &Call);
  Datum fold(const llvm::IntrinsicInst &Call);
  Datum multiplyAdd(const llvm::IntrinsicInst &Call);

  // Variadics.cpp.
  ObjectId stackArguments(const llvm::CallBase &Call, unsigned First,
                          llvm::ArrayRef<Datum> Arguments);
  void startList(const llvm::VAStartInst &Call);
  void copyList(const llvm::VACopyInst &Call);

  // Exceptions.cpp.
  bool raises(const llvm::CallBase &Call, const LibraryModel &Model,
              llvm::ArrayRef<Datum> Arguments);
  void unwind(const llvm::Instruction *From, const Scalar &Exception);
  std::optional<ObjectId> selector(const llvm::LandingPadInst &Pad,
                                   ObjectId ThrownType);

  Machine &M;
  const Obligation *Target;
  std::vector<Frame> Frames;
  /// Whether the first frame has returned, and has not left in another way.
  bool HasReturned = false;
  /// The taint of the last condition that was branched on.
  Taint LastBranch = 0;
  /// The `type_info` of each thrown object.
  llvm::DenseMap<ObjectId, ObjectId> Thrown;
  /// The exceptions whose handlers are running, the innermost last.
  llvm::SmallVector<Scalar, 1> Caught;
};

} // namespace refute::concrete

#endif // REFUTE_LIB_REPLAY_INTERPRETER_H
