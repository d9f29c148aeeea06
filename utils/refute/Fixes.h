//===- Fixes.h - Applies fix-its --------------------------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_FIXES_H
#define REFUTE_UTILS_REFUTE_FIXES_H

#include "refute/Basic/Verdict.h"
#include "refute/Report/Files.h"

namespace refute {

/// Whether \p N offers a fix whose places are where the files have them now.
/// `#line` gives code the places of another file.
bool hasUsableFix(const Note &N, SourceFiles &Sources);

struct FixCounts {
  size_t Findings = 0, Files = 0;
};

/// Edits the sources as the findings of \p Result offer. Text that several
/// insert at one place is inserted once.
llvm::Expected<FixCounts> applyFixes(const ModuleVerdict &Result);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_FIXES_H
