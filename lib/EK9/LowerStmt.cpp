//===- LowerStmt.cpp - Lowers statements ----------------------------------===//

#include "Lowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace refute::ek9 {

void Lowering::lower(const Block &Body) {
  size_t Outer = Exposed.size();
  for (const Stmt *S : Body)
    lower(*S);
  Exposed.truncate(Outer);
}

void Lowering::lowerDeclaration(Variable &Var) {
  if (Var.Initialiser) {
    Scalar S = lower(*Var.Initialiser);
    declare(Var);
    return bind(Var, *Var.Initialiser, S);
  }
  declare(Var);
  if (!Var.Ty.isScalar())
    return;
  write(Var,
        Var.StartsEmpty ? B.unset(Var.Ty.Kind) : unknown(Var.Ty, {Var.Name}));
  setIdentity(Var, nullptr);
}

void Lowering::lowerGuard(const Stmt *Guard, BasicBlock *Skip) {
  if (!Guard)
    return;
  lower(*Guard);
  if (!Guard->Guarded)
    return;
  BasicBlock *Pass = makeBlock();
  B.CreateCondBr(isUnset(lower(*Guard->Guarded), *Guard->Guarded), Skip, Pass);
  enter(Pass);
}

void Lowering::lower(const Stmt &S) {
  Reached = std::max(Reached, S.Keyword.data());
  if (S.Kind == Stmt::Declare)
    return lowerDeclaration(*S.Var);
  if (S.Kind == Stmt::Require)
    return lowerRequire(S);
  if (S.Kind == Stmt::Evaluate && !S.Guard) {
    lower(*S.Value);
    return;
  }

  size_t Outer = Exposed.size();
  BasicBlock *End = makeBlock();
  lowerGuard(S.Guard, End);
  for (const Stmt *Declaration : S.Setup)
    lower(*Declaration);
  if (S.Kind == Stmt::If || S.Kind == Stmt::Switch)
    lowerArms(S, End);
  else if (S.Kind == Stmt::While || S.Kind == Stmt::DoWhile)
    lowerWhile(S, End);
  else if (S.Kind == Stmt::ForRange && S.Var->Ty.isNumber())
    lowerForRange(S, End);
  else if (S.isLoop())
    lowerForEach(S, End);
  else if (S.Kind == Stmt::Try)
    lowerTry(S);
  else
    lower(*S.Value);
  if (S.Kind == Stmt::Throw)
    throwException();
  enter(End);
  Exposed.truncate(Outer);
  // A guard that fails leaves the result without a value.
  if (S.Guard && S.Guard->Guarded)
    Storage.erase(S.Result);
}

void Lowering::branch(const Expr &Condition, BasicBlock *True,
                      BasicBlock *False, Site Test) {
  if (Condition.Op == Operator::And && Condition.isShortCircuit()) {
    BasicBlock *Second = makeBlock();
    Site First = Test;
    First.EntersArm[1] = Test.EntersArm[1] = false;
    branch(*Condition.Operands[0], Second, False, First);
    enter(Second);
    return branch(*Condition.Operands[1], True, False, Test);
  }

  Value *Holds = nullptr;
  if (Condition.IsOpaqueRequirement) {
    // The routine assumes it, and no caller can prove it.
    BasicBlock *Met = makeBlock();
    Branches->push_back(
        B.CreateCondBr(flag(LoweredModule::UnmetFlag), False, Met));
    enter(Met);
    Holds = B.isTrue(lowerAs(Condition, {TypeKind::Boolean}));
    if (Condition.contains(
            [](const Expr &E) { return E.Var && E.Ty.isScalar(); }))
      assume(Holds);
    B.CreateBr(True);
    return;
  }
  Holds = B.isTrue(lowerAs(Condition, {TypeKind::Boolean}));
  Instruction *Branch = B.CreateCondBr(Holds, True, False);
  if (Branches)
    Branches->push_back(Branch);
  Test.Caret = Test.Range = Condition.Text;
  Test.Condition = &Condition;
  Out.record(*Branch, std::move(Test));
}

/// A test of \p S, whose outcomes lead to arms with these statements.
static Site testOf(const Stmt &S, StringRef Keyword, bool Then,
                   bool Else = false) {
  return {{}, {}, {}, &S, Keyword, nullptr, {Then, Else}};
}

void Lowering::lowerRequire(const Stmt &S) {
  Site Failure = {S.Keyword, between(S.Keyword, S.Value->Text)};
  Failure.Condition = S.Value;
  BasicBlock *Holds = makeBlock(), *Fails = makeBlock();
  {
    SaveAndRestore Collect(Branches, &Failure.Branches);
    branch(*S.Value, Holds, Fails, testOf(S, S.Keyword, false));
  }
  enter(Fails);
  call(Out.declare("__refute_require_failed", "require",
                   FunctionType::get(B.getVoidTy(), false)),
       {}, std::move(Failure))
      ->setDoesNotReturn();
  B.CreateUnreachable();
  enter(Holds);
}

void Lowering::lowerArms(const Stmt &S, BasicBlock *End) {
  for (const Arm &A : S.Arms) {
    BasicBlock *Body = makeBlock(), *Next = makeBlock();
    lowerGuard(A.Guard, Next);
    bool HasElse = S.Kind == Stmt::If && &A == &S.Arms.back() && !A.Guard &&
                   !S.Else.empty();
    if (A.Test)
      branch(*A.Test, Body, Next, testOf(S, A.Keyword, true, HasElse));
    enter(Body);
    lower(A.Body);
    B.CreateBr(End);
    enter(Next);
  }
  lower(S.Else);
}

void Lowering::lowerWhile(const Stmt &S, BasicBlock *End) {
  BasicBlock *Head = makeBlock();
  enter(Head);
  LoopScope Loop(*this);
  if (S.Kind == Stmt::DoWhile) {
    lower(S.Body);
    return branch(*S.Value, Head, End, testOf(S, S.Keyword, false));
  }
  BasicBlock *Body = makeBlock();
  branch(*S.Value, Body, End, testOf(S, S.Keyword, !S.Body.empty()));
  enter(Body);
  lower(S.Body);
  B.CreateBr(Head);
}

void Lowering::lowerForEach(const Stmt &S, BasicBlock *End) {
  lower(*S.Value);
  BasicBlock *Body = makeBlock();
  auto Advance = [&] {
    if (S.runsIterator())
      disturbShared();
    mayThrow(S.Value->Text);
    B.CreateCondBr(
        unknown(B.getInt1Ty(), {S.Value->Text, /*IsFree=*/true}, " has more"),
        Body, End);
  };
  // A range and a literal list have a first element.
  if (S.Kind == Stmt::ForEach && S.Value->Kind != Expr::Collection)
    Advance();
  enter(Body);
  LoopScope Loop(*this);
  lowerDeclaration(*S.Var);
  lower(S.Body);
  Advance();
}

/// A range includes its limit, and runs downwards if that is below its start.
void Lowering::lowerForRange(const Stmt &S, BasicBlock *End) {
  Type Ty = S.Var->Ty;
  Scalar Start = lowerAs(*S.Value, Ty), Limit = lowerAs(*S.Limit, Ty);
  auto Holds = [&](Operator Op, Scalar Left, Scalar Right) {
    return B.binary(Op, Left, Right).Value;
  };
  Value *Rises = Holds(Operator::Le, Start, Limit);
  Scalar Step = S.Step ? lowerAs(*S.Step, Ty)
                       : B.select(Rises, B.literal(TypeKind::Integer, 1),
                                  B.literal(TypeKind::Integer, -1));
  when(B.CreateOr({Start.IsUnset, Limit.IsUnset, Step.IsUnset}),
       [&] { throwException(); });
  Value *IsSingle = Holds(Operator::Eq, Start, Limit);
  BasicBlock *Body = makeBlock();
  declare(*S.Var);
  write(*S.Var, B.known(Start.Value));
  if (Value *Identity = Storage.lookup(S.Var).Identity)
    B.CreateStore(unknown(B.getInt64Ty(), {S.Var->Name}, " is shared"),
                  Identity);
  if (S.Step) {
    // A step that leads away from the limit skips the loop.
    Scalar Zero = B.literal(TypeKind::Integer, 0);
    Value *Up = Holds(Operator::Gt, Step, Zero),
          *Down = Holds(Operator::Lt, Step, Zero);
    B.CreateCondBr(B.CreateOr(IsSingle, B.CreateSelect(Rises, Up, Down)), Body,
                   End);
  }
  enter(Body);
  LoopScope Loop(*this);
  lower(S.Body);

  Scalar Current = read(*S.Var, S.Var->Name);
  Scalar Next = B.binary(Operator::Add, Current, B.known(Step.Value));
  Limit = lowerAs(*S.Limit, Ty);
  // The first test keeps a counter that would wrap from going on.
  auto Within = [&](Operator Before, Operator UpTo) {
    Value *Moves = Holds(Before, Current, Limit);
    if (!S.Step && Ty.Kind == TypeKind::Integer)
      return Moves;
    Value *Stays =
        B.CreateAnd(Holds(UpTo, Next, Limit), Holds(Before, Current, Next));
    return B.CreateAnd(Moves, Stays);
  };
  Value *Up = Within(Operator::Lt, Operator::Le),
        *Down = Within(Operator::Gt, Operator::Ge);
  Value *Continues = B.CreateSelect(Rises, Up, Down);
  changeVariable(*S.Var, Next);
  B.CreateCondBr(Continues, Body, End);
}

/// Lowers the body of a `try`, and its `catch`.
void Lowering::lowerCaught(const Stmt &S) {
  if (!S.Var)
    return lower(S.Body);
  BasicBlock *Catch = makeBlock(), *End = makeBlock();
  {
    SaveAndRestore Inner(Handler, Catch);
    lower(S.Body);
  }
  B.CreateBr(End);
  enter(Catch);
  if (S.Var->Written.Name.Name != "Exception")
    when(unknown(B.getInt1Ty(), {S.Var->Name}, " is of another type"),
         [&] { throwException(); });
  lower(S.Else);
  enter(End);
}

void Lowering::lowerTry(const Stmt &S) {
  if (S.Finally.empty())
    return lowerCaught(S);
  BasicBlock *Thrown = makeBlock(), *Finally = makeBlock();
  {
    SaveAndRestore Inner(Handler, Thrown);
    lowerCaught(S);
  }
  B.CreateBr(Finally);
  enter(Thrown);
  enter(Finally);
  PHINode *IsPending = B.CreatePHI(B.getInt1Ty(), 2);
  for (BasicBlock *From : predecessors(Finally))
    IsPending->addIncoming(B.getInt1(From == Thrown), From);
  lower(S.Finally);
  when(IsPending, [&] { throwException(); });
}

} // namespace refute::ek9
