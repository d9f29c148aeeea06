//===- Preconditions.h - What the library requires, unchecked ---*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_STD_PRECONDITIONS_H
#define REFUTE_LIB_CLANG_STD_PRECONDITIONS_H

#include <string>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace refute {

/// Whether \p F, a function of the library, has a precondition that nothing
/// checks. \p HasModel tells whether a model stands in for it.
bool hasUncheckedPrecondition(const clang::FunctionDecl &F, bool HasModel);

/// `std::sort` or `std::ranges::sort` if \p F is an algorithm; else empty.
std::string algorithmName(const clang::FunctionDecl &F);

} // namespace refute

#endif // REFUTE_LIB_CLANG_STD_PRECONDITIONS_H
