//===- Guesses.cpp - Candidates for invariants ----------------------------===//

#include "Guesses.h"
#include "refute/Summary/FunctionSummary.h"
#include "llvm/IR/InstIterator.h"
#include <set>

using namespace llvm;
using namespace refute;

/// The numbers that the code around the cells of \p Group names, the sizes that
/// its sites allow, and their neighbours. In rising order.
static std::vector<int64_t> thresholds(Program &P, const CellGroup &Group) {
  constexpr size_t MaxFunctions = 64, MaxNumbers = 16;
  FunctionSet Around;
  for (const Cell *C : Group.Cells)
    for (const Instruction *I :
         concat<const Instruction *const>(C->Stores, C->Loads))
      Around.insert(I->getFunction());
  size_t Own = Around.size();
  for (const Function *F : to_vector(Around)) {
    for (const Function *Callee : directCallees(*F))
      if (!Callee->isDeclaration())
        Around.insert(Callee);
    if (P.host(*F).role(*F) == FunctionRole::Helper)
      Around.insert_range(directCallers(*F));
  }

  // What a site needs comes first, since there may be too many.
  SetVector<int64_t> Numbers;
  ArrayRef<const Function *> Read =
      Around.getArrayRef().take_front(std::max(Own, MaxFunctions));
  for (const Function *F : Read)
    for (const Obligation &O : P.census(*F).all())
      if (!O.IsTrivial && (O.Shape == Obligation::Subscript ||
                           O.Shape == Obligation::ShiftCount))
        Numbers.insert(static_cast<int64_t>(O.Limit));
  for (const Function *F : Read)
    for (const Instruction &I : instructions(*F))
      if (isa<ICmpInst, StoreInst, SelectInst, PHINode>(I) || I.isIntDivRem() ||
          I.getOpcode() == Instruction::And)
        for (const Value *Operand : I.operand_values())
          if (const auto *Number = dyn_cast<ConstantInt>(Operand);
              Number && Number->getValue().isSignedIntN(48) &&
              !Number->getValue().abs().ule(1))
            Numbers.insert(Number->getSExtValue());

  std::set<int64_t> All = {-1, 0, 1, 2};
  for (int64_t Number : Numbers.getArrayRef().take_front(MaxNumbers))
    All.insert({Number - 1, Number, Number + 1});
  return {All.begin(), All.end()};
}

/// Adds \p Shape with each of \p Limits that a number of \p Bits can be on
/// either side of.
template <typename Range>
static void addBounds(Invariant Shape, Range &&Limits, unsigned Bits,
                      std::vector<Ladder> &Into) {
  bool IsSigned = CmpInst::isSigned(Shape.Test);
  int64_t Least = IsSigned ? minIntN(Bits) : 0;
  int64_t Most = maxIntN(std::min(Bits + !IsSigned, 64U));
  Ladder &Own = Into.emplace_back();
  for (int64_t Limit : Limits) {
    Shape.Limit = Limit;
    if (Least <= Limit && Limit <= Most &&
        Limit != (ICmpInst::isLE(Shape.Test) ? Most : Least))
      Own.Rungs.push_back(Shape);
  }
}

static bool areComparable(const Cell &A, const Cell &B) {
  return !A.IsPointer && !B.IsPointer &&
         (A.IsSigned == B.IsSigned || A.Bits != B.Bits);
}

/// The values of \p C, if it is only ever given constants, and few.
static std::set<int64_t> statesOf(const Cell &C) {
  constexpr size_t MaxStates = 6;
  std::set<int64_t> States = {0};
  SmallSetVector<const Value *, 8> Values;
  for (const Instruction *Store : C.Stores)
    if (isa<StoreInst>(Store))
      Values.insert(Store->getOperand(0));
  for (unsigned I = 0; I != Values.size(); ++I) {
    if (const auto *Number = dyn_cast<ConstantInt>(Values[I]);
        Number && Number->getBitWidth() <= 64)
      States.insert(Number->getSExtValue());
    else if (isa<PHINode, SelectInst>(Values[I]))
      Values.insert_range(drop_begin(cast<User>(Values[I])->operand_values(),
                                     isa<SelectInst>(Values[I])));
    else
      return {};
  }
  return States.size() <= MaxStates ? States : std::set<int64_t>();
}

/// Whether \p C only names a state, so that its size means nothing.
static bool isFlag(const CellGroup &Group, const Cell &C) {
  return !is_contained(Group.Operands, &C) && statesOf(C).size() > 1 &&
         is_contained(Group.Tested, &C);
}

bool refute::isStateMachine(const CellGroup &Group) {
  return any_of(Group.Tested,
                [](const Cell *C) { return statesOf(*C).size() > 2; });
}

std::vector<Ladder> refute::guessPlain(Program &P, const CellGroup &Group) {
  std::vector<int64_t> Limits = thresholds(P, Group);
  auto AtMost = [](bool IsSigned) {
    return IsSigned ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE;
  };
  std::vector<Ladder> All;
  for (const Cell *C : Group.Cells) {
    if (!C->IsPointer) {
      addBounds({C, AtMost(C->IsSigned)}, Limits, C->Bits, All);
      addBounds({C, CmpInst::getSwappedPredicate(AtMost(C->IsSigned))},
                reverse(Limits), C->Bits, All);
    }
    if (C->IsPointer || C->IsSigned)
      All.push_back({{{C, CmpInst::ICMP_NE}}});
  }
  for (auto [A, B] : Group.Pairs) {
    if (!areComparable(*A, *B) || isFlag(Group, *A) || isFlag(Group, *B))
      continue;
    CmpInst::Predicate Weak = AtMost((A->Bits < B->Bits ? B : A)->IsSigned);
    for (auto [Low, High] : {std::pair(A, B), std::pair(B, A)})
      All.push_back({{{Low, CmpInst::getStrictPredicate(Weak), 0, High},
                      {Low, Weak, 0, High}}});
  }
  for (auto [A, B] : Group.Sums) {
    if (!areComparable(*A, *B))
      continue;
    CmpInst::Predicate Test = AtMost((A->Bits < B->Bits ? B : A)->IsSigned);
    addBounds({A, Test, 0, nullptr, B}, Limits, 32, All);
    addBounds({A, CmpInst::getSwappedPredicate(Test), 0, nullptr, B},
              reverse(Limits), 32, All);
  }
  for (auto [A, B] : Group.Differences)
    if (!A->IsPointer && !B->IsPointer && !A->IsSigned && !B->IsSigned &&
        A->Bits == B->Bits)
      addBounds({A, CmpInst::ICMP_ULE, 0, nullptr, B, /*IsDifference=*/true},
                Limits, A->Bits, All);
  return All;
}

std::vector<Ladder> refute::guessConditional(const CellGroup &Group,
                                             ArrayRef<Ladder> Plain) {
  constexpr size_t MaxLadders = 64;
  SmallVector<Invariant::Condition> Conditions;
  for (const Cell *Flag : Group.Tested) {
    if (std::set<int64_t> States = statesOf(*Flag); States.size() > 2) {
      for (int64_t State : States)
        Conditions.push_back({Flag, State, true});
    } else {
      Conditions.push_back({Flag, 0, false});
      if (!States.empty() || Flag->Bits == 8)
        Conditions.push_back({Flag, 0, true});
    }
  }
  // What limits an operand bears on its site too.
  SmallPtrSet<const Cell *, 8> Bearing(from_range, Group.Operands);
  for (auto [A, B] : Group.Pairs)
    if (is_contained(Group.Operands, A) || is_contained(Group.Operands, B))
      Bearing.insert({A, B});
  std::vector<Ladder> All;
  for (const Invariant::Condition &While : Conditions)
    for (const Ladder &Like : Plain) {
      if (Like.Rungs.empty() || All.size() == MaxLadders)
        continue;
      auto Cells = Like.Rungs.front().cells();
      if (is_contained(Cells, While.Flag) || none_of(Cells, [&](const Cell *C) {
            return Cells.size() == 1 ? Bearing.contains(C)
                                     : is_contained(Group.Operands, C);
          }))
        continue;
      for (Invariant &Rung : All.emplace_back(Ladder{Like.Rungs}).Rungs)
        Rung.While = While;
    }
  return All;
}
