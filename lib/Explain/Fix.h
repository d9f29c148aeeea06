//===- Fix.h - The precondition that rules a failure out --------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLAIN_FIX_H
#define REFUTE_LIB_EXPLAIN_FIX_H

#include "refute/Basic/Verdict.h"
#include "refute/Replay/Counterexample.h"

namespace refute {

/// A note that inserts an assert at the start of the function that was run, if
/// one on its parameters keeps every run from failing that way.
std::optional<Note> offerPrecondition(Program &P, const Counterexample &C);

} // namespace refute

#endif // REFUTE_LIB_EXPLAIN_FIX_H
