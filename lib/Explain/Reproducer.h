//===- Reproducer.h - A program that makes a failure happen -----*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLAIN_REPRODUCER_H
#define REFUTE_LIB_EXPLAIN_REPRODUCER_H

#include "refute/Basic/Verdict.h"
#include "refute/Replay/Counterexample.h"

namespace refute {

/// The program that does what the run did, and the script that builds it.
Reproducer reproduce(Program &P, const Counterexample &C, const Finding &Said);

} // namespace refute

#endif // REFUTE_LIB_EXPLAIN_REPRODUCER_H
