//===- Lowering.h - Lowers C and C++ for the engine -------------*- C++ -*-===//

#ifndef REFUTE_CLANG_LOWERING_H
#define REFUTE_CLANG_LOWERING_H

#include "refute/Basic/Host.h"
#include "refute/Basic/Options.h"
#include "refute/Basic/Verdict.h"
#include <functional>
#include <memory>

namespace clang {
class FrontendAction;
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace refute {

/// A translation unit as the engine takes it. It lives, with its own
/// LLVMContext and the AST behind it, only during the call that receives it.
struct LoweredUnit {
  /// Holds every function that the user defined and what those can reach. It is
  /// unoptimised, has lines and columns, and may be changed.
  llvm::Module &Module;
  Host &Facts;
  /// If verdicts are asked for, an undecided one for each of the user's
  /// functions that is missing from the module, or is there only in part.
  std::vector<ConstructVerdict> Skipped;
};

/// Puts \p Skipped among the verdicts of \p Result, in source order. A function
/// that is in both is at best undecided.
void addSkipped(ModuleVerdict &Result,
                llvm::ArrayRef<ConstructVerdict> Skipped);

using UnitHandler = std::function<void(LoweredUnit &)>;

/// An action that parses a file and passes it to \p Handle, unless it has
/// errors. The conditions of switched-off asserts are lowered with the rest.
/// `Suppressed` follows `-Wno-...` flags and pragmas, but under `-w` neither:
/// to hide the compiler's own warnings, drop them in the diagnostic consumer.
/// \p Opts must outlive the action. Actions may run on several threads.
std::unique_ptr<clang::FrontendAction> createLoweringAction(const Options &Opts,
                                                            UnitHandler Handle);

} // namespace refute

#endif // REFUTE_CLANG_LOWERING_H
