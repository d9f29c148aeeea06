//===- Signatures.h - Types and parameters as written -----------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_SIGNATURES_H
#define REFUTE_LIB_CLANG_SIGNATURES_H

#include "refute/Basic/Source.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace llvm {
class Function;
} // namespace llvm

namespace refute {

class CxxClasses;
class Generator;

/// Translates Clang's types, each once, and owns the results.
class TypeTable {
public:
  TypeTable(const clang::ASTContext &Context, CxxClasses &Classes)
      : Context(Context), Classes(Classes) {}

  const SourceType *get(clang::QualType Type);
  /// As `get`, and tells which enumerators of the type size an array. That may
  /// take one walk through the user's code.
  const SourceType *getWithArraySizes(clang::QualType Type);

private:
  /// The entry for \p Type, which may not be filled in yet.
  SourceType *entryFor(clang::QualType Type);
  void fill(SourceType &Entry, clang::QualType Type);
  void fillFields(SourceType &Entry, const clang::RecordDecl &Record);

  // Std/Types.cpp.
  bool fillAsLibraryClass(SourceType &Entry, const clang::CXXRecordDecl &Class);
  const SourceType *pointerTo(SourceType Target);

  const clang::ASTContext &Context;
  CxxClasses &Classes;
  std::deque<SourceType> Entries;
  llvm::DenseMap<clang::QualType, SourceType *> Known;
  /// The enumerators that size an array, once they have been looked for.
  std::optional<llvm::DenseSet<const clang::Decl *>> ArraySizes;
  llvm::SmallVector<std::pair<SourceType *, clang::QualType>> Unfilled;
};

/// The parameters of \p F, and the arguments of its \p Symbol that carry them.
/// None has pieces if the convention is too odd to follow.
std::vector<SourceParameter> parametersOf(const clang::FunctionDecl &F,
                                          const llvm::Function &Symbol,
                                          const Generator &Lowered,
                                          TypeTable &Types);

} // namespace refute

#endif // REFUTE_LIB_CLANG_SIGNATURES_H
