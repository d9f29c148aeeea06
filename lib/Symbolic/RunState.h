//===- RunState.h - Where a symbolic run stands -----------------*- C++ -*-===//

#ifndef REFUTE_LIB_SYMBOLIC_RUNSTATE_H
#define REFUTE_LIB_SYMBOLIC_RUNSTATE_H

#include "refute/Basic/Host.h"
#include "refute/Symbolic/Trace.h"
#include "refute/Symbolic/ValueEncoder.h"

namespace refute {

/// A member array, to which a pointer that comes from it is held.
struct MemberArray {
  /// Null if there is none.
  Term Start = nullptr;
  uint64_t Size = 0;
};

/// The values of a function that is running.
struct Scope {
  const Frame &Info;
  const Census &Obligations;
  /// Null for the function that is run.
  const Scope *Caller;
  llvm::DenseMap<const llvm::Value *, Term> Values;
};

/// The current path, memory and values of a run, which all its parts act on.
class RunState {
public:
  RunState(Trace &Run, RunContext &Context, const Strategy &How)
      : Run(Run), Arena(Run.Arena), Variables(Run.Variables), Heap(Run.Heap),
        Context(Context), P(Context.program()), How(How), Encoder(Run) {}

  Event now() { return {&Current->Info, Here, Variables.tick()}; }
  /// Whether the function that is running is one that the user did not write.
  bool inLibrary() {
    const llvm::Function &F = *Current->Info.Function;
    return P.host(F).role(F) == FunctionRole::Library;
  }
  Term value(const llvm::Value &V);
  /// The member array that a pointer with this \p Source comes from, in this
  /// function or in a caller.
  MemberArray memberArray(PointerSource Source);

  /// \p Count, as a distance from \p Pointer.
  Term bytes(Term Pointer, uint64_t Count) {
    return Arena.constant(Pointer->width(), static_cast<int64_t>(Count));
  }
  /// Whether \p Pointer may be to a literal or another constant.
  bool isConstantData(Term Pointer);
  /// Without a \p Size, all of the object is overwritten.
  void overwrite(Term Pointer, Term Size, const Overwriter &By,
                 Term Guard = nullptr);
  /// Copies from a pointer, or fills with a byte.
  void transfer(MemoryNode::KindType Kind, Term To, Term From, Term Size,
                Term Guard = nullptr);
  /// Records the write since \p Before, if it is a `ForeignWrite` that may
  /// bring something unset.
  void noteForeignWrite(MemoryState Before, const llvm::Instruction *Store);
  /// The address of a new object of \p Size bytes, which \p Source makes.
  Term allocate(MemoryObject::KindType Kind, const llvm::Value &Source,
                Term Size, BlockFamily Family = {});

  /// A variable for what the call returns; null if it returns nothing.
  Term result(CallRecord &Record, uint16_t Traits,
              std::optional<llvm::ConstantRange> Domain = std::nullopt);
  /// The same for a function without effects, which gives what it gave last if
  /// nothing has changed.
  Term pureResult(CallRecord &Record, uint16_t Traits,
                  std::optional<llvm::ConstantRange> Domain = std::nullopt);
  /// Whether the call throws, or fails to allocate.
  Term mishap(const CallRecord &Record);
  /// The \p Address of a new block, unless the call fails to allocate it.
  Term orNull(CallRecord &Record, Term Address);

  Trace &Run;
  TermArena &Arena;
  Symbols &Variables;
  Memory &Heap;
  RunContext &Context;
  Program &P;
  const Strategy &How;
  ValueEncoder Encoder;

  Scope *Current = nullptr;
  /// The current path; null while no path leads here.
  Path Here = nullptr;
  MemoryState Contents = nullptr;

private:
  /// The last call of each function without effects, and memory after it.
  llvm::DenseMap<const llvm::Function *,
                 std::pair<const CallRecord *, MemoryState>>
      LastPure;
};

} // namespace refute

#endif // REFUTE_LIB_SYMBOLIC_RUNSTATE_H
