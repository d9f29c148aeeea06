//===- Classes.h - Recognises the library's classes -------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_STD_CLASSES_H
#define REFUTE_LIB_CLANG_STD_CLASSES_H

#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/DenseMap.h"

namespace refute {

/// td/CxxLibrary.td says what each means.
enum class CxxLayout : uint8_t {
#define REFUTE_CXX_LAYOUT(Id) Id,
#include "refute/Basic/CxxLibrary.inc"
};

struct CxxClass {
  llvm::StringLiteral Name;
  CxxLayout Layout;
  llvm::StringLiteral Model, Shown;

  /// Whether its objects have the layout of the model, and not the library's.
  bool isReplaced() const { return Layout <= CxxLayout::Cursor; }
  bool isContainer() const { return Layout <= CxxLayout::Chain; }
};

/// Tells which classes of one translation unit are known. The answer depends on
/// nothing but the class, so all files of a program agree on its layout.
class CxxClasses {
public:
  explicit CxxClasses(const clang::ASTContext &Context);

  /// Whether the unit uses one of the two libraries.
  bool hasLibrary() const { return Library != None; }
  bool isLibCxx() const { return Library == LibCxx; }

  /// Each is null for a class that is not known.
  const CxxClass *find(const clang::CXXRecordDecl *Class);
  const CxxClass *find(clang::QualType Type) {
    return find(Type.getNonReferenceType()->getAsCXXRecordDecl());
  }

  /// Whether the body of \p F uses more of a replaced class than its public
  /// member functions.
  bool usesInternals(const clang::FunctionDecl &F);

  /// Whether to move an object of \p Type and to destroy the old one is the
  /// same as to copy its bytes, given the layouts of the models.
  bool isRelocatable(clang::QualType Type);

  /// Whether an object of \p Type has a string in it.
  bool holdsString(clang::QualType Type);

private:
  const CxxClass *
  recognise(const clang::ClassTemplateSpecializationDecl &Class);

  const clang::ASTContext &Context;
  enum : uint8_t { None, LibStdCxx, LibCxx } Library = None;
  llvm::DenseMap<const clang::CXXRecordDecl *, const CxxClass *> Known;
};

/// Whether \p D is the standard library's.
bool isStandard(const clang::Decl &D);

/// The class that \p F is a member of, or a friend that is defined in it; or
/// null.
const clang::CXXRecordDecl *ownerOf(const clang::FunctionDecl &F);

/// The first template argument of \p Class, which is a type.
clang::QualType firstArgument(const clang::CXXRecordDecl &Class);

/// The `value_type` of a container; null if it has none.
clang::QualType elementOf(const clang::CXXRecordDecl &Class);

} // namespace refute

#endif // REFUTE_LIB_CLANG_STD_CLASSES_H
