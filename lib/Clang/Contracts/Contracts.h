//===- Contracts.h - The annotations of refute/require.h --------*- C++ -*-===//
//
// Annotations generate no code. For the private module, each one on a
// declaration becomes a checker: a function that asserts it. Its code is then
// copied to where the condition has to be proved, and to where it may be
// assumed.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_CLANG_CONTRACTS_CONTRACTS_H
#define REFUTE_LIB_CLANG_CONTRACTS_CONTRACTS_H

#include "../SideEffects.h"
#include "Checkers.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include <map>
#include <string>
#include <vector>

namespace refute {

class BodyEdits;
class Generator;
struct Definitions;

/// A function that asserts one condition, and the text of that.
struct Assertion {
  const clang::FunctionDecl *Checker;
  std::string Text;
  /// Whether it reads a member that may change in a `const` object.
  bool ReadsMutable = false;
};

/// An invariant of a record, or of a base or member of it.
struct RecordInvariant : Assertion {
  /// Where the object that it is about lies in the record: in bytes, and as the
  /// members that lead there, each with a dot.
  uint64_t Offset = 0;
  std::string Members = {};
};

/// What all the declarations of one function state.
struct Contract {
  /// One checker for each declaration that has preconditions.
  llvm::SmallVector<const clang::FunctionDecl *, 1> Requires;
  llvm::SmallVector<Assertion, 0> Ensures;
  /// If the body is not in view: an empty function with the same parameters,
  /// which gets the invariants that a call has to meet.
  const clang::FunctionDecl *StandIn = nullptr;
  /// The objects whose invariants do not hold before, and after: see objectOf.
  llvm::SmallVector<const clang::Decl *, 0> Initializes, Destroys;
};

/// What stands for the parameter or global variable \p V in a Contract,
/// whichever declaration names it. Null stands for `this`.
const clang::Decl *objectOf(const clang::VarDecl &V,
                            const clang::FunctionDecl &F);

/// Lowers the annotations of one translation unit.
class Contracts {
public:
  Contracts(Generator &Lowered, clang::Sema &Actions);

  /// Has the annotations among the statements of \p F evaluated.
  void editBody(const clang::FunctionDecl &F, BodyEdits &Edits);

  /// Has checkers generated for the functions that \p Unit has gained.
  void request(const Definitions &Unit);

  /// Puts the code of the checkers where it has to hold, in the finished
  /// module.
  void apply(const Definitions &Unit);

  /// The declaration that states what \p D checks, if that is a checker; else
  /// \p D.
  const clang::Decl *declarationFor(const clang::Decl *D) const {
    return Checked.lookup_or(D, D);
  }

  /// The statements that checkers have added to the function \p D.
  llvm::ArrayRef<const clang::Stmt *> statementsIn(const clang::Decl &D) const;

  /// What is wrong with an annotation that bears on \p F, so that \p F is not
  /// proved; empty if nothing is.
  std::string objectionTo(const clang::FunctionDecl &F) const;

private:
  friend class ContractPlacer;

  void findInvariants(const Definitions &Unit);
  void request(const clang::FunctionDecl &F);
  void readClauses(const clang::FunctionDecl &Declaration, Contract &Into);
  bool isUsable(StatedCondition Stated, const char *Obstacle,
                const clang::Decl &Owner);
  const clang::FunctionDecl *
  generate(const clang::FunctionDecl &F,
           llvm::ArrayRef<StatedCondition> Conditions);
  void addAssertions(const clang::FunctionDecl &F, Clause Kind,
                     const clang::Decl &Owner,
                     llvm::SmallVectorImpl<Assertion> &Into);
  /// Those of the record that \p Type is; none for another type.
  llvm::ArrayRef<RecordInvariant> invariantsOf(clang::QualType Type);
  const RecordInvariant *brokenAtStart(llvm::GlobalVariable &G,
                                       const clang::VarDecl &Variable);

  Generator &Lowered;
  clang::Sema &Actions;
  SideEffects Effects;
  /// Whether the unit includes the header.
  bool HasHeader;
  bool HasFoundInvariants = false, IsModuleComplete = false;
  /// How many of the unit's functions have been requested.
  size_t Defined = 0, Used = 0;
  /// These go by the first declaration of a function or record.
  llvm::DenseMap<const clang::Decl *, Contract> OfFunctions;
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<Assertion, 0>> Stated;
  std::map<const clang::Decl *, std::vector<RecordInvariant>> OfRecords;
  llvm::DenseMap<const clang::Decl *, std::string> Objections;
  llvm::DenseMap<const clang::Decl *,
                 llvm::SmallSetVector<const clang::Stmt *, 2>>
      Statements;
  /// The declaration that each checker stands for.
  llvm::DenseMap<const clang::Decl *, const clang::Decl *> Checked;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_CONTRACTS_CONTRACTS_H
