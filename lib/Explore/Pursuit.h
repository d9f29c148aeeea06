//===- Pursuit.h - The goals of one run -------------------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_PURSUIT_H
#define REFUTE_LIB_EXPLORE_PURSUIT_H

#include "Goals.h"

namespace refute::explore {

using machine::Choice;
using machine::Machine;
using machine::Node;
using machine::Opcode;
using machine::PlaceId;
using machine::Tape;
using machine::Word;

/// What a count in Goals::Spent is about.
enum Topic : uint8_t {
  /// A way that no run has taken.
  OnWay,
  /// A known way in a new context.
  OnSlot,
  /// One constant of a table, and all of them.
  OnConstant,
  OnConstants,
  /// The failure of a check with one kind of operand in one context, and in
  /// all.
  OnCheck,
  OnCheckSite,
  /// The same, by a file that leaves the path of the run.
  OnStray,
  /// The extreme values of a number.
  OnExtreme,
  /// Fresh bytes for an offset.
  OnPosition,
  /// The other entries of a table of pointers.
  OnEntry,
  /// Lines of text for a reader of lines.
  OnLine,
  /// One kind of record after another.
  OnSequel,
  /// A word as a repair.
  OnWord,
  /// A known way shortly before new code, or before a failure.
  OnNearby,
  OnFailure,
  /// A way that runs have taken, but not because of the file.
  OnUnsteered,
  /// A way that the input only leads to through earlier branches.
  OnBlocked,
  /// Counts the times that a check could not fail on any path.
  OnHope,
  /// No count, but the most visits that have followed a choice.
  OnReach,
};

/// A query counts as one, and one that gives a sample as this.
inline constexpr unsigned SampleCost = 4;

/// How much may be spent on one goal.
constexpr unsigned allowance(Topic About) {
  switch (About) {
  case OnWay:
    return 32;
  case OnSlot:
    return 4;
  case OnConstant:
    return 1;
  case OnConstants:
    return 600;
  case OnCheck:
    return 12;
  case OnCheckSite:
    return 150;
  case OnStray:
  case OnExtreme:
    return 2;
  case OnPosition:
    return 12;
  case OnEntry:
    return 1;
  case OnLine:
    return 2;
  case OnSequel:
    return 200;
  case OnWord:
    return 1;
  case OnNearby:
    return 8;
  case OnFailure:
    return 4;
  case OnUnsteered:
    return 3;
  case OnBlocked:
    return 16;
  case OnHope:
    return 2;
  case OnReach:
    return 0;
  }
  return 0;
}

/// How many samples one run may lead to.
inline constexpr size_t MaxAttempts = 256;

inline uint64_t keyOf(Topic About, uint32_t A, uint64_t B = 0) {
  return uint64_t(machine::mix(A, B)) << 8 | About;
}

/// A check whose operand was computed in another way is worth new tries.
inline uint64_t shapeOf(const Node &Test) {
  return uint64_t(Test.High - Test.Low) << 8 | Test.Depth;
}

/// The goals of one run.
class Goals::Pursuit {
public:
  Pursuit(Goals &All, Machine &M, const Sample &Start, Budget &Work)
      : All(All), Reached(All.Reached), M(M), Values(M.Values),
        Choices(M.Path.Choices), Work(Work), Start(Start),
        Solver(M, Start, All.Solvers, Work) {}

  void urgent(const Choice &C);
  void leisurely(const Choice &C);
  void repair(uint32_t From);
  void turnAll(const Choice &C, Depth How);
  void unblock();
  void sequel(uint32_t From);

  std::vector<Attempt> Found;
  /// Whether the run has come to new code, and at which visit.
  bool IsNovel = false;
  uint32_t NewFrom = 0;

private:
  /// Counts one more try at \p Key, unless there have been enough.
  bool allows(uint64_t Key) {
    unsigned &Spent = All.Spent[Key];
    return Spent < allowance(static_cast<Topic>(Key)) &&
           Found.size() < MaxAttempts && !Work.isExhausted() && ++Spent;
  }
  Word subject(const Choice &C) const { return Values.word(C.Subject); }
  /// Holds if the truth value of \p C is the other one.
  Word opposite(const Choice &C) {
    return subject(C).Bits ? Values.negation(subject(C)) : subject(C);
  }
  Word between(Word Number, uint64_t Least, uint64_t Most) {
    return Values.binary(
        Opcode::Ule, Values.binary(Opcode::Sub, Number, machine::plain(Least)),
        machine::plain(Most - Least));
  }
  bool ask(const Choice &C, Wish Wanted, Attempt::PurposeType Purpose,
           PlaceId Way = 0);
  bool askModestly(const Choice &C, const Wish &Wanted,
                   Attempt::PurposeType Purpose, PlaceId Way);
  Wish wish(const Choice &C, Word Holds) const {
    // The end of the file is seen by the library.
    return {.Holds = Holds,
            .Before = static_cast<size_t>(&C - Choices.data()),
            .MayChangeArguments =
                Values[C.Subject].Sources == machine::FromArgument &&
                C.Kind == Choice::Check && !subject(C).Bits,
            .MayGrow =
                C.Kind == Choice::Branch && machine::isLibraryPlace(C.Place)};
  }
  void turn(const Choice &C, PlaceId Way, llvm::function_ref<Word()> Holds,
            Depth How);
  void revisit(const Choice &C, PlaceId Way, llvm::function_ref<Word()> Holds,
               Depth How);
  bool continueMagic(const Choice &C);
  void tryConstant(const Choice &C);
  void tryLines(const Choice &C);
  void breakCheck(const Choice &C);
  void relocate(const Choice &C);
  void tryEntries(const Choice &C);
  void strain(const Choice &C, Word Number, unsigned Width);
  void wrap(const Choice &C);

  Goals &All;
  const Coverage &Reached;
  Machine &M;
  Tape &Values;
  llvm::ArrayRef<Choice> Choices;
  Budget &Work;
  const Sample &Start;
  InputSolver Solver;
  /// The ways that a sample has been made for, from this run.
  llvm::DenseSet<uint64_t> Served;
};

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_PURSUIT_H
