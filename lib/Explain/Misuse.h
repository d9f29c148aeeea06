//===- Misuse.h - Words for null, released and unset values -----*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLAIN_MISUSE_H
#define REFUTE_LIB_EXPLAIN_MISUSE_H

#include "refute/Basic/Verdict.h"
#include "refute/Replay/Counterexample.h"

namespace refute {

/// What goes wrong in \p C, whose obligation is about validity.
std::string describeMisuse(Program &P, const Counterexample &C);

/// Where the object of that comes from and where it ends, in that order.
std::vector<Note> misuseNotes(Program &P, const Counterexample &C);

} // namespace refute

#endif // REFUTE_LIB_EXPLAIN_MISUSE_H
