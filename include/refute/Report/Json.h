//===- Json.h - Verdicts as JSON --------------------------------*- C++ -*-===//

#ifndef REFUTE_REPORT_JSON_H
#define REFUTE_REPORT_JSON_H

#include "refute/Basic/Verdict.h"
#include "llvm/Support/JSON.h"

namespace refute {

/// What `--format=json` prints. Places lose the host's own encoding, and bytes
/// that are not UTF-8 become U+FFFD.
llvm::json::Value toJSON(const ModuleVerdict &Result);
llvm::json::Value toJSON(const Statistics &Counts);

/// The inverse of `toJSON`, as `llvm::json::parse<ModuleVerdict>` calls it.
bool fromJSON(const llvm::json::Value &Json, ModuleVerdict &Result,
              llvm::json::Path Where);

} // namespace refute

#endif // REFUTE_REPORT_JSON_H
