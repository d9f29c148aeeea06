//===- Tape.h - How values follow from the input ----------------*- C++ -*-===//

#ifndef REFUTE_MACHINE_TAPE_H
#define REFUTE_MACHINE_TAPE_H

#include "refute/Machine/Arithmetic.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace refute::machine {

/// A position on the tape. Zero stands for a plain number.
using NodeId = uint32_t;

/// What a register holds.
struct Word {
  uint64_t Bits;
  NodeId Node;
};

inline Word plain(uint64_t Bits) { return {Bits, 0}; }

/// Copies the fields one by one. They have mostly just been written so, and a
/// processor stalls on a load that spans two recent stores.
LLVM_ATTRIBUTE_ALWAYS_INLINE void setWord(Word &To, const Word &From) {
  To.Bits = From.Bits;
  To.Node = From.Node;
}

/// A value that was never set, and one that is poison or is not modelled.
inline constexpr Word UnsetWord = {0, 1}, UnknownWord = {0, 2};

/// Names a part of the input: a byte of the file by its offset, and the rest by
/// the numbers from these on.
using VariableId = uint32_t;
inline constexpr VariableId FirstWordByte = 1 << 24, FirstArgument = 1 << 25,
                            FileLength = 1 << 26;
/// How many variables each word of the command line has.
inline constexpr unsigned WordRoom = 64;

/// The kinds of variables, as bits.
enum Source : uint8_t {
  FromFile = 1,
  FromLength = 2,
  FromWord = 4,
  FromArgument = 8
};

/// One operation of a run. An operand may be narrower than its user takes it to
/// be, and is then extended with zeros.
///
/// A `Variable` is the one numbered Low. A `Numeral` is the number that the
/// variables from Low to High spell in base From. A `Lookup` is entry A of the
/// table numbered C. `Stored` passes on A, and marks a store for a warning.
struct Node {
  Opcode Op;
  uint8_t Width, From = 0, Depth = 0;
  /// The kinds of the variables that it depends on.
  uint8_t Sources = 0;
  /// Whether its undefined bits were never set, rather than being unknown.
  bool IsUnset = false;
  NodeId A = 0, B = 0, C = 0;
  /// Its variables, other than the length, lie between these.
  VariableId Low = UINT32_MAX, High = 0;
  /// In this run.
  uint64_t Value = 0;
  uint64_t Undefined = 0;

  bool isLeaf() const {
    return Op == Opcode::Variable || Op == Opcode::Numeral;
  }
};

/// Records the operations on values that depend on the input, or that have
/// undefined bits. That costs far less than to build terms, of which the search
/// needs only a few.
class Tape {
public:
  Tape() { reset(/*Follows=*/false); }

  /// Unless \p Follows, variables are plain numbers.
  void reset(bool Follows);
  void follow(bool Follows) { FollowsInput = Follows; }
  bool follows() const { return FollowsInput; }
  /// Lets nodes be added, however many there are.
  void unlimit() { Limit = SIZE_MAX; }
  size_t size() const { return Nodes.size(); }

  const Node &operator[](NodeId Id) const { return Nodes[Id]; }
  Word word(NodeId Id) const { return {Nodes[Id].Value, Id}; }
  bool isDefined(Word W) const { return !W.Node || !Nodes[W.Node].Undefined; }
  bool dependsOnInput(Word W) const { return W.Node && Nodes[W.Node].Sources; }

  Word variable(VariableId Id, unsigned Width, uint64_t Value);
  Word numeral(VariableId First, VariableId Last, unsigned Base,
               uint64_t Value);
  Word lookUp(unsigned Table, Word Index, unsigned Width, uint64_t Value);
  Word stored(Word Value);

  LLVM_ATTRIBUTE_ALWAYS_INLINE Word apply(Opcode Op, unsigned Width,
                                          unsigned From, Word A, Word B = {}) {
    if (LLVM_UNLIKELY(!hasResult(Op, Width, From, A.Bits, B.Bits)))
      return UnknownWord;
    uint64_t Bits = lowBits(compute(Op, Width, From, A.Bits, B.Bits), Width);
    return {Bits, LLVM_UNLIKELY(A.Node | B.Node)
                      ? record(Op, Width, From, A, B, Bits)
                      : 0};
  }
  /// An operation on two operands of \p Width bits.
  Word binary(Opcode Op, Word A, Word B, unsigned Width = 64);
  Word both(Word A, Word B) { return binary(Opcode::And, A, B, 1); }
  Word negation(Word A) { return binary(Opcode::Xor, A, plain(1), 1); }
  Word extract(Word A, unsigned LowBit, unsigned Width);
  Word select(Word Condition, Word Then, Word Else, unsigned Width);

  /// Calls \p Visit on each node that \p Roots are computed from, users first.
  /// Stops if that returns false.
  void walk(llvm::ArrayRef<NodeId> Roots,
            llvm::function_ref<bool(NodeId)> Visit) const;

private:
  NodeId record(Opcode Op, unsigned Width, unsigned From, Word A, Word B,
                uint64_t Result);
  NodeId shortcut(Opcode Op, unsigned Width, unsigned From, Word A,
                  Word B) const;
  uint64_t undefinedBits(Opcode Op, unsigned Width, unsigned From, Word A,
                         Word B) const;
  NodeId finish(Node N, llvm::ArrayRef<Word> Operands);
  NodeId add(const Node &N);

  std::vector<Node> Nodes;
  size_t Limit = 0;
  bool FollowsInput = false;
};

} // namespace refute::machine

#endif // REFUTE_MACHINE_TAPE_H
