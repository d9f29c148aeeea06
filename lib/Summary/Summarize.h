//===- Summarize.h - From a survey to a summary -----------------*- C++ -*-===//

#ifndef REFUTE_LIB_SUMMARY_SUMMARIZE_H
#define REFUTE_LIB_SUMMARY_SUMMARIZE_H

#include "refute/Summary/FunctionSummary.h"

namespace refute {

/// The asserts of the function that was run whose conditions, and the branches
/// that lead to them, read only what it was given, and that some input meets.
llvm::SmallVector<const Obligation *, 0> findPreconditions(Examination &E,
                                                           Program &P);

/// Applies the hazards of the callees that \p S passed over to their calls.
void applyHazards(SummaryCache &Summaries, Survey &S);

/// Add to \p Summary the ways to fail that \p S leaves open: at the sites that
/// it met, and in the callees that it passed over.
void collectOwnHazards(SummaryCache &Summaries, Survey &S,
                       FunctionSummary &Summary);
void collectCalleeHazards(SummaryCache &Summaries, Survey &S,
                          FunctionSummary &Summary);

/// Fills in what \p Summary says of the pointer that is returned.
void findReturnedBlock(SummaryCache &Summaries, Survey &S,
                       FunctionSummary &Summary);

/// Adds the accesses that \p E, which knows no buffers, makes to the memory of
/// its callers.
void collectAccesses(SummaryCache &Summaries, Examination &E,
                     std::deque<Hazard> &Into);
/// The same for the pointers that have to be valid.
void collectUses(SummaryCache &Summaries, Examination &E,
                 std::deque<Hazard> &Into);

/// Adds the buffers that the function of \p E, which knows none, is declared
/// with or keeps its accesses in.
void findBuffers(SummaryCache &Summaries, Examination &E, MemoryNeeds &Into);

/// The callee of \p Call, if its needs of memory are worth computing.
const llvm::Function *bodyWithNeeds(SummaryCache &Summaries, Trace &Run,
                                    const CallRecord &Call);

/// What a caller can decide.
inline constexpr uint16_t Decidable =
    trait::Argument | trait::State | trait::Outside;

} // namespace refute

#endif // REFUTE_LIB_SUMMARY_SUMMARIZE_H
