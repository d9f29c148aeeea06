//===- Scopes.h - The names and scopes of local variables -------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_SCOPES_H
#define REFUTE_LIB_CLANG_SCOPES_H

namespace refute {

class Generator;
class Host;

/// Gives the user's local variables that may lack a value, or that live in
/// memory, their names and places. One whose address may outlast its block also
/// gets the intrinsics that begin and end its life. Clang's own would add
/// cleanups, and so branches, to every function. \p IsForProofs adds inexact
/// ones wherever else a life may end.
void markVariables(const Generator &Lowered, Host &Facts, bool IsForProofs);

} // namespace refute

#endif // REFUTE_LIB_CLANG_SCOPES_H
