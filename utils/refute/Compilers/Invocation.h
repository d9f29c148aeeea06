//===- Invocation.h - Sets up Clang's front end -----------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_COMPILERS_INVOCATION_H
#define REFUTE_UTILS_REFUTE_COMPILERS_INVOCATION_H

#include "Compiles.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInvocation.h"

namespace refute {

/// The path from which Clang's driver finds its builtin headers: those that
/// came with the command, if any did. No program need be there.
std::string driverPath(const CommandLine &Line);
std::string builtinHeaders(llvm::StringRef Driver);

/// Shows \p Look what the driver's command \p Words, which names a language but
/// no file, compiles for. Does nothing if Clang knows no such machine.
void inspectTarget(std::vector<std::string> Words,
                   llvm::function_ref<void(const clang::TargetInfo &)> Look);

/// Enters the folder of \p C, and returns an invocation that parses its file,
/// writes nothing and loads no plugin.
llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
prepareInvocation(const Compile &C);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_COMPILERS_INVOCATION_H
