//===- Lowering.h - Lowers one routine to LLVM IR ---------------*- C++ -*-===//

#ifndef REFUTE_LIB_EK9_LOWERING_H
#define REFUTE_LIB_EK9_LOWERING_H

#include "Scalars.h"
#include "refute/EK9/LoweredModule.h"
#include "refute/Models/LibraryModel.h"

namespace refute::ek9 {

/// \p Text with each run of blanks and line ends as one space.
std::string oneLine(llvm::StringRef Text);

/// Whatever is not modelled becomes the result of a call without a body, about
/// which the engine proves nothing and from which it takes no witness.
class Lowering {
public:
  Lowering(LoweredModule &Out, const Routine &R, llvm::Function &F)
      : Out(Out), R(R), F(F), B(Out.module()) {}

  void run();

private:
  using BasicBlock = llvm::BasicBlock;

  /// Where a modelled local or parameter is kept. All are null if reading it
  /// gives an unknown value.
  struct Slots {
    llvm::Value *Value = nullptr, *IsUnset = nullptr;
    /// A number that is equal for variables that refer to the same object. Only
    /// a variable that may see a change made through another has one.
    llvm::Value *Identity = nullptr;
  };

  /// Each change looks at every variable that it may reach. Leaving those past
  /// this many unknown keeps the IR linear in the size of the routine.
  static constexpr unsigned MaxExposed = 64;

  /// How much is known about a value that is not modelled.
  struct Unknown {
    /// The source text that it stands for.
    llvm::StringRef About;
    /// Whether the routine's caller or unknown code decides it, so that a
    /// witness may assume it.
    bool IsFree = false;
    /// If not empty, all reads with this key give the same value until
    /// something opaque changes.
    std::string Key = {};
  };

  /// Makes the block that is current at first the head of a loop.
  class LoopScope {
  public:
    explicit LoopScope(Lowering &L)
        : L(L), Outer(std::exchange(L.Anchor, L.B.GetInsertBlock())) {
      L.Properties = {};
    }
    ~LoopScope() {
      L.Anchor = Outer;
      L.Properties = {};
    }

  private:
    Lowering &L;
    BasicBlock *Outer;
  };

  // The routine and its blocks: Lowering.cpp.
  void receiveArguments();
  void returnResults();
  llvm::Value *flag(unsigned FromEnd) {
    return F.getArg(F.arg_size() - FromEnd);
  }
  llvm::Value *allocate(llvm::Type *Ty, const llvm::Twine &Name = "");
  BasicBlock *makeBlock() { return BasicBlock::Create(F.getContext()); }
  /// Goes on in \p Next, to which the current block falls through.
  void enter(BasicBlock *Next);
  void when(llvm::Value *Condition, llvm::function_ref<void()> Then);
  llvm::CallInst *call(llvm::Function &Callee,
                       llvm::ArrayRef<llvm::Value *> Arguments, Site From);
  /// Leaves out the runs in which \p Condition is false.
  void assume(llvm::Value *Condition);
  void throwException();
  /// If there is a handler, goes there in some runs, after \p Before.
  void mayThrow(llvm::StringRef About, llvm::function_ref<void()> Before = {});
  /// Whether \p S is unset, or a value that \p Ty allows.
  llvm::Value *isAllowed(Scalar S, Type Ty);
  void enforceConstraint(Scalar S, Type Ty);

  // Values that are not modelled: LowerUnknown.cpp.
  Unknown describe(const Expr &E) const;
  llvm::Value *unknown(llvm::Type *Ty, const Unknown &What,
                       llvm::StringRef Suffix = "");
  Scalar unknown(Type Ty, const Unknown &What);
  /// Notes what \p E, which has just been lowered, does to opaque values.
  void noteOpaqueChanges(const Expr &E);

  // Variables and the objects that they share: LowerObjects.cpp.
  void declare(Variable &Var);
  Scalar read(const Variable &Var, llvm::StringRef About);
  void write(const Variable &Var, Scalar S);
  llvm::Value *fieldAddress(const Variable &Field, unsigned Offset);
  void bind(const Variable &Var, const Expr &Source, Scalar S);
  void setIdentity(const Variable &Var, const Expr *Source);
  bool hasEscaped(Variable &Var) const;
  /// Makes \p S the state of the object that \p Target yielded.
  void change(const Expr &Target, Scalar S);
  void changeVariable(Variable &Var, Scalar S);
  /// Forgets what else a change to the object of \p Var may reach.
  void disturbOthers(Variable &Var);
  /// Forgets all that a change to an object that others hold may reach.
  void disturbShared();
  void forget(const Variable &Var) { write(Var, unknown(Var.Ty, {Var.Name})); }
  void forgetFields();

  // Expressions: LowerExpr.cpp.
  Scalar lower(const Expr &E);
  Scalar lowerModelled(const Expr &E);
  /// \p S, which \p From yielded, as a value of type \p To.
  Scalar convert(Scalar S, const Expr &From, Type To);
  Scalar lowerAs(const Expr &E, Type To) { return convert(lower(E), E, To); }
  llvm::SmallVector<Scalar> lowerOperands(const Expr &E);
  Scalar lowerOperation(const Expr &E);
  Scalar lowerArithmetic(const Expr &E, Scalar Left, Scalar Right);
  Scalar lowerLogical(const Expr &E);
  Scalar lowerChoice(const Expr &E);
  /// Evaluates only the one of \p Then and \p Else that is chosen.
  Scalar choose(llvm::Value *Condition, llvm::function_ref<Scalar()> Then,
                llvm::function_ref<Scalar()> Else);
  Scalar lowerMutation(const Expr &E);
  Scalar lowerAssignment(const Expr &E);
  llvm::Value *isUnset(Scalar S, const Expr &From);

  // Calls: LowerCall.cpp.
  Scalar lowerDirectCall(const Expr &E);
  llvm::Value *mayShareArguments(const Expr &Call);
  void applyFootprint(const Expr &Call,
                      llvm::function_ref<Scalar(Type)> Changed);
  Scalar lowerOpaque(const Expr &E);
  void lowerOpaqueDivision(const Expr &E, Scalar Divisor);

  // Statements: LowerStmt.cpp.
  void lower(const Block &Body);
  void lower(const Stmt &S);
  void lowerDeclaration(Variable &Var);
  void lowerGuard(const Stmt *Guard, BasicBlock *Skip);
  /// Branches on \p Condition, which \p Test describes.
  void branch(const Expr &Condition, BasicBlock *True, BasicBlock *False,
              Site Test);
  void lowerRequire(const Stmt &S);
  void lowerArms(const Stmt &S, BasicBlock *End);
  void lowerWhile(const Stmt &S, BasicBlock *End);
  void lowerForEach(const Stmt &S, BasicBlock *End);
  void lowerForRange(const Stmt &S, BasicBlock *End);
  void lowerTry(const Stmt &S);
  void lowerCaught(const Stmt &S);

  LoweredModule &Out;
  const Routine &R;
  llvm::Function &F;
  ScalarBuilder B;

  llvm::DenseMap<const Variable *, Slots> Storage;
  /// The variables in scope that a change made elsewhere may reach.
  llvm::SmallVector<Variable *> Exposed;
  /// The slot of the identity that the next new object gets.
  llvm::Value *NextIdentity = nullptr;
  /// How many changes to objects have been lowered.
  unsigned Changes = 0;
  /// The furthest place in the source at which a statement has started.
  const char *Reached = R.Name.data();
  /// The unknown values that have a key, as far as they still hold.
  llvm::StringMap<llvm::Value *> Properties;
  /// Where those are made: the head of the innermost loop, or the entry block.
  BasicBlock *Anchor = nullptr;
  /// Whether the routine may have changed an opaque parameter or field.
  bool HasChangedInputs = false;
  /// Where an exception goes; null if it leaves the routine.
  BasicBlock *Handler = nullptr;
  /// The value that a constraint is being applied to.
  Scalar Constrained;
  /// The branches of the `require` that is being lowered.
  llvm::SmallVector<llvm::WeakVH, 0> *Branches = nullptr;
};

} // namespace refute::ek9

#endif // REFUTE_LIB_EK9_LOWERING_H
