//===- FileLock.h - One writer at a time ------------------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPORT_FILELOCK_H
#define REFUTE_LIB_REPORT_FILELOCK_H

#include "llvm/ADT/Twine.h"

#include <string>
#include <system_error>

namespace refute {

/// Keeps other processes from a file that is read, changed and replaced. The
/// system releases the lock of one that dies. LLVM's LockFileManager won't do:
/// it fails if the path holds a `%`.
class FileLock {
public:
  explicit FileLock(llvm::StringRef Guarded)
      : Path((Guarded + ".lock").str()) {}
  ~FileLock();
  FileLock(const FileLock &) = delete;
  FileLock &operator=(const FileLock &) = delete;

  /// Waits for the lock, creating its folder.
  std::error_code acquire();

private:
  std::string Path;
  /// The open lock file, once it is ours.
  int Held = -1;
};

} // namespace refute

#endif // REFUTE_LIB_REPORT_FILELOCK_H
