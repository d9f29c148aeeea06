//===- Resolver.h - Binds names and types expressions -----------*- C++ -*-===//

#ifndef REFUTE_LIB_EK9_RESOLVER_H
#define REFUTE_LIB_EK9_RESOLVER_H

#include "refute/EK9/Phases.h"
#include "llvm/ADT/ScopedHashTable.h"

namespace refute::ek9 {

/// Resolves one routine, or the values that a construct holds outside any.
class Resolver {
public:
  /// \p Current may be null.
  Resolver(const SymbolTable &Symbols, Construct &Owner, Routine *Current)
      : Symbols(Symbols), Owner(Owner), Current(Current), Outermost(Names) {}

  void resolveRoutine();
  void resolve(Expr &E);

private:
  using Scope = llvm::ScopedHashTableScope<llvm::StringRef, Variable *>;

  SourceFile &file() { return Owner.Module->File; }
  const Construct *lookUp(QualifiedName Name) const {
    return Symbols.lookUp(Owner.Module->Name, Name);
  }

  // Statements and names: Resolver.cpp.
  void resolve(Block &Body);
  void resolve(Stmt &S);
  void resolveArm(Arm &A);
  void resolveGuard(Stmt *Guard);
  void declare(Variable &Var);
  Variable *findVariable(QualifiedName Name) const;
  void resolveName(Expr &E);
  void resolveMember(Expr &E);
  void resolveAssignment(Expr &E);
  void checkDefined(const Expr &E);
  void checkChangeable(const Expr &Target);
  Type selfType() const;

  // Operators and calls: ResolveCall.cpp.
  void resolveOperation(Expr &E);
  void resolveMutation(Expr &E);
  void resolveCall(Expr &E);
  void resolveFunctionCall(Expr &E, const Construct &Function);
  void resolveConstruction(Expr &E, Type Made);
  void resolveDelegateCall(Expr &E);
  /// Resolves \p E as a method or operator of its first operand.
  void resolveMethodCall(Expr &E, llvm::StringRef Name);
  /// The methods called \p Name of \p Class that no other overrides.
  llvm::SmallVector<Routine *> findMethods(const Construct &Class,
                                           llvm::StringRef Name) const;
  void chooseMethod(Expr &E, llvm::SmallVector<Routine *> Candidates,
                    bool IsVirtual);
  void bind(Expr &E, Routine &Target);
  /// What unknown code may do when it is called from here.
  Meaning unknownCode() const;

  const SymbolTable &Symbols;
  Construct &Owner;
  Routine *Current;
  llvm::ScopedHashTable<llvm::StringRef, Variable *> Names;
  Scope Outermost;
};

} // namespace refute::ek9

#endif // REFUTE_LIB_EK9_RESOLVER_H
