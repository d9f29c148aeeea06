//===- LowerExpr.cpp - Lowers expressions ---------------------------------===//

#include "Lowering.h"

using namespace llvm;

namespace refute::ek9 {

static constexpr Type BooleanType = {TypeKind::Boolean};

Scalar Lowering::lower(const Expr &E) {
  Scalar Result = E.How == Meaning::Modelled ? lowerModelled(E)
                  : E.How == Meaning::Direct ? lowerDirectCall(E)
                                             : lowerOpaque(E);
  noteOpaqueChanges(E);
  return Result;
}

Scalar Lowering::lowerModelled(const Expr &E) {
  switch (E.Kind) {
  case Expr::Literal:
    return E.Ty.isScalar() ? B.literal(E.Ty.Kind, E.Bits) : Scalar();
  case Expr::Name:
    return read(*E.Var, E.Text);
  case Expr::Self:
    return Constrained;
  case Expr::Operation:
  case Expr::Ternary:
    return E.isChoice()         ? lowerChoice(E)
           : E.isShortCircuit() ? lowerLogical(E)
                                : lowerOperation(E);
  case Expr::Mutation:
    return lowerMutation(E);
  case Expr::Assignment:
    return lowerAssignment(E);
  case Expr::Call:
    return E.Operands.size() == 1 ? B.unset(E.Ty.Kind)
                                  : lowerAs(*E.Operands[1], E.Ty);
  case Expr::Compound:
    lower(*E.Body);
    return E.Body->Result ? read(*E.Body->Result, E.Text) : Scalar();
  default:
    llvm_unreachable("no other kind of expression is modelled");
  }
}

Scalar Lowering::convert(Scalar S, const Expr &From, Type To) {
  if (!To.isScalar())
    return {};
  if (From.Ty.Kind == TypeKind::Integer && To.Kind == TypeKind::Float)
    S = B.toFloat(S);
  else if (From.Ty.Kind != To.Kind)
    return unknown(To, describe(From));
  if (From.Ty.Definition != To.Definition)
    enforceConstraint(S, To);
  return S;
}

/// An operand is a reference, so it sees the changes that later ones make.
SmallVector<Scalar> Lowering::lowerOperands(const Expr &E) {
  SmallVector<Scalar> Values;
  SmallVector<unsigned> ChangesBefore;
  for (const Expr *Operand : E.Operands) {
    Values.push_back(lower(*Operand));
    ChangesBefore.push_back(Changes);
  }
  for (auto [Operand, S, Before] :
       zip_equal(E.Operands, Values, ChangesBefore)) {
    if (Before == Changes || !(Operand->Alias || Operand->IsShared))
      continue;
    bool IsStable = Operand->Var && Operand->Var->Kind != Variable::Field;
    S = IsStable ? lower(*Operand) : unknown(Operand->Ty, {Operand->Text});
  }
  return Values;
}

Scalar Lowering::lowerArithmetic(const Expr &E, Scalar Left, Scalar Right) {
  if (!E.isDivision())
    return B.binary(E.Op, Left, Right);
  auto [Result, Division] = B.divide(E.Op, Left, Right);
  Out.record(*Division, {E.Caret, E.Text, E.Operands[1]->Text});
  return Result;
}

Scalar Lowering::lowerOperation(const Expr &E) {
  SmallVector<Scalar> Values = lowerOperands(E);
  if (Values.size() == 1)
    return B.unary(E.Op, Values[0]);
  if (E.Op != Operator::InRange)
    return lowerArithmetic(E, Values[0], Values[1]);
  Scalar Above = B.binary(Operator::Ge, Values[0], Values[1]);
  return B.binary(Operator::And, Above,
                  B.binary(Operator::Le, Values[0], Values[2]));
}

Scalar Lowering::choose(Value *Condition, function_ref<Scalar()> Then,
                        function_ref<Scalar()> Else) {
  BasicBlock *ThenBlock = makeBlock(), *ElseBlock = makeBlock(),
             *End = makeBlock();
  B.CreateCondBr(Condition, ThenBlock, ElseBlock);
  enter(ThenBlock);
  Scalar First = Then();
  ThenBlock = B.CreateBr(End)->getParent();
  enter(ElseBlock);
  Scalar Second = Else();
  ElseBlock = B.GetInsertBlock();
  enter(End);
  if (!First)
    return {};
  auto Merge = [&](Value *FromThen, Value *FromElse) {
    PHINode *Phi = B.CreatePHI(FromThen->getType(), 2);
    Phi->addIncoming(FromThen, ThenBlock);
    Phi->addIncoming(FromElse, ElseBlock);
    return Phi;
  };
  return {Merge(First.Value, Second.Value),
          Merge(First.IsUnset, Second.IsUnset)};
}

/// Whether \p E itself may fail or change something.
static bool hasEffect(const Expr &E) {
  return E.How != Meaning::Modelled || E.isDivision() ||
         !is_contained({Expr::Literal, Expr::Name, Expr::Self, Expr::Operation},
                       E.Kind);
}

Scalar Lowering::lowerLogical(const Expr &E) {
  Scalar Left = lowerAs(*E.Operands[0], BooleanType);
  auto Evaluate = [&] { return lowerAs(*E.Operands[1], BooleanType); };
  auto Skip = [&] { return B.known(B.getFalse()); };
  Scalar Right = !E.Operands[1]->contains(hasEffect) ? Evaluate()
                 : E.Op == Operator::And
                     ? choose(B.isTrue(Left), Evaluate, Skip)
                     : choose(B.isTrue(Left), Skip, Evaluate);
  return E.Ty.isScalar() ? B.logical(E.Op, Left, Right) : Scalar();
}

Value *Lowering::isUnset(Scalar S, const Expr &From) {
  return S ? S.IsUnset : unknown(B.getInt1Ty(), describe(From), " is unset");
}

Scalar Lowering::lowerChoice(const Expr &E) {
  const Expr &First = *E.Operands[E.Operands.size() - 2];
  const Expr &Second = *E.Operands.back();
  auto LowerSecond = [&] { return lowerAs(Second, E.Ty); };
  if (E.Kind == Expr::Ternary)
    return choose(
        B.isTrue(lowerAs(*E.Operands[0], BooleanType)),
        [&] { return lowerAs(First, E.Ty); }, LowerSecond);
  if (E.Op == Operator::Least || E.Op == Operator::Greatest) {
    SmallVector<Scalar> Values = lowerOperands(E);
    return E.Ty.isNumber() ? B.binary(E.Op, Values[0], Values[1])
                           : unknown(E.Ty, {E.Text});
  }
  Scalar Left = lower(First);
  Value *IsMissing = isUnset(Left, First);
  // A variable without an object is taken for an unset one.
  if (E.Op == Operator::IfNull)
    IsMissing = B.CreateAnd(IsMissing,
                            unknown(B.getInt1Ty(), {First.Text}, " is null"));
  return choose(IsMissing, LowerSecond,
                [&] { return convert(Left, First, E.Ty); });
}

Scalar Lowering::lowerMutation(const Expr &E) {
  SmallVector<Scalar> Values = lowerOperands(E);
  Scalar Old = Values.front(), New;
  Scalar Given = Values.size() == 1
                     ? Scalar()
                     : convert(Values[1], *E.Operands[1], {E.Ty.Kind});
  if (E.Op == Operator::Copy)
    New = Given;
  else if (!E.Ty.isNumber())
    New = unknown(E.Ty, {E.Text});
  else if (!Given)
    New = B.unary(E.Op, Old);
  else if (E.Op != Operator::Merge)
    New = lowerArithmetic(E, Old, Given);
  else
    New = B.select(
        Given.IsUnset, Old,
        B.select(Old.IsUnset, Given, B.binary(Operator::Add, Old, Given)));
  enforceConstraint(New, E.Ty);
  change(*E.Operands[0], New);
  return New;
}

Scalar Lowering::lowerAssignment(const Expr &E) {
  const Expr &Target = *E.Operands[0], &Source = *E.Operands[1];
  Scalar Old =
      Target.Var && E.Op != Operator::BindIfUnset ? Scalar() : lower(Target);
  Scalar New;
  auto Assign = [&] {
    New = lower(Source);
    // The other object may be this one.
    Target.Var ? bind(*Target.Var, Source, New) : forgetFields();
  };
  if (E.Op == Operator::BindIfUnset)
    when(isUnset(Old, Target), Assign);
  else
    Assign();
  return E.Op == Operator::BindGuarded
             ? B.known(B.CreateNot(isUnset(New, Source)))
             : Scalar();
}

} // namespace refute::ek9
