//===- UnseenCallers.h - Helpers with callers out of sight ------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_UNSEENCALLERS_H
#define REFUTE_LIB_CLANG_UNSEENCALLERS_H

#include "clang/AST/DeclarationName.h"

namespace clang {
class CXXRecordDecl;
class Stmt;
} // namespace clang

namespace refute {

struct Definitions;
class Generator;

/// The name that \p S uses, which need not have been resolved.
clang::DeclarationName nameIn(const clang::Stmt &S);

/// Whether code in another file may use the private members of \p Class.
bool hasUnseenCode(const clang::CXXRecordDecl &Class);

/// Gives UnseenCallersAttribute to the helpers that code outside the module can
/// call: those that an uninstantiated template names, the members of a local
/// class or lambda that is handed out, and those of a class with a member or a
/// friend that is defined elsewhere.
void markUnseenCallers(const Definitions &Unit, const Generator &Lowered);

} // namespace refute

#endif // REFUTE_LIB_CLANG_UNSEENCALLERS_H
