//===- AssertMacros.h - Tells asserts from other macros ---------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_ASSERTMACROS_H
#define REFUTE_LIB_CLANG_ASSERTMACROS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace refute {

/// The kinds of `td/Asserts.td`.
enum class AssertName : uint8_t { Macro, Handler, Escape, ErrorReport };

/// Whether that list has \p Name under \p Kind.
bool isListed(llvm::StringRef Name, AssertName Kind);

/// Whether \p Macro can't fail: it drops its arguments, only mentions them as
/// `(void)sizeof(x)` does, or puts them in code that never runs.
bool isIdle(const clang::MacroInfo &Macro);

/// What an idle macro is in a build that has its asserts on.
enum class MacroRole : uint8_t {
  Other,
  /// An assert, but what it requires of its arguments is not known.
  Assert,
  /// An assert of its first argument.
  Contract
};

/// The role of the idle \p Macro. Its other definitions tell, which are looked
/// for in \p Skipped, the text that conditional directives left out.
MacroRole roleOf(llvm::StringRef Name, const clang::MacroInfo &Macro,
                 llvm::ArrayRef<clang::SourceRange> Skipped,
                 const clang::Preprocessor &PP);

} // namespace refute

#endif // REFUTE_LIB_CLANG_ASSERTMACROS_H
