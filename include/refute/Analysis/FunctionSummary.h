//===- FunctionSummary.h - What callers need to know ------------*- C++ -*-===//

#ifndef REFUTE_ANALYSIS_FUNCTIONSUMMARY_H
#define REFUTE_ANALYSIS_FUNCTIONSUMMARY_H

#include "refute/Analysis/Effects.h"

namespace refute {

/// What a function requires, how it can fail, what it returns and what else it
/// does.
class FunctionSummary;

/// The summaries of a program's functions, each computed once, on demand.
class SummaryCache {
public:
  explicit SummaryCache(Program &P);
  ~SummaryCache();

  Program &program();
  /// \p F has a body.
  const FunctionSummary &of(const llvm::Function &F);
  /// Prints the summary of \p F, one indented line for each fact.
  void print(llvm::raw_ostream &OS, const llvm::Function &F);
  /// How many summaries have been computed.
  unsigned size() const;
};

} // namespace refute

#endif // REFUTE_ANALYSIS_FUNCTIONSUMMARY_H
