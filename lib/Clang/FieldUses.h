//===- FieldUses.h - Fields that change out of sight ------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_FIELDUSES_H
#define REFUTE_LIB_CLANG_FIELDUSES_H

#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class CallExpr;
class FieldDecl;
class FunctionDecl;
class InitListExpr;
} // namespace clang

namespace refute {

struct Definitions;
struct StmtNode;

/// Reads the user's code for the ways in which a field may change other than by
/// an assignment that names it: through its address, through a cast of its
/// object or a union, or in a template that this file does not instantiate.
class FieldUses {
public:
  explicit FieldUses(const Definitions &Unit);

  /// Whether there is no such way.
  bool isSealed(const clang::FieldDecl &Field);

  /// The lists with which objects of \p Type are initialised.
  llvm::ArrayRef<const clang::InitListExpr *>
  listsOf(const clang::RecordDecl &Type) {
    return Lists[&Type];
  }

  /// The records of which the code names a field, lists the values, or takes
  /// the bytes.
  llvm::ArrayRef<const clang::RecordDecl *> records() const {
    return Met.getArrayRef();
  }
  /// Whether it gives a field of \p Type a value.
  bool writes(const clang::RecordDecl &Type) {
    return Assigned.contains(&Type) || !Lists[&Type].empty();
  }

private:
  void read(const clang::Decl &Definition);
  void readEmplacing(const clang::FunctionDecl &F);
  void visit(const StmtNode &N);
  void visitMember(const StmtNode &N);
  void visitCast(const StmtNode &N);
  void visitCall(const clang::CallExpr &Call);
  void readTemplates(const clang::RecordDecl &Type, const clang::Decl &Member);
  void open(clang::QualType T);
  void openTarget(clang::QualType T);
  void openArguments(clang::QualType T);
  void openNeighbours(const StmtNode &N);

  llvm::DenseSet<const clang::Decl *> OpenFields, OpenTypes, ReadTypes,
      Assigned;
  /// The classes that were read for each type. Friends may form a cycle.
  llvm::DenseSet<std::pair<const clang::Decl *, const clang::Decl *>>
      ReadClasses;
  llvm::SetVector<const clang::RecordDecl *> Met;
  llvm::DenseMap<const clang::RecordDecl *,
                 llvm::SmallVector<const clang::InitListExpr *, 1>>
      Lists;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_FIELDUSES_H
