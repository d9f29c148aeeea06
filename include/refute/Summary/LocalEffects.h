//===- LocalEffects.h - What one body does ----------------------*- C++ -*-===//
//
// The half of the effects that needs the IR. It says nothing about callees but
// what they are given, so it can be stored with its module and stays true
// whatever that module is linked with.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_SUMMARY_LOCALEFFECTS_H
#define REFUTE_SUMMARY_LOCALEFFECTS_H

#include "refute/Symbolic/Effects.h"

namespace refute {

/// What a value may be computed from.
struct ValueSources {
  ArgumentSet Arguments;
  bool Memory = false;

  bool operator==(const ValueSources &) const = default;
};

/// Where a pointer may point.
struct PointerTargets {
  ArgumentSet Arguments;
  /// Into memory that is no local, no constant and no target of Arguments.
  bool Elsewhere = false;
  /// Into a local or global variable that the function names.
  bool Variable = false;
  /// The distance from the only argument, if it is constant.
  std::optional<uint32_t> Offset = std::nullopt;
  /// How many bytes of the variable surely lie ahead.
  uint32_t Room = 0;

  bool operator==(const PointerTargets &) const = default;
};

struct ValueFlow {
  ValueSources From;
  PointerTargets Into;

  bool operator==(const ValueFlow &) const = default;
};

struct CallFlow {
  /// The number that the callee was given.
  uint32_t Callee = 0;
  /// What decides whether the call is made.
  ValueSources Steering;
  std::vector<ValueFlow> Arguments;
};

struct LocalEffects {
  /// What the function would do if its direct calls did nothing.
  Effects Own;
  std::vector<CallFlow> Calls;
};

/// Scans \p Body. \p Number names each function that it calls directly.
LocalEffects
scanEffects(Program &P, const llvm::Function &Body,
            llvm::function_ref<uint32_t(const llvm::Function &)> Number);

/// Adds to \p Caller what a callee with \p Callee does when given \p Call. Its
/// cost is not added.
void addCall(Effects &Caller, const CallFlow &Call, const Effects &Callee);

} // namespace refute

#endif // REFUTE_SUMMARY_LOCALEFFECTS_H
