//===- Scan.h - Scans EK9 source files --------------------------*- C++ -*-===//

#ifndef REFUTE_EK9_SCAN_H
#define REFUTE_EK9_SCAN_H

#include "refute/Basic/Options.h"
#include "refute/Basic/Verdict.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace refute::ek9 {

/// A reason why a file is not valid EK9.
struct SourceError {
  SourceSpan Span;
  std::string Message;
};

/// What became of one file.
struct FileResult {
  /// If there are any, the file was not scanned.
  std::vector<SourceError> Errors;
  ModuleVerdict Verdicts;
};

inline bool isSourceFile(llvm::StringRef Path) {
  return Path.ends_with_insensitive(".ek9");
}

/// The options for EK9 before the user's are applied: `float-div-zero` is on.
inline Options defaultOptions() {
  Options Opts;
  Opts.Checks.set(Check::FloatDivZero, true);
  return Opts;
}

/// Scans \p Files as one program, and gives a result for each, in order. Spans
/// name a file by its buffer's identifier. Fails only if the `passes` option is
/// wrong.
llvm::Expected<std::vector<FileResult>>
scan(llvm::ArrayRef<llvm::MemoryBufferRef> Files, const Options &Opts);

} // namespace refute::ek9

#endif // REFUTE_EK9_SCAN_H
