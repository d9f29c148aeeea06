//===- Harness.h - The source text of a reproducer --------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLAIN_HARNESS_H
#define REFUTE_LIB_EXPLAIN_HARNESS_H

#include "Facts.h"
#include "refute/Replay/Counterexample.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace refute {

/// Writes the code that follows the user's source in a reproducer: it fills
/// memory, stands in for calls without a body, and calls the function. It
/// speaks in the ABI's terms, which reach private, overloaded and const things
/// alike, and is both C and C++.
class Harness {
public:
  Harness(Program &P, const Counterexample &C, bool IsCxx);

  std::string write();

  /// What the linker has to be told about the text.
  std::vector<std::string> linkerFlags() const;
  /// Why the text is of no use; empty if it is.
  const std::string &obstacle() const { return Obstacle; }

private:
  using Calls = llvm::SmallVector<const ExternalCall *, 1>;

  // Harness.cpp.
  std::string typeName(llvm::Type *T, bool IsSigned = true);
  std::string literal(const llvm::APInt &Bits, llvm::Type *T,
                      bool IsSigned = true);
  std::string pointer(unsigned Index);
  std::string valueOf(llvm::ArrayRef<unsigned> Parts, llvm::Type *T,
                      bool IsSigned = true);
  std::string store(llvm::StringRef Base, unsigned Index);
  std::string addressOf(const llvm::GlobalVariable &G);
  llvm::SmallVector<unsigned> inOrderOfStores() const;
  std::string fillMemory();
  std::string parameterType(const llvm::Argument &A);
  std::string callEntry();
  std::string callSequence();
  std::string callee(const llvm::Function &F, llvm::ArrayRef<std::string> Types,
                     std::string Alias);
  void refuse(std::string Reason);

  // Containers.cpp.
  std::string fillStreams();
  std::string blockOf(const Input &First);
  std::optional<std::string> storeContainer(llvm::StringRef Base,
                                            unsigned Index);

  // Stubs.cpp.
  void defineVariables();
  void defineStubs();
  void defineStub(llvm::StringRef Symbol, const Calls &Made);
  std::string stubBody(const ExternalCall &Made);

  Program &P;
  const Counterexample &C;
  llvm::ArrayRef<Input> Inputs;
  bool IsCxx;
  /// What the inputs mean in the source, by their numbers.
  std::vector<std::string> Meanings;
  /// The inputs of each execution of a call.
  std::map<std::pair<const llvm::CallBase *, unsigned>,
           llvm::SmallVector<unsigned, 1>>
      OfCall;
  /// Numbers for the pointer inputs that lead to data, and to code.
  llvm::DenseMap<unsigned, unsigned> Objects;
  llvm::MapVector<unsigned, Calls> Callbacks;
  llvm::DenseMap<const llvm::GlobalVariable *, std::string> Globals;
  /// The variables that are defined here.
  llvm::SmallPtrSet<const llvm::GlobalVariable *, 4> Supplied;
  std::string Declarations, Definitions, Obstacle;
  /// The symbols whose uses go to `__wrap_SYMBOL`.
  std::vector<std::string> Wrapped;
};

/// \p Text as a C comment on one line.
std::string comment(llvm::StringRef Text);

} // namespace refute

#endif // REFUTE_LIB_EXPLAIN_HARNESS_H
