//===- Synthesis.h - Code for the private module alone ----------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_SYNTHESIS_H
#define REFUTE_LIB_CLANG_SYNTHESIS_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/MapVector.h"

namespace llvm {
class CallBase;
class Module;
} // namespace llvm

namespace refute {

/// A function whose calls tell the engine what Clang's own code would not.
enum class Marker : uint8_t {
  /// An assert has failed. Does not return.
  Failure,
  /// Likewise for one that this build has switched off.
  SwitchedOffFailure,
  /// The condition of an annotation is false. Takes the Annotation's kind and
  /// text, and does not return.
  Annotation,
  /// The code from the first of these to the second evaluates that condition.
  ConditionStart,
  ConditionEnd,
  /// A switched-off assert that is not checked names the arguments.
  UncheckedAssert,
  /// What follows is undefined, and leaves no instruction that says so.
  Undefined,
  /// Yields its first argument, an index, which must be below the second.
  Index,
  /// Yields its first argument, which must point to as many bytes as the second
  /// says, and to at least one.
  Storage
};

/// A call of \p Callee, all of it at \p Loc. The arguments are prvalues.
clang::Expr *makeCall(clang::ASTContext &Context, Marker Callee,
                      clang::SourceLocation Loc,
                      llvm::ArrayRef<clang::Expr *> Arguments = {});

/// Whether \p S is a call that `makeCall` made for \p Callee.
bool isCallOf(const clang::Stmt &S, Marker Callee);

/// Whether \p Call is one of Marker::Failure.
bool isFailureMarker(const llvm::CallBase &Call);

/// `Condition ? (void)0 : Otherwise`, where \p Otherwise has no value.
clang::Expr *makeUnless(clang::ASTContext &Context, clang::Expr *Condition,
                        clang::Expr *Otherwise, clang::SourceLocation Loc);

/// `First, Second`, with the value of \p Second.
clang::Expr *makeComma(clang::ASTContext &Context, clang::Expr *First,
                       clang::Expr *Second, clang::SourceLocation Loc);

/// Turns the calls of markers in \p M into what the engine knows.
void lowerMarkers(llvm::Module &M);

/// Changes to the bodies of functions, which last as long as this object.
class BodyEdits {
public:
  BodyEdits() = default;
  BodyEdits(const BodyEdits &) = delete;
  BodyEdits &operator=(const BodyEdits &) = delete;
  ~BodyEdits();

  /// These take effect at the next `commit`.
  void replace(clang::Stmt *&Child, clang::Stmt *New) { Pending[&Child] = New; }
  void replaceBody(clang::FunctionDecl &F, clang::Stmt *New) {
    Pending[&F] = New;
  }
  void commit();

private:
  using Slot = llvm::PointerUnion<clang::Stmt **, clang::FunctionDecl *>;
  static clang::Stmt *exchange(Slot Where, clang::Stmt *New);

  llvm::MapVector<Slot, clang::Stmt *> Pending;
  std::vector<std::pair<Slot, clang::Stmt *>> Originals;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_SYNTHESIS_H
