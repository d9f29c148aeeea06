//===- LowerObjects.cpp - Variables and the objects they share ------------===//
//
// Each variable holds a copy of the state of its object. A change is repeated
// on the variables that have the same identity, and makes unknown those whose
// object may be the same in a way that identities do not follow.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace llvm;

namespace refute::ek9 {

void Lowering::declare(Variable &Var) {
  if (!Var.Ty.isScalar())
    return;
  const AliasSet &Set = Var.aliases();
  bool HasAliases = Set.Size > 1 && Set.IsMutated;
  if (HasAliases || (R.Does.mutates() && (Set.EscapesAt || Set.HasParameter))) {
    if (Exposed.size() == MaxExposed)
      return;
    Exposed.push_back(&Var);
  }
  Storage[&Var] = {allocate(B.typeOf(Var.Ty.Kind), Var.Name),
                   allocate(B.getInt1Ty(), Var.Name + ".unset"),
                   HasAliases ? allocate(B.getInt64Ty()) : nullptr};
}

Value *Lowering::fieldAddress(const Variable &Field, unsigned Offset) {
  return B.CreateConstGEP1_64(B.getInt8Ty(), F.getArg(0),
                              uint64_t(Field.Index) * LoweredModule::FieldSize +
                                  Offset);
}

Scalar Lowering::read(const Variable &Var, StringRef About) {
  if (!Var.Ty.isScalar())
    return {};
  llvm::Type *Ty = B.typeOf(Var.Ty.Kind);
  if (Var.Kind != Variable::Field) {
    Slots Found = Storage.lookup(&Var);
    if (!Found.Value)
      return unknown(Var.Ty, {About});
    return {B.CreateLoad(Ty, Found.Value),
            B.CreateLoad(B.getInt1Ty(), Found.IsUnset)};
  }
  auto Load = [&](llvm::Type *Loaded, unsigned Offset) -> Value * {
    Value *Address = fieldAddress(Var, Offset);
    if (Loaded->isIntegerTy(1))
      return B.CreateIsNotNull(B.CreateLoad(B.getInt8Ty(), Address));
    return B.CreateLoad(Loaded, Address);
  };
  Scalar S = {Load(Ty, 0),
              B.CreateNot(Load(B.getInt1Ty(), LoweredModule::FieldIsSet))};
  assume(isAllowed(S, Var.Ty));
  return S;
}

void Lowering::write(const Variable &Var, Scalar S) {
  if (Slots Found = Storage.lookup(&Var); Found.Value) {
    B.CreateStore(S.Value, Found.Value);
    B.CreateStore(S.IsUnset, Found.IsUnset);
  }
  if (Var.Kind != Variable::Field || !S)
    return;
  auto Store = [&](Value *V, unsigned Offset) {
    if (V->getType()->isIntegerTy(1))
      V = B.CreateZExt(V, B.getInt8Ty());
    B.CreateStore(V, fieldAddress(Var, Offset));
  };
  Store(S.Value, 0);
  Store(B.CreateNot(S.IsUnset), LoweredModule::FieldIsSet);
}

void Lowering::bind(const Variable &Var, const Expr &Source, Scalar S) {
  write(Var, convert(S, Source, Var.Ty));
  setIdentity(Var, &Source);
}

/// Without a \p Source, the object is new.
void Lowering::setIdentity(const Variable &Var, const Expr *Source) {
  Value *Slot = Storage.lookup(&Var).Identity;
  if (!Slot)
    return;
  Value *Identity = nullptr;
  if (!Source || !Source->Alias || Source->Ty.Kind != Var.Ty.Kind) {
    Identity = B.CreateLoad(B.getInt64Ty(), NextIdentity);
    B.CreateStore(B.CreateAdd(Identity, B.getInt64(1)), NextIdentity);
  } else if (Value *Same = Storage.lookup(Source->Var).Identity) {
    Identity = B.CreateLoad(B.getInt64Ty(), Same);
  } else {
    Identity = unknown(B.getInt64Ty(), {Source->Text}, " is shared");
  }
  B.CreateStore(Identity, Slot);
}

bool Lowering::hasEscaped(Variable &Var) const {
  const char *At = Var.aliases().EscapesAt;
  return At && At <= Reached;
}

void Lowering::forgetFields() {
  if (!R.isMethod())
    return;
  B.CreateCall(
       &Out.declare("__refute_overwrite", "a change to a field",
                    FunctionType::get(B.getVoidTy(), B.getPtrTy(), false)),
       F.getArg(0))
      ->addFnAttr(Attribute::get(F.getContext(), GuessAttribute));
}

void Lowering::disturbShared() {
  ++Changes;
  forgetFields();
  SmallVector<const Variable *> Arguments;
  for (Variable *Var : Exposed) {
    if (hasEscaped(*Var))
      forget(*Var);
    else if (Var->aliases().HasParameter)
      Arguments.push_back(Var);
  }
  if (!Arguments.empty())
    when(flag(LoweredModule::SharedFlag), [&] {
      for (const Variable *Var : Arguments)
        forget(*Var);
    });
}

void Lowering::disturbOthers(Variable &Var) {
  ++Changes;
  if (hasEscaped(Var))
    return disturbShared();
  if (!Var.aliases().HasParameter)
    return;
  auto Others = to_vector(make_filter_range(Exposed, [&](Variable *Other) {
    return Other != &Var && Other->Ty.Kind == Var.Ty.Kind &&
           (Other->aliases().HasParameter || hasEscaped(*Other));
  }));
  if (!Others.empty() || R.isMethod())
    when(flag(LoweredModule::SharedFlag), [&] {
      forgetFields();
      for (const Variable *Other : Others)
        forget(*Other);
    });
}

void Lowering::changeVariable(Variable &Var, Scalar S) {
  disturbOthers(Var);
  Value *Slot = Storage.lookup(&Var).Identity;
  for (Variable *Other : Exposed) {
    if (Other == &Var || &Other->leader() != &Var.leader())
      continue;
    if (!Slot) {
      forget(*Other);
      continue;
    }
    Value *Own = B.CreateLoad(B.getInt64Ty(), Slot);
    Value *IsSame = B.CreateICmpEQ(
        Own, B.CreateLoad(B.getInt64Ty(), Storage[Other].Identity));
    write(*Other, B.select(IsSame, S, read(*Other, Other->Name)));
  }
  write(Var, S);
}

void Lowering::change(const Expr &Target, Scalar S) {
  if (Target.IsShared)
    disturbShared();
  if (Target.Var && Target.Var->Kind == Variable::Field)
    return write(*Target.Var, S);
  if (!Target.Alias)
    return;
  if (Target.Var)
    return changeVariable(*Target.Var, S);
  disturbOthers(*Target.Alias);
  for (Variable *Var : Exposed)
    if (&Var->leader() == &Target.Alias->leader())
      forget(*Var);
}

} // namespace refute::ek9
