//===- ResolveCall.cpp - Resolves operators and calls ---------------------===//

#include "Resolver.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace refute::ek9 {

using enum TypeKind;

/// The kind that two scalars are compared or combined as.
static TypeKind commonKind(Type Left, Type Right) {
  if (Left.isNumber() && Right.isNumber())
    return Left.Kind == Right.Kind ? Left.Kind : Float;
  return Left.Kind == Boolean && Right.Kind == Boolean ? Boolean : Unknown;
}

/// The kind of an operation on scalars, or `Unknown` if it is not modelled.
static TypeKind modelledKind(const Expr &E) {
  Type First = E.Operands.front()->Ty;
  TypeKind Common = commonKind(First, E.Operands.back()->Ty);
  bool IsNumeric = Common == Integer || Common == Float;
  auto When = [](bool Holds, TypeKind Kind) { return Holds ? Kind : Unknown; };
  switch (E.Op) {
  case Operator::Add:
  case Operator::Sub:
  case Operator::Mul:
  case Operator::Div:
  case Operator::Negate:
  case Operator::Abs:
    return When(IsNumeric, Common);
  case Operator::Mod:
  case Operator::Rem:
    return When(Common == Integer, Integer);
  case Operator::And:
  case Operator::Or:
  case Operator::Xor:
    return When(Common != Float, Common);
  case Operator::Eq:
  case Operator::Ne:
  case Operator::IsSet:
    return When(Common != Unknown, Boolean);
  case Operator::Lt:
  case Operator::Le:
  case Operator::Gt:
  case Operator::Ge:
  case Operator::IsEmpty:
    return When(IsNumeric, Boolean);
  case Operator::InRange:
    return When(IsNumeric && E.Operands[1]->Ty.isNumber(), Boolean);
  case Operator::Compare:
    return When(IsNumeric, Integer);
  case Operator::Not:
    return When(Common == Boolean, Boolean);
  case Operator::Promote:
    return When(Common == Integer, Float);
  default:
    return Unknown;
  }
}

/// The kind that the language prescribes for an operator, whatever it is
/// applied to.
static TypeKind prescribedKind(const Expr &E) {
  bool OnNumber = E.Operands.front()->Ty.isNumber();
  return StringSwitch<TypeKind>(E.Id.Name)
      .Cases({"==", "<>", "!=", "<", "<=", ">", ">=", "?", "empty", "matches",
              "contains", "in"},
             Boolean)
      .Cases({"<=>", "<~>", "#?", "length"}, Integer)
      .Cases({"$", "$$"}, Plain)
      .Cases({"^", "sqrt"}, OnNumber ? Float : Unknown)
      .Default(Unknown);
}

/// The type of something that is one of two others.
static Type eitherType(Type A, Type B) {
  if (A == B)
    return A;
  if (A.Kind == B.Kind)
    return {A.Kind};
  return {commonKind(A, B)};
}

void Resolver::resolveOperation(Expr &E) {
  Type First = E.Operands.front()->Ty, Last = E.Operands.back()->Ty;
  if (E.isChoice()) {
    E.Ty = eitherType(E.Operands[E.Operands.size() - 2]->Ty, Last);
    return;
  }
  if (First.isScalar() || Last.isScalar() || E.isDivision())
    for (const Expr *Operand : E.Operands)
      checkDefined(*Operand);
  E.Ty = {modelledKind(E)};
  if (E.Ty.isScalar())
    return;
  auto MayBeBoolean = [](Type T) {
    return T.Kind == Boolean || T.Kind == Unknown;
  };
  if ((E.Op == Operator::And || E.Op == Operator::Or) && MayBeBoolean(First) &&
      MayBeBoolean(Last)) {
    E.Ty = First.Kind == Boolean ? First : Last;
    return;
  }
  resolveMethodCall(E, E.Id.Name == "!=" ? "<>" : E.Id.Name);
  // Every operator that yields a value is pure.
  if (E.How == Meaning::Impure)
    E.How = Meaning::Pure;
  if (E.Ty.Kind == Unknown)
    E.Ty = {prescribedKind(E)};
  if (E.Ty.Kind == Unknown && First.Kind == Plain && E.Op == Operator::Add)
    E.Ty = First;
}

void Resolver::resolveMutation(Expr &E) {
  const Expr &Target = *E.Operands.front();
  checkChangeable(Target);
  if (!Target.Ty.isScalar())
    return resolveMethodCall(E, E.Id.Name);
  checkDefined(*E.Operands.back());
  E.Ty = Target.Ty;
}

Meaning Resolver::unknownCode() const {
  return Current && Current->IsPure && !Current->isConstructor()
             ? Meaning::Pure
             : Meaning::Impure;
}

void Resolver::resolveCall(Expr &E) {
  for (Expr *Argument : drop_begin(E.Operands))
    resolve(*Argument);
  Expr &Callee = *E.Operands[0];
  if (Callee.Kind != Expr::Name) {
    resolve(Callee);
    if (Callee.Kind == Expr::Self && !Owner.isFunction())
      return resolveConstruction(E, Callee.Ty);
    return resolveDelegateCall(E);
  }

  const Construct *Found = lookUp(Callee.Id);
  bool NamesType = Found && !Found->isFunction();
  if (Callee.Id.Module.empty() && !NamesType && !Owner.isFunction() &&
      !Names.count(Callee.Id.Name) &&
      !findMethods(Owner, Callee.Id.Name).empty()) {
    Callee.Kind = Expr::Self;
    Callee.Ty = selfType();
    return resolveMethodCall(E, Callee.Id.Name);
  }
  // Only a variable that can hold a function hides one.
  const Variable *Var = findVariable(Callee.Id);
  if (Var && (Var->Ty.Kind == Unknown || Var->Ty.Kind == Object)) {
    resolve(Callee);
    return resolveDelegateCall(E);
  }
  Callee.How = Meaning::Inert;
  if (Found && Found->isFunction())
    return resolveFunctionCall(E, *Found);
  resolveConstruction(E, Symbols.type({Callee.Id, E.Written.Element}, Owner));
}

/// The operand of \p Call for each parameter of \p Target, or the position of
/// the first operand that has no parameter.
static unsigned matchArguments(const Expr &Call, const Routine &Target,
                               SmallVectorImpl<unsigned> &Arguments) {
  Arguments.assign(Target.Parameters.size(), 0);
  for (unsigned I = 1; I < Call.Operands.size(); ++I) {
    StringRef Label = Call.Operands[I]->Label;
    size_t Position = I - 1;
    if (!Label.empty() && Target.Parameters[Position]->Name != Label)
      Position = find_if(Target.Parameters,
                         [&](const Variable *P) { return P->Name == Label; }) -
                 Target.Parameters.begin();
    if (Position == Arguments.size() || Arguments[Position])
      return I;
    Arguments[Position] = I;
  }
  return 0;
}

static Type resultType(const Routine &R) {
  return R.Result ? R.Result->Ty : Type();
}

void Resolver::bind(Expr &E, Routine &Target) {
  matchArguments(E, Target, E.Arguments);
  E.How = Meaning::Direct;
  E.Target = &Target;
  if (Current)
    Current->Callees.push_back(&Target);
}

void Resolver::resolveFunctionCall(Expr &E, const Construct &Function) {
  Routine &Target = *Function.Routines.front();
  E.How = Target.IsPure ? Meaning::Pure : unknownCode();
  if (!Function.TypeParameters.empty())
    return;
  size_t Count = E.Operands.size() - 1;
  if (Count != Target.Parameters.size())
    return file().error(E.Text, diag::EK9ArgumentCount, Function.Name,
                        Target.Parameters.size(), Count);
  if (unsigned Stray = matchArguments(E, Target, E.Arguments)) {
    const Expr &Argument = *E.Operands[Stray];
    return file().error(Argument.Text, diag::EK9BadLabel, Function.Name,
                        Argument.Label);
  }
  for (auto [Parameter, Position] : zip_equal(Target.Parameters, E.Arguments))
    if (Parameter->Ty.isScalar())
      checkDefined(*E.Operands[Position]);
  E.Ty = resultType(Target);
  if (Target.HasBody)
    bind(E, Target);
}

void Resolver::resolveConstruction(Expr &E, Type Made) {
  if (Made.isScalar()) {
    Type From = E.Operands.back()->Ty;
    bool Copies = E.Operands.size() == 2 && commonKind(From, Made) == Made.Kind;
    E.How =
        E.Operands.size() == 1 || Copies ? Meaning::Modelled : Meaning::Inert;
  } else if (const Construct *Class = Made.Definition) {
    auto Found = Class->MethodsByName.lookup(Class->Name);
    chooseMethod(E, {Found.begin(), Found.end()}, /*IsVirtual=*/false);
    if (Found.empty())
      E.How = Meaning::Keeps;
  } else {
    E.How = Made.Kind == Plain       ? Meaning::Inert
            : Made.Kind == Container ? Meaning::Keeps
                                     : unknownCode();
  }
  E.Ty = Made;
}

void Resolver::resolveDelegateCall(Expr &E) {
  E.How = unknownCode();
  const Construct *Function = E.Operands[0]->Ty.Definition;
  if (!Function || !Function->isFunction())
    return;
  const Routine &Signature = *Function->Routines.front();
  E.Ty = resultType(Signature);
  if (Signature.IsPure)
    E.How = Meaning::Pure;
}

static bool haveSameParameters(const Routine &A, const Routine &B) {
  return llvm::equal(A.Parameters, B.Parameters,
                     [](const Variable *P, const Variable *Q) {
                       return P->Written.Name.Name == Q->Written.Name.Name;
                     });
}

SmallVector<Routine *> Resolver::findMethods(const Construct &Class,
                                             StringRef Name) const {
  // The methods of classes come before those of traits.
  SmallSetVector<const Construct *, 8> Types;
  for (const Construct *C = &Class; C; C = C->Parent)
    Types.insert(C);
  SmallVector<Routine *> Found;
  for (size_t I = 0; I < Types.size(); ++I) {
    const Construct &C = *Types[I];
    for (QualifiedName Trait : C.Traits)
      if (const Construct *Known = Symbols.lookUp(C.Module->Name, Trait))
        Types.insert(Known);
    size_t Nearer = Found.size();
    for (Routine *Method : C.MethodsByName.lookup(Name))
      if (none_of(ArrayRef(Found).take_front(Nearer), [&](const Routine *R) {
            return haveSameParameters(*R, *Method);
          }))
        Found.push_back(Method);
  }
  return Found;
}

void Resolver::resolveMethodCall(Expr &E, StringRef Name) {
  const Expr &Receiver = *E.Operands[0];
  E.How = unknownCode();
  if (Receiver.Ty.Kind == Plain) {
    E.How = Meaning::Inert;
  } else if (Receiver.Ty.isScalar()) {
    // An operator that is called as a method may change its object.
    if (E.Kind != Expr::MethodCall)
      E.How = Meaning::Inert;
  } else if (Receiver.Ty.Kind == Container) {
    if (!Name.starts_with("when"))
      E.How = Meaning::Keeps;
  } else if (const Construct *Class = Receiver.Ty.Definition;
             Class && !Class->isFunction() && Name != "in") {
    bool IsSuper = Receiver.Kind == Expr::Self && Receiver.Text == "super";
    chooseMethod(E, findMethods(*Class, Name),
                 (Class->IsOpen && !IsSuper) || Class->hasUnknownBase());
  }
}

/// Whether \p Call can call \p Method, and if \p Exactly, with no promotion.
static bool accepts(const Expr &Call, const Routine &Method, bool Exactly) {
  SmallVector<unsigned> Arguments;
  if (Call.Operands.size() - 1 != Method.Parameters.size() ||
      matchArguments(Call, Method, Arguments))
    return false;
  return llvm::equal(Method.Parameters, Arguments,
                     [&](const Variable *Parameter, unsigned Position) {
                       Type To = Parameter->Ty,
                            From = Call.Operands[Position]->Ty;
                       if (Exactly)
                         return To.Kind == From.Kind && To.Kind != Unknown;
                       return !To.isScalar() || !From.isScalar() ||
                              commonKind(From, To) == To.Kind;
                     });
}

void Resolver::chooseMethod(Expr &E, SmallVector<Routine *> Candidates,
                            bool IsVirtual) {
  E.How = unknownCode();
  bool Dispatches =
      any_of(Candidates, [](const Routine *R) { return R->IsDispatcher; });
  bool Exactly = !Dispatches && any_of(Candidates, [&](const Routine *R) {
    return accepts(E, *R, /*Exactly=*/true);
  });
  erase_if(Candidates,
           [&](const Routine *R) { return !accepts(E, *R, Exactly); });
  if (Candidates.empty())
    return;

  Routine &First = *Candidates.front();
  E.Ty = resultType(First);
  if (Candidates.size() == 1 && First.HasBody && !Dispatches &&
      !First.Owner->IsTrait && (First.IsPrivate || !IsVirtual))
    return bind(E, First);
  for (Routine *Candidate : Candidates) {
    Candidate->HasHiddenCallers = true;
    if (resultType(*Candidate) != E.Ty)
      E.Ty = {};
  }
  if (all_of(Candidates, [](const Routine *R) { return R->IsPure; }))
    E.How = Meaning::Pure;
}

} // namespace refute::ek9
