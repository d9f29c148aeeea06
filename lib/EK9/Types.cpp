//===- Types.cpp - Gives declarations their types -------------------------===//

#include "refute/EK9/Phases.h"

using namespace llvm;

namespace refute::ek9 {

/// Cuts a chain of parents that is circular or too long.
static void checkAncestors(Construct &C) {
  unsigned Count = 0;
  for (const Construct *Up = C.Parent; Up; Up = Up->Parent) {
    if (++Count > NestingLimit) {
      C.Module->File.error(C.Base.Name.Name, diag::EK9Circular, C.Name,
                           NestingLimit);
      C.Parent = nullptr;
      return;
    }
  }
}

/// Outside a body, EK9 infers a type only from a literal or a constructor.
static Type declaredType(const Variable &Var, const Construct &Context,
                         const SymbolTable &Symbols) {
  const Expr *Value = Var.Initialiser;
  if (!Var.Written.Name.Name.empty() || !Value)
    return Symbols.type(Var.Written, Context);
  if (Value->Kind == Expr::Name) {
    const Construct *Found = Symbols.lookUp(Context.Module->Name, Value->Id);
    return Found && Found->Kind == Construct::Constant ? Found->Value->Ty
                                                       : Type();
  }
  if (Value->Kind != Expr::Call || Value->Operands[0]->Kind != Expr::Name)
    return Value->Ty;
  Type Made =
      Symbols.type({Value->Operands[0]->Id, Value->Written.Element}, Context);
  return Made.Definition && Made.Definition->isFunction() ? Type() : Made;
}

static void typeMembers(Construct &C, const SymbolTable &Symbols) {
  unsigned Index = 0;
  for (const Construct *Up = C.Parent; Up; Up = Up->Parent)
    Index += Up->Fields.size();
  for (Variable *Field : C.Fields) {
    Field->Index = Index++;
    Field->Ty = declaredType(*Field, C, Symbols);
  }
  for (Routine *R : C.Routines) {
    for (auto [Position, Parameter] : enumerate(R->Parameters)) {
      Parameter->Kind = Variable::Parameter;
      Parameter->Index = Position;
      Parameter->Ty = declaredType(*Parameter, C, Symbols);
    }
    if (R->Result)
      R->Result->Ty = declaredType(*R->Result, C, Symbols);
  }
}

/// A dynamic function has the parameters and the result of what it extends.
static void inheritSignature(Construct &C) {
  if (C.Kind != Construct::DynamicFunction || !C.Parent ||
      C.Parent->Kind != Construct::Function)
    return;
  auto Copy = [&](const Variable &Original) {
    Variable &Var = C.Module->Variables.emplace_back(Original);
    Var.Initialiser = nullptr;
    Var.StartsEmpty = false;
    return &Var;
  };
  Routine &R = *C.Routines.front();
  const Routine &Base = *C.Parent->Routines.front();
  for (const Variable *Parameter : Base.Parameters)
    R.Parameters.push_back(Copy(*Parameter));
  if (Base.Result)
    R.Result = Copy(*Base.Result);
}

void defineTypes(ArrayRef<ParsedModule *> Modules, const SymbolTable &Symbols) {
  auto ForEach = [&](function_ref<void(Construct &)> Action) {
    for (ParsedModule *Module : Modules)
      for_each(Module->Constructs, Action);
  };
  ForEach([&](Construct &C) {
    C.Parent = Symbols.lookUp(C.Module->Name, C.Base.Name);
  });
  ForEach(checkAncestors);
  ForEach([&](Construct &C) { typeMembers(C, Symbols); });
  ForEach(inheritSignature);
}

} // namespace refute::ek9
