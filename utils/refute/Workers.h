//===- Workers.h - Runs tasks in processes of their own ---------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_WORKERS_H
#define REFUTE_UTILS_REFUTE_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace refute {

/// While one of these lives, SIGTERM, SIGINT and SIGHUP only end the tasks. The
/// command dies of the signal when the outermost is destroyed.
class DeferredStop {
public:
  DeferredStop();
  ~DeferredStop();
  DeferredStop(const DeferredStop &) = delete;
  DeferredStop &operator=(const DeferredStop &) = delete;

  /// Whether such a signal has come, so that no more should be done or said.
  static bool isRequested();

private:
  /// The signals that this one caught, which had their default action.
  std::vector<int> Caught;
};

struct TaskOutcome {
  /// All that the task printed.
  std::string Output;
  /// Why it failed; empty if it did not.
  std::string Failure;
};

/// Runs \p Task on each number below \p Count, at most \p Jobs at once. Each
/// run is a fork, which starts at once and shares what this process has loaded,
/// and whose crash harms no other. A terminal sees how far \p Activity has
/// come.
std::vector<TaskOutcome> runTasks(llvm::StringRef Activity, size_t Count,
                                  unsigned Jobs,
                                  llvm::function_ref<llvm::Error(size_t)> Task);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_WORKERS_H
