//===- Consumer.h - Lowers a unit once Clang is done with it ----*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_CONSUMER_H
#define REFUTE_LIB_CLANG_CONSUMER_H

#include "refute/Clang/Lowering.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace refute {

/// What to do with a translation unit.
struct LoweringRequest {
  const Options &Opts;
  /// Receives the unit. The compiler's diagnostics are suppressed meanwhile.
  UnitHandler Handle;
  /// Whether it goes into a summary store. It is then wanted even if the user
  /// defines no function in it.
  bool IsForStore;
  /// If set, a crash is survived, and this is told why a unit is left out.
  std::function<void(llvm::StringRef)> Skip = nullptr;
};

/// A consumer that fulfils \p Request for the unit that \p CI parses, unless it
/// has errors. It must come after any consumer that generates code.
std::unique_ptr<clang::ASTConsumer>
createLoweringConsumer(clang::CompilerInstance &CI, LoweringRequest Request);

} // namespace refute

#endif // REFUTE_LIB_CLANG_CONSUMER_H
