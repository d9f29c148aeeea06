//===- Suspects.h - Functions in which a finding could start ----*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_SUSPECTS_H
#define REFUTE_LIB_CLANG_SUSPECTS_H

#include "refute/Basic/Checks.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace refute {

/// Those of \p Candidates that test two conditions, or that lead to an
/// operation which one of \p Checks could refute. Most inline functions in a
/// C++ header do neither, and telling so costs a small part of lowering them.
llvm::DenseSet<const clang::FunctionDecl *>
findSuspects(llvm::ArrayRef<const clang::FunctionDecl *> Candidates,
             const CheckSet &Checks);

} // namespace refute

#endif // REFUTE_LIB_CLANG_SUSPECTS_H
