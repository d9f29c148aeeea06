//===- Translator.h - From instructions to steps ----------------*- C++ -*-===//

#ifndef REFUTE_LIB_MACHINE_TRANSLATOR_H
#define REFUTE_LIB_MACHINE_TRANSLATOR_H

#include "Loader.h"
#include "llvm/IR/IntrinsicInst.h"

namespace refute::machine {

class Translator {
public:
  Translator(Routine &Into, Loader &Symbols)
      : Into(Into), Symbols(Symbols), Layout(Symbols.program().layout()) {}

  void run();

private:
  /// A scalar in a value, and where memory would hold it.
  struct Part {
    uint64_t Offset;
    unsigned Width;
    /// The bytes that it takes, if it is opaque; else zero.
    uint64_t OpaqueSize;
  };
  using Parts = llvm::SmallVector<Part, 2>;

  // Translator.cpp: registers, blocks and memory.
  bool isOpaque(llvm::Type *T) const;
  bool addParts(llvm::Type *T, uint64_t Offset, Parts &Found) const;
  /// Marks the instruction as unsupported if no registers can hold a \p T.
  Parts partsOf(llvm::Type *T);
  unsigned widthOf(const llvm::Value *V);
  Register constant(Word Value);
  Register number(uint64_t Bits) { return constant(plain(Bits)); }
  Register fresh(unsigned Count = 1);
  Register aggregate(const llvm::Constant &C);
  /// The first register of \p V.
  Register get(const llvm::Value *V);
  void emit(Step S, const Obligation *Checked = nullptr);
  /// Emits an operation on values of \p Width bits, and returns its result.
  Register apply(Opcode Op, unsigned Width, Register A, Register B);
  Register convert(Opcode Op, unsigned Width, unsigned From, Register A);
  Register select(unsigned Width, Register Condition, Register Then,
                  Register Else);
  void move(Register To, Register From, unsigned Count = 1);
  /// Makes \p Computed the value of the instruction, or of its part \p Index.
  void define(Register Computed, unsigned Index = 0);
  uint32_t edge(const llvm::BasicBlock &To);
  void block(const llvm::BasicBlock &Block, llvm::ArrayRef<Obligation> Pending);
  bool computesOpaque(const llvm::Instruction &I) const;
  void weighEdges();
  void shortenEdges();
  void terminator(const llvm::Instruction &I);
  void switchOn(const llvm::SwitchInst &I);
  void call(const llvm::CallBase &Call);

  // TranslateInstructions.cpp.
  void instruction(const llvm::Instruction &I);
  void require(const Obligation &O);
  Register holds(const Obligation &O, Register &Shown);
  Register compare(llvm::CmpInst::Predicate P, unsigned Width, Register A,
                   Register B);
  void address(const llvm::GetElementPtrInst &GEP);
  std::optional<int32_t> foldedOffset(const llvm::Value &Pointer) const;
  void access(Opcode Op, const llvm::Value *Pointer, llvm::Type *T,
              Register First);
  void member(const llvm::Instruction &I, llvm::ArrayRef<unsigned> Indices);
  void update(const llvm::AtomicRMWInst &I);
  void exchange(const llvm::AtomicCmpXchgInst &I);

  // TranslateIntrinsics.cpp.
  void intrinsic(const llvm::IntrinsicInst &Call);
  std::optional<Register> arithmetic(const llvm::IntrinsicInst &Call);
  void withOverflow(const llvm::WithOverflowInst &Call);
  Register classify(const llvm::Value *Number, llvm::FPClassTest Classes);
  void startList(const llvm::Value *List);

  Routine &Into;
  Loader &Symbols;
  const llvm::DataLayout &Layout;
  const llvm::Instruction *Current = nullptr;
  bool IsSupported = true;
  llvm::DenseMap<const llvm::Value *, Register> Registers;
  llvm::DenseMap<std::pair<uint64_t, NodeId>, Register> Constants;
  /// The first step of each block, and how many it has.
  llvm::DenseMap<const llvm::BasicBlock *, std::pair<uint32_t, uint32_t>>
      Blocks;
  std::vector<const llvm::BasicBlock *> Targets;
};

} // namespace refute::machine

#endif // REFUTE_LIB_MACHINE_TRANSLATOR_H
