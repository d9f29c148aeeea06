//===- Background.h - Fills the store while the editor works ----*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_EDITOR_BACKGROUND_H
#define REFUTE_UTILS_REFUTE_EDITOR_BACKGROUND_H

#include "Compilers/Toolchains.h"

#include <sys/types.h>

namespace refute {

/// At most one process, which ends with the server.
class Background {
public:
  /// Starts to summarize all the files of the project of \p Line, unless the
  /// last such process is still at work.
  void summarize(CommandLine Line, Toolchains &Compilers);

private:
  pid_t Child = 0;
};

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_EDITOR_BACKGROUND_H
