//===- Goals.cpp - What is worth asking of a run --------------------------===//

#include "Pursuit.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

bool Goals::Pursuit::ask(const Choice &C, Wish Wanted,
                         Attempt::PurposeType Purpose, PlaceId Way) {
  std::optional<Sample> Made = Solver.solve(Wanted);
  if (Made)
    Found.push_back({std::move(*Made), Purpose, Way, C.Context, C.Progress});
  return Made.has_value();
}

/// Tries the value that only just turns the branch first. A count that is
/// larger than it need be makes for long files and runs.
bool Goals::Pursuit::askModestly(const Choice &C, const Wish &Wanted,
                                 Attempt::PurposeType Purpose, PlaceId Way) {
  Node Test = Values[C.Subject];
  bool IsOrder = Test.Op >= Opcode::Ult && Test.Op <= Opcode::Sle;
  if (C.Kind == Choice::Branch &&
      (IsOrder || Test.Op == (Test.Value ? Opcode::Eq : Opcode::Ne))) {
    Word Distance = Values.binary(Opcode::Sub, Values.word(Test.A),
                                  Values.word(Test.B), Test.From);
    Word IsClose = Values.binary(
        Opcode::Ule,
        Values.binary(Opcode::Add, Distance, plain(IsOrder), Test.From),
        plain(1 + IsOrder), Test.From);
    Wish Modest = Wanted;
    Modest.Holds = Values.both(Wanted.Holds, IsClose);
    Modest.MayStray = false;
    if (ask(C, Modest, Purpose, Way))
      return true;
  }
  return ask(C, Wanted, Purpose, Way);
}

void Goals::Pursuit::urgent(const Choice &C) {
  switch (C.Kind) {
  case Choice::Branch:
    tryConstant(C);
    tryLines(C);
    [[fallthrough]];
  case Choice::Switch:
    return turnAll(C, Urgent);
  case Choice::Check:
    return breakCheck(C);
  case Choice::Position:
    return relocate(C);
  case Choice::Entry:
    return tryEntries(C);
  default:
    return;
  }
}

void Goals::Pursuit::leisurely(const Choice &C) {
  if (C.Kind == Choice::Branch || C.Kind == Choice::Switch)
    turnAll(C, Leisurely);
  Node N = Values[C.Subject];
  if (!(N.Sources & (FromFile | FromWord)))
    return;
  if (C.Kind == Choice::Allocation || C.Kind == Choice::Count) {
    if (C.Occurrence || !allows(keyOf(OnExtreme, C.Place, C.Context)))
      return;
    strain(C, subject(C), 64);
    if (C.Kind == Choice::Allocation) {
      wrap(C);
      if (N.Value > 1)
        ask(C,
            wish(C, between(subject(C), 0, std::min<uint64_t>(N.Value / 2, 8))),
            Attempt::Strain);
    }
    return;
  }
  // The bound of a loop, or any number that is ordered against another.
  bool IsOrder = N.Op >= Opcode::Ult && N.Op <= Opcode::Sle;
  bool IsBound =
      (N.Op == Opcode::Eq || N.Op == Opcode::Ne) && C.Occurrence == 1;
  if (C.Kind != Choice::Branch || isLibraryPlace(C.Place) ||
      !(IsBound || (IsOrder && !C.Occurrence)) ||
      !allows(keyOf(OnExtreme, C.fork(), C.Context)))
    return;
  for (NodeId Side : {N.A, N.B})
    if (Values[Side].Sources & (FromFile | FromWord) &&
        AddressSpace::poolOf(Values[Side].Value) == AddressSpace::Nowhere)
      strain(C, Values.word(Side), N.From);
}

std::vector<Attempt> Goals::pursue(Machine &M, const Sample &Start, Depth How,
                                   std::optional<uint32_t> NewFrom,
                                   Budget &Work) {
  M.Values.unlimit();
  for (const Choice &C : M.Path.Choices)
    if ((C.Kind == Choice::Branch || C.Kind == Choice::Switch) &&
        M.Values[C.Subject].Sources & FromFile)
      noteSteered(C.Place);
  Pursuit Run(*this, M, Start, Work);
  Run.IsNovel = NewFrom.has_value();
  Run.NewFrom = NewFrom.value_or(0);
  if (NewFrom && !M.Path.Choices.empty() && How == Urgent)
    Run.repair(*NewFrom);
  if (How == Urgent)
    Run.unblock();
  if (NewFrom && How == Leisurely)
    Run.sequel(*NewFrom);
  Work.spend(4 * M.Path.Choices.size());
  for (const Choice &C : M.Path.Choices)
    if (C.Subject && How == Urgent)
      Run.urgent(C);
    else if (C.Subject && How == Leisurely)
      Run.leisurely(C);
  // There may be too many, and the last are the likeliest to matter.
  for (const Choice &C : reverse(M.Path.Choices))
    if (How == Thorough &&
        (C.Kind == Choice::Branch || C.Kind == Choice::Switch) &&
        C.Occurrence < 3 &&
        M.Values[C.Subject].Sources & (FromFile | FromArgument))
      Run.turnAll(C, Thorough);
  return std::move(Run.Found);
}

std::optional<Sample> Goals::turn(Machine &M, const Sample &Start,
                                  const Choice &Branch, Budget &Work) {
  M.Values.unlimit();
  Word Subject = M.Values.word(Branch.Subject);
  return InputSolver(M, Start, Solvers, Work)
      .solve({.Holds = Subject.Bits ? M.Values.negation(Subject) : Subject,
              .Before = static_cast<size_t>(&Branch - M.Path.Choices.data())});
}

void Goals::close(const Attempt &Done) {
  Spent[keyOf(OnCheckSite, Done.Way)] = UINT_MAX;
}

void Goals::renew() {
  IsRenewed = true;
  for (auto &[Key, Count] : Spent)
    if (is_contained({OnWay, OnCheck, OnCheckSite}, static_cast<Topic>(Key)) &&
        Count != UINT_MAX)
      Count = 0;
}

bool Goals::hasUntried(const Machine &M) const {
  return any_of(M.Path.Choices, [&](const Choice &C) {
    if (!(M.Values[C.Subject].Sources & FromFile) || isLibraryPlace(C.Place))
      return false;
    if (C.Kind == Choice::Branch)
      return !Reached.hasWay(C.Other) &&
             Spent.lookup(keyOf(OnWay, C.Other)) < SampleCost;
    return C.Kind == Choice::Check &&
           Spent.lookup(keyOf(OnCheckSite, C.Place)) < SampleCost &&
           !Spent.lookup(keyOf(OnHope, C.Place, shapeOf(M.Values[C.Subject])));
  });
}
