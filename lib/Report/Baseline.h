//===- Baseline.h - Findings that the user has accepted ---------*- C++ -*-===//
//
// An entry holds no line number and no witness, and its file is relative to the
// baseline, so that it survives edits elsewhere and another checkout. It
// names the callers that force its site to fail, since a new one is a new bug.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_REPORT_BASELINE_H
#define REFUTE_LIB_REPORT_BASELINE_H

#include "refute/Report/Files.h"
#include "refute/Report/Filter.h"

#include <map>
#include <set>

namespace refute {

struct BaselineEntry {
  std::string File, Function, Check;
  /// The site's line, with its blanks collapsed.
  std::string Code;

  /// The entry for \p F, whose file is to be called \p File.
  static BaselineEntry of(const Finding &F, llvm::StringRef File,
                          SourceFiles &Sources);

  /// The entry without its file, and without the blanks, comments and numbers
  /// of its code: what stays when a file is renamed or a witness changes.
  BaselineEntry shape() const;

  auto operator<=>(const BaselineEntry &) const = default;
};

class Baseline {
public:
  static llvm::Expected<Baseline> read(llvm::StringRef Path);

  /// Writes the findings of \p Result into the baseline at \p Path, while no
  /// other process does. Returns the number of their sites.
  static llvm::Expected<size_t> record(const ModuleVerdict &Result,
                                       llvm::StringRef Path, Coverage Covers);

  /// Removes the accepted findings from \p Result, and leaves a site that is
  /// not accepted one finding. An entry accepts one site at most. Returns how
  /// many sites it accepted.
  size_t removeFrom(ModuleVerdict &Result) const;

private:
  /// What is accepted of the sites that have equal entries.
  struct Accepted {
    unsigned Sites = 0;
    std::set<std::string> Callers;

    bool covers(llvm::StringRef Caller) const;
  };
  /// The findings at one place and for one check.
  struct Site {
    BaselineEntry Entry;
    std::vector<const Finding *> Findings;
  };

  /// An empty baseline that belongs at \p Path.
  explicit Baseline(llvm::StringRef Path);

  llvm::Error write() const;
  /// Adds what is not accepted yet. Returns whether there was anything.
  bool add(llvm::ArrayRef<Site> Sites);
  std::vector<Site> sitesOf(const ModuleVerdict &Result) const;
  /// For each of \p Sites, the entry that accepts it, or null.
  std::vector<const BaselineEntry *> match(llvm::ArrayRef<Site> Sites) const;
  bool mayHaveMoved(llvm::StringRef From, llvm::StringRef To) const;

  std::string Path, Folder;
  std::map<BaselineEntry, Accepted> Entries;
};

} // namespace refute

#endif // REFUTE_LIB_REPORT_BASELINE_H
