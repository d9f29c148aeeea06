//===- Definitions.h - What a translation unit defines ----------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_DEFINITIONS_H
#define REFUTE_LIB_CLANG_DEFINITIONS_H

#include "refute/Basic/Host.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <vector>

namespace clang {
class Decl;
class FunctionDecl;
class NamedDecl;
class Preprocessor;
class VarDecl;
} // namespace clang

namespace refute {

/// Something that Sema told its consumer, kept for the private generator.
struct SemaEvent {
  enum KindType : uint8_t {
    TopLevel,
    InlineFunction,
    StaticMemberInstantiation,
    TentativeDefinition,
    VTable
  };

  KindType Kind;
  clang::Decl *D;
};

/// The part of a translation unit that is worth lowering.
struct Definitions {
  /// The events about the user's declarations and the library's used ones, with
  /// namespaces taken apart. Merely naming the rest would be the main cost of
  /// lowering a C++ file.
  std::vector<SemaEvent> Events;
  /// The functions that the user defined, templates included.
  std::vector<clang::FunctionDecl *> Functions;
  /// The user's global variables that have an initialiser.
  std::vector<const clang::VarDecl *> Variables;

  /// The functions that are called or have their address taken.
  std::vector<const clang::FunctionDecl *> Used;

  /// Whether a source file defines a function that a header of the user's
  /// declares. Its interface is then what its headers say.
  bool ImplementsHeader = false;

  /// Where the preprocessor skipped code of the user's, in order.
  std::vector<clang::SourceLocation> Skipped;

  /// Collects those places of \p PP from now on.
  void watch(clang::Preprocessor &PP);
  unsigned skippedBefore(clang::SourceLocation Loc) const {
    return llvm::lower_bound(Skipped, Loc) - Skipped.begin();
  }

  FunctionRole roleOf(const clang::FunctionDecl &F) const;

  /// Whether the user wrote a function, or an initialiser that runs.
  bool hasUserCode() const;

  /// The user's templates of which this file makes no instance.
  llvm::SetVector<const clang::FunctionDecl *> uninstantiated() const;

  /// Sorts out one event, which can make Clang send more.
  void add(SemaEvent E);

  /// From now on, the functions of the headers that this file only includes
  /// count only where the file uses them. Otherwise each file of a project
  /// would check them all anew. Does nothing if few are unused.
  void leaveOutUnused();
  /// Whether \p D, or its members, only count if the file uses them.
  bool isOnDemand(const clang::Decl &D) const;
  /// The definitions that were left out, since nothing used them.
  llvm::DenseSet<const clang::Decl *> LeftOut;

private:
  /// The headers that declare what this file defines. None unless unused
  /// functions are left out.
  std::optional<llvm::DenseSet<clang::FileID>> OwnHeaders;

  void addFunction(SemaEvent::KindType Kind, clang::FunctionDecl &F);
  void addMemberTemplates(const clang::Decl &D);
  void addVariables(const clang::Decl &D);
};

/// Whether the user wrote \p D, outside system headers.
bool isUsers(const clang::Decl &D);

/// Whether the definition \p F yields code: no template, and not `consteval`.
bool hasCode(const clang::FunctionDecl &F);

/// Whether \p D stands in an included file, other than one of a unity build.
bool isInHeader(const clang::Decl &D);

/// The name of \p D for messages.
std::string displayName(const clang::NamedDecl &D);

/// Where the name of \p D stands.
SourceSpan nameSpan(const clang::NamedDecl &D);

} // namespace refute

#endif // REFUTE_LIB_CLANG_DEFINITIONS_H
