//===- Summarize.h - Parses one file for the store --------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_SUMMARIZE_H
#define REFUTE_UTILS_REFUTE_SUMMARIZE_H

#include "Compiles.h"

namespace refute {

/// Runs Clang's front end on \p C, and returns its encoded Unit. Clang's errors
/// go to standard error. Changes the working directory and frees little, so it
/// is for a process of its own.
llvm::Expected<std::string> summarize(const Compile &C, const Options &Opts,
                                      Digest Recipe);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_SUMMARIZE_H
