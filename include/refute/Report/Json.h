//===- Json.h - Verdicts as JSON --------------------------------*- C++ -*-===//

#ifndef REFUTE_REPORT_JSON_H
#define REFUTE_REPORT_JSON_H

#include "refute/Basic/Verdict.h"
#include "llvm/Support/JSON.h"

namespace refute {

llvm::json::Value toJSON(const Statistics &Counts);

/// Reads what `--format=json` prints, as `llvm::json::parse<ModuleVerdict>`
/// calls it.
bool fromJSON(const llvm::json::Value &Json, ModuleVerdict &Result,
              llvm::json::Path Where);

} // namespace refute

#endif // REFUTE_REPORT_JSON_H
