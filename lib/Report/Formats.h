//===- Formats.h - The writers of each report format ------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPORT_FORMATS_H
#define REFUTE_LIB_REPORT_FORMATS_H

#include "refute/Report/Files.h"
#include "refute/Report/Report.h"

namespace refute {

/// As Clang prints diagnostics; with a remark for each function if \p Remarks.
void printText(llvm::raw_ostream &OS, const ModuleVerdict &Result,
               bool Remarks);
void printJson(llvm::raw_ostream &OS, const ModuleVerdict &Result);
void printSarif(llvm::raw_ostream &OS, const ModuleVerdict &Result,
                llvm::ArrayRef<ScanFailure> Failures);
void printHtml(llvm::raw_ostream &OS, const ModuleVerdict &Result);

/// `refute-NAME`.
inline std::string ruleName(Check C) {
  return ("refute-" + info(C).Name).str();
}

/// The bytes of \p Line that \p Span underlines, where \p Line holds its caret.
/// They include the caret's, unless that is past the end.
std::pair<size_t, size_t> underlined(const SourceSpan &Span,
                                     const SourceLine &Line);

} // namespace refute

#endif // REFUTE_LIB_REPORT_FORMATS_H
