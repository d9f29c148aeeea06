//===- Explore.h - From the file to the crash -------------------*- C++ -*-===//
//
// A search in the manner of SAGE (Godefroid, Levin and Molnar, 2008). The
// machine runs an entry point on a file, and the solver is asked for files that
// take another way at one branch, or that make one check fail. Those that reach
// something new are treated likewise, and are also changed at random. Each
// finding is such a run.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_EXPLORE_EXPLORE_H
#define REFUTE_EXPLORE_EXPLORE_H

#include "refute/Basic/Verdict.h"
#include "refute/Explore/Corpus.h"
#include "refute/Summary/FunctionSummary.h"

namespace refute {

/// One program or library.
struct Subject {
  SummaryCache *Summaries;
  /// The functions with a body among which its entry points are looked for.
  std::vector<const llvm::Function *> Functions;
  /// The other modules that have constructors, if the whole program is known.
  std::optional<std::vector<const llvm::Module *>> WithConstructors =
      std::nullopt;
  /// If given, the bodies of Functions may be unread. This reads one, with all
  /// that it leads to in its module, and returns whether that went well.
  std::function<bool(const llvm::Function &)> ReadBody = nullptr;
};

/// With the functions of the module under analysis.
Subject subjectOf(SummaryCache &Summaries);

/// One of several searches of the same subjects, which need nothing of each
/// other.
struct Lane {
  unsigned Number = 0, Count = 1;
  /// In steps of the machine.
  uint64_t Work = 0;
  /// Of that, it may spend Advance at first, and WorkPerWay more for each new
  /// way that it then reaches. So it ends when it stops making progress.
  uint64_t Advance = Work, WorkPerWay = 0;
};

/// Searches for files that make \p Subjects fail. A file that gets one of them
/// further is tried on the others too.
///
/// \p Kept, if given, gets the corpus of this search. If it holds that of an
/// earlier one, this only goes on from where the code now runs differently.
ModuleVerdict searchInputs(llvm::ArrayRef<Subject> Subjects, const Lane &Share,
                           Corpus *Kept = nullptr);

/// The small search of one module that fits into a compile.
ModuleVerdict searchInputs(SummaryCache &Summaries);

} // namespace refute

#endif // REFUTE_EXPLORE_EXPLORE_H
