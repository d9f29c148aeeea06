//===- Launcher.h - Compiles, and then scans --------------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_LAUNCHER_H
#define REFUTE_UTILS_REFUTE_LAUNCHER_H

#include "CommandLine.h"

namespace refute {

/// Runs the compiler of `--launch`, and if that succeeds, prints what the
/// plugin says of its source files. Returns the compiler's exit status. The
/// errors are wrong options and a compiler that does not start.
llvm::Expected<int> launch(const CommandLine &Line);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_LAUNCHER_H
