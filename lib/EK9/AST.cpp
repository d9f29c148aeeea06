//===- AST.cpp - The syntax tree of EK9 -----------------------------------===//

#include "refute/EK9/AST.h"

using namespace llvm;

namespace refute::ek9 {

Variable &Variable::leader() {
  Variable *Found = this;
  while (Found->Leader)
    Found = Found->Leader;
  return *Found;
}

bool Expr::contains(function_ref<bool(const Expr &)> Test) const {
  return Test(*this) || any_of(Operands, [&](const Expr *Part) {
           return Part->contains(Test);
         });
}

bool Routine::isMethod() const { return Owner->Kind != Construct::Function; }

bool Routine::isHelper() const {
  return IsPrivate || Owner->Kind == Construct::DynamicFunction;
}

bool Routine::isConstructor() const {
  return Owner->Kind == Construct::Aggregate && Name == Owner->Name;
}

std::string Routine::displayName() const {
  if (!isMethod() || isConstructor())
    return Name.str();
  if (Owner->isFunction())
    return "dynamic " + Name.str();
  return ((Owner->Name.empty() ? "dynamic class" : Owner->Name) + "." + Name)
      .str();
}

Variable *Construct::field(StringRef Name) const {
  for (const Construct *C = this; C; C = C->Parent)
    if (Variable *Found = C->FieldsByName.lookup(Name))
      return Found;
  return nullptr;
}

bool Construct::hasUnknownBase() const {
  const Construct *Root = this;
  while (Root->Parent)
    Root = Root->Parent;
  return !Root->Base.Name.Name.empty();
}

} // namespace refute::ek9
