//===- Toolchains.h - Makes Clang read as another compiler ------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_COMPILERS_TOOLCHAINS_H
#define REFUTE_UTILS_REFUTE_COMPILERS_TOOLCHAINS_H

#include "CommandLine.h"
#include "CompilerCommand.h"

#include <map>

namespace refute {

/// How Clang is to stand in for a compiler.
struct Toolchain {
  /// The flags that go before the command's own, and after them.
  std::vector<std::string> Before, After;
  /// What had to be assumed, which the user is to be told; may be empty.
  std::string Assumption;
  /// Why Clang cannot stand in for it; empty if it can.
  std::string Obstacle;
};

/// Asks each compiler once for its target, headers and type sizes.
class Toolchains {
public:
  explicit Toolchains(const CommandLine &Line);

  /// The path from which Clang finds its own headers.
  const std::string &driver() const { return Driver; }
  const Toolchain &of(const CompilerCommand &Command, bool IsCXX);
  /// Lets `of` try again the compilers that were missing or did not answer.
  void forgetFailures();

private:
  std::vector<std::string> machineFlags(const CompilerCommand &Command) const;
  llvm::Expected<std::string> locate(const CompilerCommand &Command) const;
  Toolchain describe(const CompilerCommand &Command,
                     llvm::ArrayRef<std::string> Flags) const;

  std::string Driver;
  /// Whether the user has not asked to run what the project holds.
  bool IsWary;
  /// By the compiler and the flags that it is asked with.
  std::map<std::vector<std::string>, Toolchain> Known;
};

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_COMPILERS_TOOLCHAINS_H
