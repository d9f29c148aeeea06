//===- TermTable.cpp - Keeps one copy of each term ------------------------===//

#include "TermTable.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace refute;

static constexpr unsigned InitialSlots = 256;

static uint64_t mix(uint64_t Hash, uint64_t Value) {
  Hash = (Hash ^ Value) * 0x9e3779b97f4a7c15;
  return Hash ^ (Hash >> 32);
}

static uint64_t hashConstant(const APInt &Value) {
  uint64_t Hash = mix(0, Value.getBitWidth());
  for (uint64_t Word : ArrayRef(Value.getRawData(), Value.getNumWords()))
    Hash = mix(Hash, Word);
  return Hash;
}

static uint64_t hashOperation(Op O, unsigned Width, ArrayRef<Term> Operands,
                              unsigned LowBit) {
  uint64_t Hash = mix(0, uint64_t(LowBit) << 32 ^ Width << 8 ^ unsigned(O));
  for (Term Operand : Operands)
    Hash = mix(Hash, Operand->id());
  return Hash;
}

/// How many low bits of the operation \p T its operands show to be zero.
static unsigned countLowZeros(Term T) {
  auto Of = [T](unsigned I) { return TermTable::lowZeros(T->operand(I)); };
  auto IsZero = [&](unsigned I) { return Of(I) == T->operand(I)->width(); };
  auto Amount = [T]() -> unsigned {
    return T->operand(1)->value().getLimitedValue(T->width());
  };
  switch (T->op()) {
  case Op::And:
    return std::max(Of(0), Of(1));
  case Op::Or:
  case Op::Xor:
  case Op::Add:
  case Op::Sub:
  case Op::Offset:
  case Op::URem:
  case Op::SRem:
    return std::min(Of(0), Of(1));
  case Op::Mul:
    return Of(0) + Of(1);
  case Op::Shl:
    return Of(0) + (T->operand(1)->isConstant() ? Amount() : 0);
  case Op::LShr:
  case Op::AShr:
    return T->operand(1)->isConstant() ? Of(0) - std::min(Of(0), Amount()) : 0;
  case Op::Ite:
    return std::min(Of(1), Of(2));
  case Op::ZExt:
  case Op::SExt:
    return Of(0);
  case Op::Extract:
    return Of(0) - std::min(Of(0), T->lowBit());
  case Op::Concat:
    return Of(1) + (IsZero(1) ? Of(0) : 0);
  default:
    return 0;
  }
}

TermTable::TermTable() : Slots(new Term[InitialSlots]), Hashes(InitialSlots) {
  for (bool Value : {false, true})
    Truths[Value] = constant(APInt(1, Value));
}

TermTable::~TermTable() {
  for (Term T : Wide) {
    if (T->isConstant())
      T->Value->~APInt();
    else
      T->Domain->~ConstantRange();
  }
}

void TermTable::grow() {
  constexpr size_t Large = 1 << 14;
  size_t Size = Hashes.size() * (Hashes.size() < Large ? 4 : 2);
  auto OldSlots =
      std::exchange(Slots, std::make_unique_for_overwrite<Term[]>(Size));
  auto OldHashes = std::exchange(Hashes, std::vector<uint32_t>(Size));
  for (auto [Index, Hash] : enumerate(OldHashes))
    if (Hash)
      find(Hash, [](Term) { return false; }) = OldSlots[Index];
}

template <typename Predicate>
Term &TermTable::find(uint64_t Hash, Predicate Matches) {
  uint32_t Short = Hash | 1U << 31;
  for (size_t Mask = Hashes.size() - 1, I = Short & Mask;; I = (I + 1) & Mask) {
    if (Hashes[I] == Short && Matches(Slots[I]))
      return Slots[I];
    if (!Hashes[I]) {
      Hashes[I] = Short;
      return Slots[I] = nullptr;
    }
  }
}

TermNode *TermTable::allocate(Op O, unsigned Width) {
  auto *Node = new (Memory.Allocate<TermNode>()) TermNode;
  Node->Opcode = O;
  Node->Width = Width;
  Node->Id = NumTerms++;
  return Node;
}

Term TermTable::constant(const APInt &Value) {
  if (size_t(NumTerms - NumVariables) * 2 > Hashes.size())
    grow();
  unsigned Width = Value.getBitWidth();
  Term &Slot = find(hashConstant(Value), [&](Term T) {
    return T->isConstant() && T->width() == Width && T->value() == Value;
  });
  if (Slot)
    return Slot;
  TermNode *Node = allocate(Op::Constant, Width);
  Node->Value = new (Memory.Allocate<APInt>()) APInt(Value);
  Node->LowZeros = Value.countr_zero();
  if (Value.needsCleanup())
    Wide.push_back(Node);
  return Slot = Node;
}

Term TermTable::variable(const ConstantRange &Domain, uint16_t Traits,
                         unsigned Birth) {
  assert(!Domain.isEmptySet() && "a variable must have a value");
  TermNode *Node = allocate(Op::Variable, Domain.getBitWidth());
  Node->Domain = new (Memory.Allocate<ConstantRange>()) ConstantRange(Domain);
  Node->Traits = Traits;
  Node->Birth = Birth;
  Node->Index = NumVariables++;
  Node->VariableMask = uint64_t(1) << Node->Index % 64;
  if (Domain.getLower().needsCleanup())
    Wide.push_back(Node);
  return Node;
}

Term TermTable::operation(Op O, unsigned Width, ArrayRef<Term> Operands,
                          unsigned LowBit, const LookupTable *Table) {
  if (size_t(NumTerms - NumVariables) * 2 > Hashes.size())
    grow();
  Term &Slot = find(hashOperation(O, Width, Operands, LowBit), [&](Term T) {
    return T->op() == O && T->width() == Width && T->Index == LowBit &&
           T->operands() == Operands && (!Table || T->Table == Table);
  });
  if (Slot)
    return Slot;
  TermNode *Node = allocate(O, Width);
  for (Term Operand : Operands) {
    Node->Operands[Node->NumOperands++] = Operand;
    Node->Traits |= Operand->Traits;
    Node->Birth = std::max(Node->Birth, Operand->Birth);
    Node->VariableMask |= Operand->VariableMask;
  }
  Node->Index = LowBit;
  Node->Table = Table;
  Node->LowZeros = std::min(Width, countLowZeros(Node));
  return Slot = Node;
}
