//===- Explain.h - Puts a failing run into words ----------------*- C++ -*-===//

#ifndef REFUTE_EXPLAIN_EXPLAIN_H
#define REFUTE_EXPLAIN_EXPLAIN_H

#include "refute/Basic/Verdict.h"
#include "refute/Replay/Counterexample.h"

namespace refute {

/// The warning and its notes, with a fix if there is one, and with a reproducer
/// if the options ask for it.
Finding explain(Program &P, const Counterexample &C);

} // namespace refute

#endif // REFUTE_EXPLAIN_EXPLAIN_H
