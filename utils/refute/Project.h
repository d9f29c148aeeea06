//===- Project.h - Brings a store up to date --------------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_PROJECT_H
#define REFUTE_UTILS_REFUTE_PROJECT_H

#include "Compiles.h"
#include "EntryCheck.h"
#include "ProjectOptions.h"
#include "refute/Report/Report.h"
#include "refute/Store/StoreResolver.h"

#include <set>

namespace refute {

/// What came of the files that a run was given.
struct Results {
  /// One for each file that was scanned.
  std::vector<ModuleVerdict> Modules;
  /// What the search for inputs has found in them.
  std::vector<ModuleVerdict> Searched;
  /// The files that were not.
  std::vector<ScanFailure> Failures;
  /// What was assumed of the compilers that could not be asked.
  std::set<std::string> Assumptions;
  /// The files whose summaries were left for later, to answer an editor sooner.
  size_t Postponed = 0;
  EntryCheck Entries;
  /// How much had to be done again. It stays out of the report, which does not
  /// depend on what the store held.
  Statistics Work;

  /// Prints and keeps the error that \p File could not be scanned.
  void fail(llvm::StringRef File, llvm::StringRef Cause,
            llvm::StringRef Details = "");
};

/// The C and C++ files of a run. Each step redoes only what the store lacks or
/// holds stale, so steps and shards may come in any order, or at once.
class Project {
public:
  /// \p Folder is absolute.
  Project(const CommandLine &Line, llvm::ArrayRef<Compile> Compiles,
          const ProjectOptions &Settings, llvm::StringRef Folder, Results &Out);

  llvm::Error run();

private:
  struct File {
    const Compile *How;
    const FileOptions *Chosen;
    bool IsInShard;
    /// Or was postponed.
    bool HasFailed = false;
    /// Of its unit, once that is known to be current.
    std::optional<Digest> Checksum = std::nullopt;
  };

  Digest recipeOf(const File &F) const;
  /// Indexes the current units, and returns the files that lack one.
  std::vector<File *> collectUnits(SymbolIndex::Builder &Index);
  /// Runs \p Task on each of \p Some, and names those for which it fails.
  void forEach(llvm::StringRef Activity, llvm::ArrayRef<File *> Some,
               llvm::function_ref<llvm::Error(const File &)> Task);
  void fail(File &F, llvm::StringRef Cause, llvm::StringRef Details = "");

  void postponeUnwanted(std::vector<File *> &Stale);
  void summarizeAll(llvm::ArrayRef<File *> Stale);
  void lookUpEntries(EntryCheck &Entries) const;
  void scanAll(Linker &Links);
  std::vector<ModuleVerdict> searchAll(Linker &Links);
  llvm::Error scan(const File &F, Linker &Links) const;
  std::optional<ModuleVerdict> currentScan(const File &F, Linker &Links) const;
  void addResult(File &F, ModuleVerdict Result,
                 std::vector<ModuleVerdict> &Into);
  void addSearched(ModuleVerdict Found);

  const CommandLine &Line;
  const ProjectOptions &Settings;
  SummaryStore Store;
  Results &Out;
  std::vector<File> Files;
  FileDigests Sources;
  /// Stands for the command itself, and what the environment tells Clang.
  Digest Tool = 0;
  Digest IndexChecksum = 0;
};

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_PROJECT_H
