//===- Executor.h - Runs a function on symbolic inputs ----------*- C++ -*-===//

#ifndef REFUTE_LIB_SYMBOLIC_EXECUTOR_H
#define REFUTE_LIB_SYMBOLIC_EXECUTOR_H

#include "ModelEncoder.h"
#include "refute/Basic/Limits.h"
#include "refute/Symbolic/FunctionPlan.h"
#include "refute/Symbolic/Trace.h"
#include "refute/Symbolic/ValueEncoder.h"
#include "refute/Symbolic/Watcher.h"

namespace refute {

/// Fills a trace. Each block is run once on the merge of all paths into it, so
/// the work follows the size of the code and not the number of its paths.
class Executor : RunState {
public:
  Executor(Trace &Run, RunContext &Context, const Strategy &How);

  void run(const llvm::Function &F);

private:
  /// A transfer of control that is yet to arrive.
  struct Edge {
    Path Taken;
    MemoryState Memory;
    /// For the phis of the target, or the result of a function.
    llvm::SmallVector<Term, 2> Values = {};
  };
  using Edges = llvm::SmallVector<Edge, 0>;

  /// A loop that is being unrolled, and its live values at each exit so far.
  struct Unrolling {
    LoopPlan &Loop;
    Unrolling *Outer;
    Edges Exits = {};
    /// Whether the paths that leave it from now on are dropped.
    bool IsClosed = false;
  };

  /// The state of the function that is running.
  struct Activation : Scope {
    const FunctionPlan &Plan;
    /// Whether the caller wants to know of exceptions that leave it.
    bool IsCaught;
    std::vector<Edges> Arriving;
    Edges Returns = {}, Raises = {};
    Unrolling *Unrolled = nullptr;
    llvm::SmallVector<Term, 4> Locals = {};
  };

  // Executor.cpp: control flow.
  Term activate(const llvm::Function &F, const llvm::CallBase *Call,
                llvm::ArrayRef<Term> Arguments, Edges &Raises);
  Term argument(const llvm::Argument &Parameter);
  void runBlocks(unsigned Begin, unsigned End);
  bool arrive(unsigned Position);
  Edge join(Edges Arms);
  void runBlock(unsigned Position);
  void leave(const llvm::Instruction &Terminator);
  void branch(const llvm::Instruction &Terminator,
              llvm::ArrayRef<SymbolicPathConditionWalker::Outcome> Outcomes);
  void follow(const llvm::Instruction &Terminator, unsigned Successor,
              Edge Along);
  Path splitOff(const llvm::Instruction &At, Term Condition);
  void giveUp(Gap::ReasonType Reason, const llvm::Instruction &At);

  // ExecuteInstructions.cpp.
  llvm::SmallVector<Term, 4> values(llvm::User::const_op_range Operands);
  Term execute(const llvm::Instruction &I);
  Term executeWatched(const llvm::Instruction &I);
  Term reserve(const llvm::AllocaInst &Local);
  Term load(const llvm::LoadInst &Load);
  bool isFromEntry(Term Value, Term Pointer);
  void store(const llvm::StoreInst &Store);
  Term synchronize(const llvm::Instruction &I);

  // ExecuteLoops.cpp.
  bool isPeeled(const LoopPlan &Loop) const;
  /// A loop over the elements of a container is mostly short, or over those
  /// that the run knows.
  bool isInModel() const {
    return Top->Info.Function->hasFnAttribute(TrustedAttribute);
  }
  void allowForGrowth(const LoopPlan &Loop, const LoopRecord &Record);
  void runLoop(LoopPlan &Loop);
  void iterate(LoopPlan &Loop);
  void unroll(LoopPlan &Loop);
  void followInput(Unrolling &State, unsigned Open, uint64_t Spent);
  void generalize(LoopPlan &Loop);
  void forgetMemory(const LoopEffects &Does, const LoopRecord &Record);
  Term known(const llvm::Value &V);
  bool isKeptFromEarlierIteration(Term Variable);

  // ExecuteCalls.cpp.
  Term call(const llvm::CallBase &Call);
  Term intrinsic(const llvm::IntrinsicInst &Call,
                 llvm::ArrayRef<Term> Arguments);
  Term callThrough(const llvm::CallBase &Call, llvm::ArrayRef<Term> Arguments,
                   Edges &Raises);
  Term callTarget(const llvm::CallBase &Call, const llvm::Function *Callee,
                  llvm::ArrayRef<Term> Arguments, Edges &Raises);
  const llvm::Function *bodyToEnter(CallRecord &Record);
  Term skip(CallRecord &Record);
  void releaseFor(const CallRecord &Record);
  Term callUnknown(CallRecord &Record);
  bool followsUnwind(const llvm::CallBase &Call) const;

  ObligationEncoder Checks{*this};
  ModelEncoder Library{*this, Checks};
  Activation *Top = nullptr;
  /// How many loops and calls are open.
  unsigned Nesting = 0;
  /// How many of those loops are irreducible.
  unsigned Tangled = 0;
  uint64_t CalleeWork;
  unsigned TermsPaidFor = 0;
  bool HasAssert = false;
};

} // namespace refute

#endif // REFUTE_LIB_SYMBOLIC_EXECUTOR_H
