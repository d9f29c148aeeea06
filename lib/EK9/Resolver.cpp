//===- Resolver.cpp - Resolves statements and names -----------------------===//

#include "Resolver.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace refute::ek9 {

void resolve(ParsedModule &Module, const SymbolTable &Symbols) {
  // A dynamic construct comes after the body that gives its captures a type.
  for (Construct &C : Module.Constructs) {
    if (C.Kind == Construct::Alias && C.Value)
      Resolver(Symbols, C, nullptr).resolve(*C.Value);
    for (Routine *R : C.Routines)
      Resolver(Symbols, C, R).resolveRoutine();
  }
}

/// Marks the parts of \p Condition that read no local but use an opaque value:
/// the engine could not tell that they are preconditions. Returns whether there
/// are any.
static bool markOpaqueRequirements(Expr &Condition) {
  if (Condition.Op == Operator::And && Condition.isShortCircuit()) {
    bool InFirst = markOpaqueRequirements(*Condition.Operands[0]);
    return markOpaqueRequirements(*Condition.Operands[1]) || InFirst;
  }
  auto IsOpaque = [](const Expr &E) {
    bool NamesCallee = E.Kind == Expr::Name && !E.Var;
    return !NamesCallee && (!E.Ty.isScalar() || E.How > Meaning::Direct);
  };
  auto IsLocal = [](const Expr &E) {
    return E.Var && E.Var->Kind == Variable::Local;
  };
  Condition.IsOpaqueRequirement =
      Condition.contains(IsOpaque) && !Condition.contains(IsLocal);
  return Condition.IsOpaqueRequirement;
}

void Resolver::resolveRoutine() {
  for (Variable *Parameter : Current->Parameters) {
    if (Names.count(Parameter->Name) &&
        Owner.Kind != Construct::DynamicFunction)
      file().error(Parameter->Name, diag::EK9Redefined, Parameter->Name);
    Names.insert(Parameter->Name, Parameter);
    Current->Variables.push_back(Parameter);
  }
  if (Variable *Result = Current->Result) {
    // Callers have already seen the type of the result.
    Type Declared = Result->Ty;
    declare(*Result);
    Result->Ty = Declared;
  }
  Current->HasHiddenCallers |= Owner.Kind == Construct::DynamicFunction;
  resolve(Current->Body);
  for (Stmt *S : Current->Body)
    if (S->Kind == Stmt::Require)
      Current->RequiresOpaque |= markOpaqueRequirements(*S->Value);
}

void Resolver::resolve(Block &Body) {
  Scope Inner(Names);
  for (Stmt *S : Body)
    resolve(*S);
}

void Resolver::declare(Variable &Var) {
  if (Var.Initialiser)
    resolve(*Var.Initialiser);
  if (!Var.Written.Name.Name.empty())
    Var.Ty = Symbols.type(Var.Written, Owner);
  else if (Var.Initialiser)
    Var.Ty = Var.Initialiser->Ty;
  if (!Var.Name.empty())
    Names.insert(Var.Name, &Var);
  Current->Variables.push_back(&Var);
}

void Resolver::resolveGuard(Stmt *Guard) {
  if (!Guard)
    return;
  resolve(*Guard);
  if (Guard->Guarded)
    resolve(*Guard->Guarded);
}

void Resolver::resolveArm(Arm &A) {
  resolveGuard(A.Guard);
  if (A.Test)
    resolve(*A.Test);
  resolve(A.Body);
}

/// The start, the limit and the step of a range have one type.
static void typeRange(Stmt &S) {
  Type Counted = {S.Value->Ty.isNumber() ? S.Value->Ty.Kind : S.Limit->Ty.Kind};
  S.Var->Ty = Counted;
  for (Expr *Part : {S.Value, S.Limit, S.Step})
    if (Part && Part->Var && Part->Ty.Kind == TypeKind::Unknown)
      Part->Ty = Part->Var->Ty = Counted;
}

void Resolver::resolve(Stmt &S) {
  if (S.Kind == Stmt::Declare)
    return declare(*S.Var);
  Scope Inner(Names);
  resolveGuard(S.Guard);
  for (Stmt *Declaration : S.Setup)
    resolve(*Declaration);
  for (Expr *E : {S.Value, S.Limit, S.Step})
    if (E)
      resolve(*E);
  if (S.Kind == Stmt::ForEach)
    S.Var->Ty = {S.Value->Ty.Element};
  if (S.Kind == Stmt::ForRange)
    typeRange(S);
  if (S.Var && S.Kind != Stmt::Try)
    declare(*S.Var);
  for (Arm &A : S.Arms)
    resolveArm(A);
  resolve(S.Body);
  if (S.Var && S.Kind == Stmt::Try)
    declare(*S.Var);
  resolve(S.Else);
  resolve(S.Finally);
}

Type Resolver::selfType() const {
  if (Owner.Kind == Construct::Alias)
    return {Symbols.type({{Owner.Module->Name, Owner.Name}, {}}, Owner).Kind};
  return {TypeKind::Object, TypeKind::Unknown, &Owner};
}

void Resolver::resolve(Expr &E) {
  if (E.Kind == Expr::Call)
    return resolveCall(E);
  for (Expr *Operand : E.Operands)
    resolve(*Operand);
  switch (E.Kind) {
  case Expr::Literal:
  case Expr::Call:
    return;
  case Expr::Name:
    return resolveName(E);
  case Expr::Self:
    E.Ty = selfType();
    if (E.Text == "super")
      E.Ty = Symbols.type(Owner.Base, Owner);
    return;
  case Expr::Operation:
  case Expr::Ternary:
    return resolveOperation(E);
  case Expr::Mutation:
    return resolveMutation(E);
  case Expr::Assignment:
    return resolveAssignment(E);
  case Expr::Member:
    return resolveMember(E);
  case Expr::MethodCall:
    return resolveMethodCall(E, E.Id.Name);
  case Expr::Collection:
    E.How = Meaning::Keeps;
    E.Ty = {TypeKind::Container};
    if (E.Text.starts_with("[") && all_of(E.Operands, [&](const Expr *Item) {
          return Item->Ty.Kind == E.Operands[0]->Ty.Kind;
        }))
      E.Ty.Element = E.Operands[0]->Ty.Kind;
    return;
  case Expr::Interpolation:
    E.How = Meaning::Inert;
    E.Ty = {TypeKind::Plain};
    return;
  case Expr::Closure:
    E.How = Meaning::Keeps;
    E.Ty = {TypeKind::Object, TypeKind::Unknown, E.Dynamic};
    for (auto [Field, Capture] : zip(E.Dynamic->Fields, E.Operands))
      Field->Ty = Capture->Ty;
    return;
  case Expr::Stream:
    E.How = unknownCode();
    E.Ty = Symbols.type(E.Written, Owner);
    return;
  case Expr::Compound:
    resolve(*E.Body);
    E.Ty = E.Body->Result ? E.Body->Result->Ty : Type();
    return;
  }
}

Variable *Resolver::findVariable(QualifiedName Name) const {
  if (!Name.Module.empty())
    return nullptr;
  Variable *Local = Names.lookup(Name.Name);
  return Local ? Local : Owner.field(Name.Name);
}

void Resolver::resolveName(Expr &E) {
  if (!E.Var)
    E.Var = findVariable(E.Id);
  if (E.Var) {
    E.Ty = E.Var->Ty;
    return;
  }
  const Construct *Found = lookUp(E.Id);
  if (Found && Found->Kind == Construct::Constant) {
    E.Kind = Expr::Literal;
    E.Ty = Found->Value->Ty;
    E.Bits = Found->Value->Bits;
    return;
  }
  E.How = Meaning::Inert;
  if (Found)
    E.Ty = {TypeKind::Object, TypeKind::Unknown, Found};
}

void Resolver::resolveMember(Expr &E) {
  const Expr &Object = *E.Operands[0];
  const Construct *Class = Object.Ty.Definition;
  Variable *Field = Class ? Class->field(E.Id.Name) : nullptr;
  E.Ty = Field ? Field->Ty : Type();
  if (!Field || Object.Kind != Expr::Self) {
    E.How = Meaning::Keeps;
    return;
  }
  E.Kind = Expr::Name;
  E.Var = Field;
  E.Operands.clear();
}

/// A file that was not given may define functions and constants, so an unknown
/// name is reported only if it is computed with and starts in lower case.
void Resolver::checkDefined(const Expr &E) {
  if (E.Kind != Expr::Name || E.Var || isUpper(E.Id.Name.front()) ||
      lookUp(E.Id) || Owner.hasUnknownBase() ||
      Symbols.isImported(Owner.Module->Name, E.Id))
    return;
  // The tests of a switch each hold a copy of its subject.
  SourcePoint At = file().span(E.Text).Caret;
  if (file().isValid() || file().errors().back().Span.Caret != At)
    file().error(E.Text, diag::EK9Undefined, E.Id.Name, Owner.Module->Name);
}

void Resolver::checkChangeable(const Expr &Target) {
  checkDefined(Target);
  if (Target.Kind == Expr::Literal)
    file().error(Target.Text, diag::EK9NotAssignable, Target.Text);
}

void Resolver::resolveAssignment(Expr &E) {
  checkChangeable(*E.Operands[0]);
  if (Variable *Var = E.Operands[0]->Var) {
    Var->IsReassigned = true;
    if (Var->Ty.isScalar())
      checkDefined(*E.Operands[1]);
  }
  if (E.Op == Operator::BindGuarded)
    E.Ty = {TypeKind::Boolean};
}

} // namespace refute::ek9
