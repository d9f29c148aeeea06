//===- Tape.cpp - How values follow from the input ------------------------===//

#include "refute/Machine/Tape.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"

using namespace llvm;
using namespace refute::machine;

/// Past these, a value counts as a plain number.
static constexpr size_t MaxNodes = 400000;
static constexpr unsigned MaxDepth = 160;

void Tape::reset(bool Follows) {
  Node Nothing = {.Op = Opcode::Constant, .Width = 64};
  Nodes.assign(3, Nothing);
  Nodes[UnsetWord.Node].Undefined = Nodes[UnknownWord.Node].Undefined = -1;
  Nodes[UnsetWord.Node].IsUnset = true;
  FollowsInput = Follows;
  Limit = MaxNodes;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE NodeId Tape::add(const Node &N) {
  if (Nodes.size() >= Limit)
    return N.Undefined ? UnknownWord.Node : 0;
  Nodes.push_back(N);
  return Nodes.size() - 1;
}

static Source sourceOf(VariableId Id) {
  if (Id < FirstArgument)
    return Id < FirstWordByte ? FromFile : FromWord;
  return Id < FileLength ? FromArgument : FromLength;
}

Word Tape::variable(VariableId Id, unsigned Width, uint64_t Value) {
  if (!FollowsInput)
    return plain(Value);
  Node N = {.Op = Opcode::Variable,
            .Width = static_cast<uint8_t>(Width),
            .Sources = sourceOf(Id),
            .Value = Value};
  if (Id != FileLength)
    N.Low = N.High = Id;
  return {Value, add(N)};
}

Word Tape::numeral(VariableId First, VariableId Last, unsigned Base,
                   uint64_t Value) {
  return {Value, add({.Op = Opcode::Numeral,
                      .Width = 64,
                      .From = static_cast<uint8_t>(Base),
                      .Sources = sourceOf(First),
                      .Low = First,
                      .High = Last,
                      .Value = Value})};
}

Word Tape::stored(Word Value) {
  Node Mark = Nodes[Value.Node];
  Mark.Op = Opcode::Stored;
  Mark.A = Value.Node;
  Mark.B = Mark.C = 0;
  return {Value.Bits, add(Mark)};
}

/// Adds \p N, unless nothing about it is worth keeping.
LLVM_ATTRIBUTE_ALWAYS_INLINE NodeId Tape::finish(Node N,
                                                 ArrayRef<Word> Operands) {
  N.IsUnset = true;
  for (const Word &Given : Operands) {
    const Node &Operand = Nodes[Given.Node];
    N.Sources |= Operand.Sources;
    N.Low = std::min(N.Low, Operand.Low);
    N.High = std::max(N.High, Operand.High);
    N.Depth = std::max<unsigned>(N.Depth, Operand.Depth + 1);
    N.IsUnset &= Operand.IsUnset || !Operand.Undefined;
  }
  if (N.Undefined == lowBits(-1, N.Width))
    return N.IsUnset && N.Width == 64 ? UnsetWord.Node
                                      : add({.Op = Opcode::Constant,
                                             .Width = N.Width,
                                             .IsUnset = N.IsUnset,
                                             .Value = N.Value,
                                             .Undefined = N.Undefined});
  if (!N.Sources || N.Depth > MaxDepth)
    return N.Undefined ? add({.Op = Opcode::Constant,
                              .Width = N.Width,
                              .IsUnset = N.IsUnset,
                              .Value = N.Value,
                              .Undefined = N.Undefined})
                       : 0;
  NodeId *Fields[] = {&N.A, &N.B, &N.C};
  for (size_t I = 0; I != Operands.size(); ++I)
    *Fields[I] = Nodes[Operands[I].Node].Sources
                     ? Operands[I].Node
                     : add({.Op = Opcode::Constant,
                            .Width = 64,
                            .Value = Operands[I].Bits});
  return add(N);
}

Word Tape::lookUp(unsigned Table, Word Index, unsigned Width, uint64_t Value) {
  return {Value, finish({.Op = Opcode::Lookup,
                         .Width = static_cast<uint8_t>(Width),
                         .C = Table,
                         .Value = Value},
                        Index)};
}

/// Exact for the operations that write and read bit-fields.
uint64_t Tape::undefinedBits(Opcode Op, unsigned Width, unsigned From, Word A,
                             Word B) const {
  uint64_t Left = Nodes[A.Node].Undefined, Right = Nodes[B.Node].Undefined;
  if (Op != Opcode::Concat && Op != Opcode::Extract)
    Left = lowBits(Left, From);
  if (Right)
    Right = lowBits(Right, From);
  uint64_t Either = Left | Right;
  if (!Either)
    return 0;
  switch (Op) {
  case Opcode::And:
    return Either & (A.Bits | Left) & (B.Bits | Right);
  case Opcode::Or:
    return Either & (~A.Bits | Left) & (~B.Bits | Right);
  case Opcode::Xor:
    return Either;
  case Opcode::Add:
  case Opcode::Sub:
  case Opcode::Mul:
    return Either | -Either;
  case Opcode::Eq:
  case Opcode::Ne:
    return !((A.Bits ^ B.Bits) & ~Either);
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::AShr:
    return Right ? -1 : compute(Op, Width, From, Left, B.Bits);
  case Opcode::Concat:
  case Opcode::SExt:
  case Opcode::Extract:
    return compute(Op, Width, From, Left, Right);
  default:
    return -1;
  }
}

/// A node that has the value of the operation already, or zero.
NodeId Tape::shortcut(Opcode Op, unsigned Width, unsigned From, Word A,
                      Word B) const {
  const Node &Left = Nodes[A.Node];
  if (Op == Opcode::Extract && From == 0) {
    if (Left.Width <= Width)
      return A.Node;
    if (Left.Op == Opcode::SExt && Left.From == Width)
      return Left.A;
  }
  bool IsSum = Op == Opcode::Add || Op == Opcode::Or;
  if (Left.Width <= Width && !B.Node &&
      (IsSum || Op == Opcode::Shl
           ? B.Bits == 0
           : (Op == Opcode::Mul || Op == Opcode::UDiv) && B.Bits == 1))
    return A.Node;
  if (Nodes[B.Node].Width <= Width && !A.Node &&
      (IsSum ? A.Bits == 0 : Op == Opcode::Mul && A.Bits == 1))
    return B.Node;
  return 0;
}

/// A field of a file takes fewer operations and bytes than these.
static constexpr unsigned FieldDepth = 20, FieldBytes = 12;

static bool isField(const Node &N) {
  return N.Sources == FromFile && N.Depth < FieldDepth &&
         N.High - N.Low < FieldBytes;
}

static bool isSum(const Node &N) {
  return N.Sources & FromFile && N.Depth >= FieldDepth &&
         N.High - N.Low >= FieldBytes;
}

NodeId Tape::record(Opcode Op, unsigned Width, unsigned From, Word A, Word B,
                    uint64_t Result) {
  uint64_t Undefined = lowBits(undefinedBits(Op, Width, From, A, B), Width);
  if (NodeId Same = Undefined ? 0 : shortcut(Op, Width, From, A, B);
      Same && !Nodes[Same].Undefined)
    return Same;
  if (!Undefined && Op == Opcode::Extract && From >= Nodes[A.Node].Width)
    return 0;
  Word Operands[] = {A, B};
  // A checksum is met by its field, and not by the bytes that it sums.
  if (!Undefined && (Op == Opcode::Eq || Op == Opcode::Ne))
    for (unsigned Side : {0, 1})
      if (isSum(Nodes[Operands[Side].Node]) &&
          isField(Nodes[Operands[!Side].Node]))
        Operands[Side].Node = 0;
  return finish({.Op = Op,
                 .Width = static_cast<uint8_t>(Width),
                 .From = static_cast<uint8_t>(From),
                 .Value = Result,
                 .Undefined = Undefined},
                ArrayRef(Operands, hasTwoOperands(Op) ? 2 : 1));
}

Word Tape::binary(Opcode Op, Word A, Word B, unsigned Width) {
  return apply(Op, givesTruth(Op) ? 1 : Width, Width, A, B);
}

Word Tape::extract(Word A, unsigned LowBit, unsigned Width) {
  return apply(Opcode::Extract, Width, LowBit, A);
}

Word Tape::select(Word Condition, Word Then, Word Else, unsigned Width) {
  if (!isDefined(Condition))
    return Nodes[Condition.Node].IsUnset ? UnsetWord : UnknownWord;
  Word Chosen = Condition.Bits ? Then : Else;
  if (!Condition.Node || !isDefined(Then) || !isDefined(Else))
    return Chosen;
  return {Chosen.Bits, finish({.Op = Opcode::Select,
                               .Width = static_cast<uint8_t>(Width),
                               .Value = Chosen.Bits},
                              {Condition, Then, Else})};
}

void Tape::walk(ArrayRef<NodeId> Roots,
                function_ref<bool(NodeId)> Visit) const {
  SmallVector<NodeId, 32> Pending(Roots);
  SmallDenseSet<NodeId, 32> Seen;
  while (!Pending.empty()) {
    NodeId Next = Pending.pop_back_val();
    const Node &N = Nodes[Next];
    if (!N.Sources || !Seen.insert(Next).second)
      continue;
    if (!Visit(Next))
      return;
    Pending.append({N.A, N.B, N.Op == Opcode::Select ? N.C : 0});
  }
}
