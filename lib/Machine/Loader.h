//===- Loader.h - Symbols, and what they stand for --------------*- C++ -*-===//

#ifndef REFUTE_LIB_MACHINE_LOADER_H
#define REFUTE_LIB_MACHINE_LOADER_H

#include "Routine.h"
#include "refute/Census/Program.h"
#include "refute/Machine/AddressSpace.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace refute::machine {

/// Gives the symbols of a program their addresses, contents and code, each when
/// it is first needed. What the program does not define is looked for among the
/// native functions, and then in the runtime: the C and C++ libraries as far as
/// lib/Machine/Runtime has them.
class Loader {
public:
  Loader(Program &P, AddressSpace &Objects);
  ~Loader();

  Program &program() { return P; }

  /// Of a scalar.
  Word valueOf(const llvm::Constant &C);
  /// The \p Width bits at \p Offset of any constant.
  Word partOf(const llvm::Constant &C, uint64_t Offset, unsigned Width);
  /// The definition of \p G, or its declaration if there is none.
  const llvm::GlobalValue &definitionOf(const llvm::GlobalValue &G);
  /// Null unless the runtime defines \p Name.
  const llvm::GlobalValue *inRuntime(llvm::StringRef Name);
  const Routine &routineOf(const llvm::Function &F);
  /// Gives the static \p O its first contents. Fails if those are not known.
  /// Objects may move.
  bool loadImage(uint64_t Address);

  /// Makes \p Unit a part of the program.
  void use(const llvm::Module &Unit);

  /// Where a `va_list` has the address of the next argument in memory.
  unsigned listAreaOffset() const { return ListAreaOffset; }

  /// The user's modules that have been needed, and what they run before `main`.
  llvm::SetVector<const llvm::Module *> Modules;
  std::vector<const llvm::Function *> Constructors;
  bool KnowsAllConstructors = false, UsesZlib = false;
  /// How many instructions have been translated.
  uint64_t Translated = 0;

private:
  bool isInRuntime(const llvm::GlobalValue &G) const;
  bool standsFor(const llvm::GlobalValue &Own, const llvm::Function *Declared);
  const Native *standInFor(const llvm::Function &F);
  uint64_t addressOf(const llvm::GlobalValue &G);
  bool layOut(const llvm::Constant &C, uint64_t Offset,
              std::vector<uint8_t> &Bytes);

  Program &P;
  AddressSpace &Objects;
  unsigned ListAreaOffset;
  /// That of C, and that of C++.
  std::array<std::unique_ptr<llvm::Module>, 2> Runtimes;
  llvm::DenseMap<const llvm::GlobalValue *, const llvm::GlobalValue *>
      Definitions;
  llvm::DenseMap<const llvm::GlobalValue *, uint64_t> Addresses;
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<Routine>> Routines;
  std::deque<std::vector<uint8_t>> Images;
};

/// The bitcode of the runtime for C, or for C++.
llvm::StringRef runtimeBitcode(bool IsCxx);

} // namespace refute::machine

#endif // REFUTE_LIB_MACHINE_LOADER_H
