//===- Scan.h - One scan of files or of a project ---------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_SCAN_H
#define REFUTE_UTILS_REFUTE_SCAN_H

#include "Compilers/Toolchains.h"
#include "Project.h"

namespace refute {

/// What a scan found, and the options that its report follows.
struct Scan {
  Options Overall;
  Results Out;
};

/// Takes the steps that \p Line asks for. Each file that fails is named on
/// standard error. \p Compilers may have the answers of earlier scans.
llvm::Expected<Scan> runScan(const CommandLine &Line, Toolchains &Compilers);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_SCAN_H
