//===- Baseline.h - Findings that the user has accepted ---------*- C++ -*-===//
//
// An entry holds no line number and no witness, and its file is relative to the
// baseline, so that it survives edits elsewhere and another checkout.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_REPORT_BASELINE_H
#define REFUTE_LIB_REPORT_BASELINE_H

#include "refute/Basic/Verdict.h"
#include "refute/Report/Files.h"

#include <map>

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
  /// An empty baseline that belongs at \p Path.
  explicit Baseline(llvm::StringRef Path);

  static llvm::Expected<Baseline> read(llvm::StringRef Path);
  llvm::Error write() const;

  /// Adds the findings of \p Result that are not listed yet. Returns whether
  /// there were any.
  bool add(const ModuleVerdict &Result);

  /// Removes the listed findings from \p Result. An entry removes one at most.
  /// Returns how many it removed.
  size_t removeFrom(ModuleVerdict &Result) const;

private:
  using Listing = std::vector<std::pair<const Finding *, BaselineEntry>>;
  Listing entriesOf(const ModuleVerdict &Result) const;
  bool mayHaveMoved(llvm::StringRef From, llvm::StringRef To) const;

  std::string Path, Folder;
  /// How often each entry is listed.
  std::map<BaselineEntry, unsigned> Entries;
};

} // namespace refute

#endif // REFUTE_LIB_REPORT_BASELINE_H
