//===- Skipped.h - Functions that the engine does not see -------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_SKIPPED_H
#define REFUTE_LIB_CLANG_SKIPPED_H

#include "refute/Basic/Verdict.h"

namespace refute {

class Generator;
struct Definitions;

/// An undecided verdict for each function of \p Unit that \p Lowered has not
/// emitted in full.
std::vector<ConstructVerdict> listSkipped(const Definitions &Unit,
                                          const Generator &Lowered);

} // namespace refute

#endif // REFUTE_LIB_CLANG_SKIPPED_H
