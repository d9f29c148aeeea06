//===- Compiles.h - The files to scan, and their flags ----------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_COMPILES_H
#define REFUTE_UTILS_REFUTE_COMPILES_H

#include "CommandLine.h"
#include "refute/Store/Archive.h"

namespace refute {

class Toolchains;

/// One C or C++ file, and one way to compile it.
struct Compile {
  /// Both absolute.
  std::string File, Directory;
  /// A command for Clang's driver that has no output and loads no plugin.
  std::vector<std::string> Arguments;
  /// Stands for the program or library that it is part of; zero if unknown.
  Digest Target = 0;
  /// Stands for all of the above.
  Digest Id = 0;
  /// Whether the flags may be meant for another compiler.
  bool IsFromDatabase = false;
  /// Whether its findings are wanted, and not just its summaries.
  bool IsScanned = true;
  /// What was assumed of its compiler, and why it cannot be scanned. Either may
  /// be empty.
  std::string Assumption, Obstacle;
};

/// The different compiles that \p Line asks for, in an order that does not
/// depend on the order in which they were listed. Names on standard error the
/// files that it leaves out.
llvm::Expected<std::vector<Compile>> listCompiles(const CommandLine &Line,
                                                  Toolchains &Compilers);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_COMPILES_H
