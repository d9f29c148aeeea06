//===- LowerCall.cpp - Lowers calls and opaque operations -----------------===//

#include "Lowering.h"

using namespace llvm;

namespace refute::ek9 {

static const Expr &argumentFor(const Expr &Call, const Variable &Parameter) {
  return *Call.Operands[Call.Arguments[Parameter.Index]];
}

Value *Lowering::mayShareArguments(const Expr &Call) {
  Value *Result = B.getFalse();
  if (!Call.Target->Does.mutates())
    return Result;
  SmallPtrSet<const Variable *, 4> Seen;
  for (const Variable *Parameter : Call.Target->Parameters) {
    const Expr &Argument = argumentFor(Call, *Parameter);
    if (!Parameter->Ty.isScalar() || !(Argument.Alias || Argument.IsShared))
      continue;
    if (Argument.IsShared || hasEscaped(*Argument.Alias) ||
        !Seen.insert(&Argument.Alias->leader()).second)
      return B.getTrue();
    if (Argument.Alias->aliases().HasParameter)
      Result = flag(LoweredModule::SharedFlag);
  }
  return Result;
}

/// \p Changed gives the new state of each argument that the callee changes.
void Lowering::applyFootprint(const Expr &Call,
                              function_ref<Scalar(Type)> Changed) {
  const Footprint &Does = Call.Target->Does;
  if (Does.MutatesShared)
    disturbShared();
  else if (Does.AssignsFields && Call.Operands[0]->Kind != Expr::Self)
    forgetFields();
  for (const Variable *Parameter : Call.Target->Parameters) {
    if (!Parameter->Ty.isScalar() || !Does.Mutates[Parameter->Index])
      continue;
    Scalar New = Changed(Parameter->Ty);
    const Expr &Argument = argumentFor(Call, *Parameter);
    // A promoted argument is a copy.
    if (Argument.Ty.Kind == Parameter->Ty.Kind)
      change(Argument, New);
    else if (!Argument.Ty.isScalar())
      disturbShared();
    // A field that was passed may since refer to another object.
    if (Argument.IsShared && Does.AssignsFields)
      forgetFields();
  }
}

Scalar Lowering::lowerDirectCall(const Expr &E) {
  const Routine &Target = *E.Target;
  SmallVector<Scalar> Values = lowerOperands(E);
  SmallVector<Value *> Arguments;
  if (Target.isMethod())
    Arguments.push_back(E.Operands[0]->Kind == Expr::Self && R.isMethod()
                            ? F.getArg(0)
                            : unknown(B.getPtrTy(), {E.Operands[0]->Text}));
  for (auto [Parameter, Position] : zip_equal(Target.Parameters, E.Arguments))
    if (Scalar S =
            convert(Values[Position], *E.Operands[Position], Parameter->Ty))
      Arguments.append({S.Value, S.IsUnset});
  Arguments.push_back(mayShareArguments(E));
  Arguments.push_back(Target.RequiresOpaque
                          ? unknown(B.getInt1Ty(), {E.Text}, " is refused")
                          : B.getFalse());

  // To the engine, a callee that throws does not return.
  if (Target.Does.Throws)
    mayThrow(E.Text, [&] {
      applyFootprint(E, [&](Type Ty) { return unknown(Ty, {E.Text}); });
      if (Target.Does.AssignsFields)
        forgetFields();
    });
  Value *Results = call(Out.declare(Target), Arguments, {E.Caret, E.Text});
  unsigned Next = 0;
  auto TakeResult = [&](Type Ty) {
    if (!Ty.isScalar())
      return Scalar();
    return Scalar{B.CreateExtractValue(Results, Next++),
                  B.CreateExtractValue(Results, Next++)};
  };
  Type Returned = Target.Result ? Target.Result->Ty : Type();
  Scalar Result = TakeResult(Returned);
  applyFootprint(E, TakeResult);
  return Returned.Kind == E.Ty.Kind ? Result : unknown(E.Ty, {E.Text});
}

/// Whether dividing an opaque value by zero fails is unknown, so the division
/// can be proved safe, but never refuted.
void Lowering::lowerOpaqueDivision(const Expr &E, Scalar Divisor) {
  const Expr &Right = *E.Operands[1];
  if (!Right.Ty.isNumber() && Right.Ty.Kind != TypeKind::Unknown)
    return;
  Type Ty = {Right.Ty.isNumber() ? Right.Ty.Kind : TypeKind::Integer};
  Scalar Hidden = B.known(unknown(B.typeOf(Ty.Kind), {E.Text}));
  if (Divisor)
    Hidden = B.select(B.isTrue(B.unary(Operator::IsEmpty, Divisor)), Hidden,
                      Divisor);
  lowerArithmetic(E, B.literal(TypeKind::Integer, 1), Hidden);
}

Scalar Lowering::lowerOpaque(const Expr &E) {
  SmallVector<Scalar> Values = lowerOperands(E);
  if (E.isDivision())
    lowerOpaqueDivision(E, Values[1]);
  if (E.How >= Meaning::Pure) {
    SmallVector<Value *> Arguments;
    for (Scalar S : Values)
      if (S)
        Arguments.append({S.Value, S.IsUnset});
    StringRef Name = E.Kind == Expr::Call ? E.Operands[0]->Caret : E.Caret;
    Function &Callee = Out.declare("unknown code", oneLine(Name.take_front(80)),
                                   FunctionType::get(B.getVoidTy(), true));
    // What it may change is forgotten below.
    Callee.setOnlyAccessesInaccessibleMemory();
    call(Callee, Arguments, {E.Caret, E.Text});
  }
  if (E.How == Meaning::Impure)
    disturbShared();
  if (E.mayThrow())
    mayThrow(E.Text);
  return E.Ty.isScalar() ? unknown(E.Ty, describe(E)) : Scalar();
}

} // namespace refute::ek9
