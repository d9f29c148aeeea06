//===- Groups.cpp - Which cells belong together ---------------------------===//

#include "Groups.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace refute;

namespace {
using CellSet = SmallSetVector<const Cell *, 4>;
using CellPair = std::pair<const Cell *, const Cell *>;

/// Reads the functions that use a family of cells for how these are related.
class Relations {
public:
  explicit Relations(ArrayRef<Cell *> Family);

  /// From the closest relation to the loosest.
  SetVector<CellPair> Computed, StoredTogether, UsedTogether;
  SetVector<CellPair> Sums, Differences;
  CellSet Operands, Tested;

private:
  CellSet sourcesOf(ArrayRef<const Value *> Roots) const;
  void read(const Function &F);
  void read(const Instruction &I);

  DenseMap<const Value *, CellSet> Loaded, Stored;
};
} // namespace

static void relate(const CellSet &These, const CellSet &Those,
                   SetVector<CellPair> &Into) {
  constexpr size_t MaxCells = 12;
  for (const Cell *A : These.getArrayRef().take_front(MaxCells))
    for (const Cell *B : Those.getArrayRef().take_front(MaxCells))
      if (A != B && !A->IsShared && !B->IsShared)
        Into.insert(A->Number < B->Number ? CellPair(A, B) : CellPair(B, A));
}

/// The cells that \p Roots are computed from, as far as a short look tells.
CellSet Relations::sourcesOf(ArrayRef<const Value *> Roots) const {
  constexpr unsigned MaxValues = 32, MaxBlocks = 4;
  CellSet Found;
  SmallSetVector<const Value *, 16> Values(from_range, Roots);
  for (unsigned Next = 0; Next != Values.size() && Next != MaxValues; ++Next) {
    const Value *V = Values[Next];
    if (auto Known = Loaded.find(V); Known != Loaded.end()) {
      Found.insert_range(Known->second);
    } else if (const auto *Call = dyn_cast<CallBase>(V)) {
      Values.insert_range(Call->args());
      if (const Function *Callee = Program::callee(*Call);
          Callee && Callee->size() <= MaxBlocks)
        for (const BasicBlock &Block : *Callee)
          if (isa<ReturnInst>(Block.back()))
            Values.insert_range(Block.back().operand_values());
    } else if (isa<BinaryOperator, CastInst, CmpInst, PHINode, SelectInst>(V)) {
      Values.insert_range(cast<User>(V)->operand_values());
    }
  }
  return Found;
}

void Relations::read(const Instruction &I) {
  auto OfOperand = [&](unsigned Number) {
    return sourcesOf(I.getOperand(Number));
  };
  if (isa<ICmpInst>(I) || I.isIntDivRem() ||
      I.getOpcode() == Instruction::Sub) {
    CellSet Both = sourcesOf({I.getOperand(0), I.getOperand(1)});
    relate(Both, Both, Computed);
    if (isa<ICmpInst>(I) && isa<Constant>(I.getOperand(1)) && Both.size() == 1)
      Tested.insert(Both.front());
  }
  if (isa<SwitchInst>(I) || (isa<TruncInst>(I) && I.getType()->isIntegerTy(1)))
    Tested.insert_range(OfOperand(0));
  if (I.getOpcode() == Instruction::Add)
    relate(OfOperand(0), OfOperand(1), Sums);
  if (I.getOpcode() == Instruction::Sub)
    if (CellSet Left = OfOperand(0), Right = OfOperand(1);
        Left.size() == 1 && Right.size() == 1 && Left != Right)
      Differences.insert({Left.front(), Right.front()});
  if (I.isIntDivRem() || I.isShift())
    Operands.insert_range(OfOperand(1));
  else if (isa<GetElementPtrInst, CallBase>(I))
    Operands.insert_range(sourcesOf(to_vector(I.operand_values())));
  if (auto Known = Stored.find(&I); Known != Stored.end() && isa<StoreInst>(I))
    relate(Known->second, OfOperand(0), Computed);
}

/// 1 if \p I stores a value that it has raised, -1 if it has lowered it, else
/// 0.
static int directionOf(const Instruction &I) {
  using namespace PatternMatch;
  const Value *Stored = isa<StoreInst>(I) ? I.getOperand(0) : nullptr;
  if (!Stored)
    return 0;
  if (match(Stored, m_TruncOrSelf(m_CombineOr(m_Sub(m_Value(), m_Value()),
                                              m_Add(m_Value(), m_Negative())))))
    return -1;
  return match(Stored, m_TruncOrSelf(m_Add(m_Value(), m_Value())));
}

void Relations::read(const Function &F) {
  CellSet Reads, Writes, Raised, Lowered;
  for (const Instruction &I : instructions(F)) {
    read(I);
    Reads.insert_range(Loaded.lookup(&I));
    Writes.insert_range(Stored.lookup(&I));
    if (int Direction = directionOf(I))
      (Direction > 0 ? Raised : Lowered).insert_range(Stored.lookup(&I));
  }
  relate(Raised, Lowered, Sums);
  if (!memberMark(F).constructs())
    relate(Writes, Writes, StoredTogether);
  Writes.insert_range(Reads);
  relate(Reads, Writes, UsedTogether);
}

Relations::Relations(ArrayRef<Cell *> Family) {
  FunctionSet Users;
  for (const Cell *C : Family) {
    for (const Instruction *I : C->Loads)
      Loaded[I].insert(C);
    for (const Instruction *I : C->Stores)
      Stored[I].insert(C);
    for (const Instruction *I :
         concat<const Instruction *const>(C->Loads, C->Stores))
      Users.insert(I->getFunction());
  }
  // What an accessor returns is used by its callers.
  for (const Function *F : to_vector(Users))
    if (F->size() == 1)
      Users.insert_range(directCallers(*F));
  for (const Function *F : Users)
    read(*F);
}

std::vector<CellGroup> refute::groupCells(ArrayRef<Cell *> Family) {
  constexpr size_t MaxCells = 8;
  Relations Found(Family);
  std::vector<CellGroup> Groups(Family.size());
  DenseMap<const Cell *, CellGroup *> GroupOf;
  for (auto [C, Own] : zip(Family, Groups)) {
    Own.Cells = {C};
    GroupOf[C] = &Own;
  }
  for (auto [A, B] :
       concat<const CellPair>(Found.Computed, Found.Sums, Found.StoredTogether,
                              Found.UsedTogether)) {
    CellGroup *Kept = GroupOf[A], *Joined = GroupOf[B];
    if (Kept == Joined || Kept->Cells.size() + Joined->Cells.size() > MaxCells)
      continue;
    for (const Cell *C : std::exchange(Joined->Cells, {}))
      GroupOf[Kept->Cells.emplace_back(C)] = Kept;
  }
  // A mere statistic is stored along with everything, and bounds nothing.
  CellSet Consulted = Found.Operands;
  Consulted.insert_range(Found.Tested);
  for (auto [A, B] : Found.Computed)
    Consulted.insert_range(ArrayRef{A, B});
  for (auto [A, B] : Found.StoredTogether)
    if (Consulted.contains(A) && Consulted.contains(B))
      Found.Computed.insert({A, B});
  for (auto [A, B] : Found.Computed)
    if (GroupOf[A] == GroupOf[B])
      GroupOf[A]->Pairs.emplace_back(A, B);
  for (auto [A, B] : Found.Sums)
    if (GroupOf[A] == GroupOf[B])
      GroupOf[A]->Sums.emplace_back(A, B);
  for (auto [A, B] : Found.Differences)
    if (GroupOf[A] == GroupOf[B])
      GroupOf[A]->Differences.emplace_back(A, B);
  for (const Cell *C : Found.Operands)
    GroupOf[C]->Operands.push_back(C);
  for (const Cell *C : Found.Tested)
    GroupOf[C]->Tested.push_back(C);
  erase_if(Groups, [](const CellGroup &G) { return G.Cells.empty(); });
  return Groups;
}
