//===- LowerUnknown.cpp - Values that are not modelled --------------------===//
//
// A test of an opaque parameter is up to the caller, so a witness may assume
// its outcome. A test of a string that the routine built is not: its outcome
// follows from code that is not modelled, and the value is marked as a guess.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace refute::ek9 {

/// What a message calls the code \p Text.
static std::string abbreviate(StringRef Text) {
  constexpr size_t Limit = 60;
  if (Text.size() <= Limit)
    return oneLine(Text);
  StringRef Start = Text.take_front(Limit);
  return oneLine(Start.take_while([](char C) { return isASCII(C); })) + " ...";
}

/// Whether \p E is more than a read of opaque variables through fields and
/// built-in operators.
static bool isVolatile(const Expr &E) {
  return !is_contained({Expr::Literal, Expr::Name, Expr::Self, Expr::Member,
                        Expr::Operation},
                       E.Kind) ||
         E.How == Meaning::Direct || (E.Var && E.Ty.isScalar());
}

Lowering::Unknown Lowering::describe(const Expr &E) const {
  Unknown Result = {E.Text};
  // A long expression would be walked once for each of its parts.
  constexpr unsigned MaxHeight = 8;
  if (E.Height > MaxHeight)
    return Result;

  // The engine takes care of the numbers that unknown code is given.
  auto IsUnknownCode = [](const Expr &Part) {
    return Part.How >= Meaning::Pure && Part.Kind == Expr::Call;
  };
  bool IsCall = IsUnknownCode(E);
  auto IsComputed = [&](const Expr &Part) {
    if (!Part.Var)
      return Part.How == Meaning::Direct || Part.Body;
    return Part.Ty.isScalar() ? !IsCall : Part.Var->Kind == Variable::Local;
  };
  bool HasInput =
      IsCall || E.contains([](const Expr &Part) { return Part.Var; });
  Result.IsFree = HasInput && !HasChangedInputs && !R.isHelper() &&
                  !R.isConstructor() && Anchor->isEntryBlock() &&
                  !E.contains(IsComputed);
  if (E.contains(isVolatile))
    return Result;

  raw_string_ostream Key(Result.Key);
  Key << E.Text;
  E.contains([&](const Expr &Part) {
    Key << ' ' << Part.Var;
    return false;
  });
  return Result;
}

Value *Lowering::unknown(llvm::Type *Ty, const Unknown &What,
                         StringRef Suffix) {
  std::string Prefix = "__refute_value.";
  raw_string_ostream(Prefix) << *Ty;
  std::string Key = What.Key + Prefix + Suffix.str();
  if (Value *Known = Properties.lookup(Key))
    return Known;

  Function &Callee = Out.declare(Prefix, abbreviate(What.About) + Suffix,
                                 FunctionType::get(Ty, false));
  if (Ty->isPointerTy())
    Callee.setReturnDoesNotAlias();
  CallInst *Call = call(Callee, {}, {What.About, What.About});
  if (!What.IsFree)
    Call->addFnAttr(Attribute::get(F.getContext(), GuessAttribute));
  if (!What.Key.empty()) {
    // There it dominates every later read.
    Call->moveBefore(Anchor->getFirstInsertionPt());
    Properties[Key] = Call;
  }
  return Call;
}

Scalar Lowering::unknown(Type Ty, const Unknown &What) {
  if (!Ty.isScalar())
    return {};
  // One call, so that a witness that needs it to be true assumes only that.
  if (Ty.Kind == TypeKind::Boolean) {
    Value *State = unknown(B.getInt8Ty(), What);
    return {B.CreateICmpEQ(State, B.getInt8(1)),
            B.CreateICmpUGT(State, B.getInt8(1))};
  }
  Scalar S = {unknown(B.typeOf(Ty.Kind), What),
              unknown(B.getInt1Ty(), What, " is unset")};
  S.IsUnset = B.CreateOr(S.IsUnset, B.CreateNot(isAllowed(S, Ty)));
  return S;
}

void Lowering::noteOpaqueChanges(const Expr &E) {
  bool Writes = E.Kind == Expr::Mutation || E.Kind == Expr::Assignment;
  bool Calls =
      is_contained({Expr::Call, Expr::MethodCall, Expr::Stream}, E.Kind);
  bool Prints = E.How == Meaning::Inert && E.Id.Name.starts_with("print");
  if (!Writes && (!Calls || Prints))
    return;
  const Expr &Target = *E.Operands.front();
  bool IsLocal = Target.Var && Target.Var->Kind == Variable::Local;
  if (E.Kind != Expr::Assignment || !IsLocal || !Target.Ty.isScalar())
    Properties = {};

  if (E.Target)
    HasChangedInputs |=
        E.Target->Does.AssignsFields || E.Target->Does.mutates();
  else if (Writes && !(Target.Var && Target.Ty.isScalar()))
    HasChangedInputs |= !IsLocal || E.Kind == Expr::Mutation;
}

} // namespace refute::ek9
