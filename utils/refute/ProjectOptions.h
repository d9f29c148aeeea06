//===- ProjectOptions.h - The options of each file --------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_PROJECTOPTIONS_H
#define REFUTE_UTILS_REFUTE_PROJECTOPTIONS_H

#include "CommandLine.h"
#include "refute/Store/Archive.h"

namespace refute {

/// The options for the files under one settings file.
struct FileOptions {
  Options Opts;
  /// Stand for the options on which a summary, and a scan, depend.
  Digest SummaryKey = 0, ScanKey = 0;
};

/// Each file is scanned under the `.refute` nearest to it. The report, which is
/// one for all, follows the one that is nearest to them all.
class ProjectOptions {
public:
  /// \p Files are absolute, and at least one.
  static llvm::Expected<ProjectOptions> find(const CommandLine &Line,
                                             llvm::ArrayRef<std::string> Files);

  const Options &overall() const { return BySettings.at(Overall).Opts; }
  /// \p File is one of those that `find` was given.
  const FileOptions &of(llvm::StringRef File) const;

private:
  llvm::Error read(const CommandLine &Line, llvm::StringRef Settings);

  /// The paths of settings files, where empty means none.
  std::string Overall;
  llvm::StringMap<std::string> ByFolder;
  llvm::StringMap<FileOptions> BySettings;
};

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_PROJECTOPTIONS_H
