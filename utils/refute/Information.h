//===- Information.h - What the command tells without scanning --*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_INFORMATION_H
#define REFUTE_UTILS_REFUTE_INFORMATION_H

#include "CommandLine.h"

namespace refute {

void printHelp(llvm::raw_ostream &OS);
void printChecks(llvm::raw_ostream &OS);
void explainCheck(llvm::raw_ostream &OS, Check Which);

/// The flags for the plugin beside the command, quoted for a shell.
llvm::Error printFlags(llvm::raw_ostream &OS, const CommandLine &Line);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_INFORMATION_H
