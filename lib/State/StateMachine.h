//===- StateMachine.h - The states that calls can reach ---------*- C++ -*-===//

#ifndef REFUTE_LIB_STATE_STATEMACHINE_H
#define REFUTE_LIB_STATE_STATEMACHINE_H

#include "Operation.h"

namespace refute {

/// Searches the states that some operations reach from a fresh start for one in
/// which a call meets a condition. It computes with numbers, and tries only the
/// arguments that the code suggests.
class StateMachine {
public:
  /// The value of each slot.
  using State = llvm::SmallVector<uint64_t, 8>;

  /// A call of Last for which Condition, one of its terms, holds.
  struct Goal {
    Operation *Last;
    Term Condition;
  };
  /// Gives the operations that may change a slot.
  using Writers =
      llvm::function_ref<llvm::SmallVector<Operation *>(const Slot &)>;
  /// Gives the condition under which a call may come before the last.
  using Restriction = llvm::function_ref<Term(Operation &)>;

  /// Without \p Constructors, the state is that of the statics.
  StateMachine(CellIndex &Index, Budget &Work, Goal Wanted,
               llvm::ArrayRef<Operation *> Constructors, Writers WritersOf,
               Restriction Allows);
  ~StateMachine();

  struct Found {
    std::vector<CallSequence::Call> Calls;
    /// The operations that they use, and the state before the last call.
    llvm::SmallSetVector<Operation *, 4> Used;
    State Last;
  };
  /// A short sequence with small arguments that meets the goal.
  std::optional<Found> search();

  uint64_t valueOf(const Slot &S, const State &In) const {
    return In[llvm::find(Slots, S) - Slots.begin()];
  }

private:
  /// An operation, ready to be run.
  struct Move;
  /// A move with one of its lists of arguments.
  struct Action {
    Move *Does = nullptr;
    unsigned Arguments = 0;
    unsigned Times = 1;
  };
  struct Node {
    State Values;
    const Node *Parent;
    Action By;
  };

  void gatherSlots(Goal Wanted, Writers WritersOf);
  void addSlotsOf(Operation &Op, Term T);
  void chooseArguments(Move &M, llvm::ArrayRef<llvm::APInt> Numbers);
  State initialState();

  std::optional<State> apply(Action A, const State &From);
  std::optional<Action> meetsGoal(const State &In);
  bool isNovel(const State &Values);
  const Node *visit(const Node *Parent, Action By, State Values);
  void expand(const Node &From, Action By);
  std::optional<State> simulate(llvm::ArrayRef<Action> Actions);
  void shrink(std::vector<Action> &Actions);
  Found describe(llvm::ArrayRef<Action> Actions);

  CellIndex &Index;
  Budget *Work;
  /// The first Steering of them decide on the goal. The others only tell
  /// whether a call fails.
  llvm::SmallVector<Slot, 8> Slots;
  size_t Steering = 0;
  llvm::SmallSetVector<Operation *, 8> Operations;
  std::vector<std::unique_ptr<Move>> Starts, Moves;
  std::unique_ptr<Move> Final;

  std::deque<Node> Nodes;
  /// The states that give some slot a new value go first.
  std::deque<const Node *> Novel, Others;
  llvm::DenseSet<llvm::ArrayRef<uint64_t>> Seen;
  llvm::DenseSet<std::pair<unsigned, uint64_t>> SeenValues;
  const Node *Hit = nullptr;
  unsigned NovelRepeats = 0, OtherRepeats = 0;
};

} // namespace refute

#endif
