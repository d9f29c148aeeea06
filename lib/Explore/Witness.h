//===- Witness.h - Which failures deserve a warning -------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_WITNESS_H
#define REFUTE_LIB_EXPLORE_WITNESS_H

#include "Search.h"

namespace refute::explore {

/// Vets the failures of a search, and makes their samples small.
class Witnesses {
public:
  Witnesses(llvm::ArrayRef<Entry> Entries, const Search &Done, Budget &Work)
      : Entries(Entries), Done(Done), Work(Work) {}

  /// The warning for one of \p Candidates, which all fail in one place.
  std::optional<Finding> report(const Failing &Candidates);

  /// The samples that those warnings rest on.
  std::vector<Sample> Evidence;

private:
  bool failsAlike(const Sample &Given, const Obligation &Unmet);
  bool isWanted(const Entry &Way, const machine::Fault &Found);
  bool isInputsDoing(const Sample &Given, const RunResult &Result);
  bool passesWithOtherFile(const Sample &Given, const machine::Fault &Found);
  void shrink(Sample &Given, const Obligation &Unmet);

  llvm::ArrayRef<Entry> Entries;
  const Search &Done;
  Budget &Work;
  /// The last sample that has got past the place of a failure.
  std::optional<Sample> Passing;
  std::set<std::tuple<std::string, SourcePoint, Check>> Reported;
};

/// Puts into words the run that the machine of \p Way has just made of
/// \p Given, in a mode that explains.
Finding describe(const Entry &Way, const Sample &Given,
                 const RunResult &Result);

/// The calls that a run makes, as a source would write them: in a note, or as a
/// program in C that can be built.
std::string spellCalls(const Entry &Way, const Sample &Given,
                       const RunResult &Result);
std::string writeCaller(const Entry &Way, const Sample &Given,
                        const RunResult &Result);

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_WITNESS_H
