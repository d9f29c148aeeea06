//===- Formats.h - The writers of each report format ------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPORT_FORMATS_H
#define REFUTE_LIB_REPORT_FORMATS_H

#include "refute/Report/Report.h"
#include "llvm/Support/JSON.h"

namespace refute {

/// As Clang prints diagnostics; with a remark for each function if \p Remarks.
void printText(llvm::raw_ostream &OS, const ModuleVerdict &Result,
               bool Remarks);
llvm::json::Value toJSON(const Statistics &Counts);
void printJson(llvm::raw_ostream &OS, const ModuleVerdict &Result);
void printSarif(llvm::raw_ostream &OS, const ModuleVerdict &Result,
                llvm::ArrayRef<ScanFailure> Failures);
void printHtml(llvm::raw_ostream &OS, const ModuleVerdict &Result);

} // namespace refute

#endif // REFUTE_LIB_REPORT_FORMATS_H
