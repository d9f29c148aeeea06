//===- LibraryRules.h - Rules that know library functions -------*- C++ -*-===//
//
// No other file of this library reads the fields of a LibraryModel.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_POLICY_LIBRARYRULES_H
#define REFUTE_LIB_POLICY_LIBRARYRULES_H

#include "refute/Policy/Reliance.h"
#include "refute/Policy/Rules.h"
#include "refute/Replay/Counterexample.h"

namespace refute {

/// The rule, if any, by which the modelled \p Call keeps \p Value from being
/// free.
std::optional<Rule> constrainsRead(Trace &Run, const CallRecord &Call,
                                   const Origin &Value);

/// Whether the unknown \p Call was given the text or the stream from which a
/// library function later takes \p Value.
bool isGivenSourceOf(Trace &Run, const CallRecord &Call, const Origin &Value);

/// Whether a failing value is parsed from a string that the path has tested.
bool parsesInspectedString(Trace &Run, const Reliance &Needs);

/// Whether \p C needs the C++ library to do a certain thing to an object that
/// the run itself made, such as that a string stream which was written stays
/// empty.
bool presumesOnLibraryObject(const Counterexample &C);

/// Whether the unknown \p Call, such as `pipe` or `setenv`, lets the program
/// itself supply \p Value.
bool suppliesOwnData(Trace &Run, const CallRecord &Call, const Origin &Value);

} // namespace refute

#endif // REFUTE_LIB_POLICY_LIBRARYRULES_H
