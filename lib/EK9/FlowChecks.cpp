//===- FlowChecks.cpp - The PRE_IR_CHECKS phase ---------------------------===//
//
// The lowering gives every variable an object. These checks make that true of
// every variable that is read.
//
//===----------------------------------------------------------------------===//

#include "refute/EK9/Phases.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SparseBitVector.h"

using namespace llvm;

namespace refute::ek9 {
namespace {

class FlowChecker {
public:
  explicit FlowChecker(SourceFile &File) : File(File) {}

  void check(const Routine &R) {
    if (R.Result)
      declare(*R.Result);
    check(R.Body);
    checkResult(R.Result);
  }

private:
  /// The numbers of the variables that may have no object.
  using State = SparseBitVector<>;

  void declare(const Variable &Var) {
    if (Var.Initialiser)
      check(*Var.Initialiser);
    if (Var.StartsEmpty)
      Empty.set(Numbers.try_emplace(&Var, Numbers.size()).first->second);
  }

  /// Returns whether \p Var may have had no object until now.
  bool initialise(const Variable *Var) {
    auto Found = Numbers.find(Var);
    if (Found == Numbers.end() || !Empty.test(Found->second))
      return false;
    Empty.reset(Found->second);
    return true;
  }

  void checkResult(const Variable *Result) {
    if (initialise(Result))
      File.error(Result->Name, diag::EK9NoResult, Result->Name);
  }

  void check(const Expr &E) {
    if (E.Kind == Expr::Assignment && E.Operands[0]->Var) {
      check(*E.Operands[1]);
      initialise(E.Operands[0]->Var);
      return;
    }
    if (E.Var && initialise(E.Var))
      File.error(E.Text, diag::EK9Uninitialised, E.Var->Name);
    for (const Expr *Operand : E.Operands)
      check(*Operand);
    if (E.Body)
      check(*E.Body);
  }

  void check(const Block &Body) {
    for (const Stmt *S : Body)
      check(*S);
  }

  /// The state after \p Body, which may or may not run.
  State branch(const Block &Body) {
    State Before = Empty;
    check(Body);
    return std::exchange(Empty, std::move(Before));
  }

  void checkArms(const Stmt &S) {
    State After;
    for (const Arm &A : S.Arms) {
      if (A.Guard)
        check(*A.Guard);
      if (A.Test)
        check(*A.Test);
      After |= branch(A.Body);
    }
    // EK9 takes the cases of a switch without a default for exhaustive.
    if (S.Kind == Stmt::Switch && S.Else.empty())
      Empty.clear();
    check(S.Else);
    Empty |= After;
  }

  void checkTry(const Stmt &S) {
    State Caught = S.Var ? branch(S.Else) : State();
    check(S.Body);
    Empty |= Caught;
    check(S.Finally);
  }

  void check(const Stmt &S) {
    if (S.Kind == Stmt::Declare)
      return declare(*S.Var);
    if (S.Guard)
      check(*S.Guard);
    check(S.Setup);
    if (S.Kind == Stmt::DoWhile)
      check(S.Body);
    if (S.Value)
      check(*S.Value);
    if (S.Kind == Stmt::Throw)
      Empty.clear();
    else if (S.Kind == Stmt::Try)
      checkTry(S);
    else if (!S.Arms.empty())
      checkArms(S);
    else if (S.Kind != Stmt::DoWhile && !S.Body.empty())
      branch(S.Body);
    checkResult(S.Result);
  }

  SourceFile &File;
  DenseMap<const Variable *, unsigned> Numbers;
  State Empty;
};

} // namespace

void checkFlow(ParsedModule &Module) {
  for (const Routine &R : Module.Routines)
    if (R.HasBody)
      FlowChecker(Module.File).check(R);
}

} // namespace refute::ek9
