//===- Server.h - The language server ---------------------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_EDITOR_SERVER_H
#define REFUTE_UTILS_REFUTE_EDITOR_SERVER_H

#include "CommandLine.h"

namespace refute {

/// Speaks the Language Server Protocol on standard input and output. Returns
/// whether the editor asked it to shut down before it left.
bool serve(const CommandLine &Line);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_EDITOR_SERVER_H
