//===- Hazard.h - How a function can fail, for its callers ------*- C++ -*-===//

#ifndef REFUTE_SUMMARY_HAZARD_H
#define REFUTE_SUMMARY_HAZARD_H

#include "refute/Logic/Traversal.h"
#include "refute/Symbolic/Trace.h"

namespace refute {

/// A value as callers can find it: an argument or the address of a global, and
/// then what is loaded at each offset in turn. `c->image->rows` has two.
struct AccessPath {
  const llvm::Value *Root = nullptr;
  llvm::SmallVector<int64_t, 2> Offsets = {};
  /// Whether the last step takes the length of the text there, and no load.
  bool IsLength = false;

  bool operator==(const AccessPath &) const = default;
};

/// The path by which the function of \p Run gets \p Variable, if there is one.
/// Memory that may have changed is taken not to have, as in a witness.
std::optional<AccessPath> pathOf(Trace &Run, Term Variable);

/// An input of a function, in a summary.
struct Feed {
  AccessPath From;
  /// Stands for the value in the summary's terms.
  Term Variable;
  bool IsPointer;
  /// Whether the failing value is computed from it.
  bool Causes;
};

/// Turns the terms of a summary, which are over \p Feeds, into those of \p Run
/// just before \p Call.
Rewriter atCall(Trace &Run, const CallRecord &Call, llvm::ArrayRef<Feed> Feeds);

/// A way in which a function, or a callee of it, may fail, depending on what it
/// is given. A caller that can rule the condition out need not look inside.
/// Its terms are of the cache's own arena.
struct Hazard {
  const refute::Obligation *Obligation;
  /// The calls that lead to the obligation, or else to Inner, outermost first.
  llvm::SmallVector<const llvm::CallBase *, 1> Calls;
  const Hazard *Inner;
  llvm::SmallVector<Feed, 2> Feeds = {};
  /// All hold if it fails.
  llvm::SmallVector<Term, 2> Conditions = {};
  /// If it is an access to the caller's memory: where, and how many bytes. If
  /// the feeds do not tell that, Length is null and Pointer only names the
  /// object. The size of that object then decides whether it fails.
  Term Pointer = nullptr, Length = nullptr;
  /// Whether the failing value may also come from memory that no feed names.
  bool IsVague = false;
  /// Whether the function's own tests force the failure.
  bool IsForced = false;
  /// Whether the obligation is a precondition of the summarised function.
  bool IsPrecondition = false;
};

/// A hazard of a callee that its call does not rule out.
struct OpenHazard {
  const CallRecord *Call;
  const Hazard *Danger;
  /// In the caller's terms: all that holds if it fails, and the failing values.
  Term Fails;
  llvm::SmallVector<Term, 2> Causes;
  bool IsForced;
};

} // namespace refute

#endif // REFUTE_SUMMARY_HAZARD_H
