//===- Symbols.cpp - What the variables of a run stand for ----------------===//

#include "refute/Symbolic/Symbols.h"
#include "refute/Logic/Traversal.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;

bool refute::isNamedArray(const Value &Object) {
  if (const auto *Local = dyn_cast<AllocaInst>(&Object))
    return Local->getAllocatedType()->isArrayTy() || Local->isArrayAllocation();
  const auto *G = dyn_cast<GlobalVariable>(&Object);
  return G && G->getValueType()->isArrayTy() && !G->hasPrivateLinkage();
}

static bool isOlder(Term A, Term B) { return A->id() < B->id(); }

/// The support of \p T, from those of its operands.
Symbols::Support Symbols::unite(Term T) {
  constexpr unsigned MaxVariables = 24;
  if (T->isVariable())
    return {ArrayRef(T).copy(Memory), Support::Listed};
  ArrayRef<Term> All;
  for (Term Operand : T->operands()) {
    const Support &Part = Supports[Operand->id()];
    if (Part.Status == Support::Many)
      return Part;
    SmallVector<Term, 2 * MaxVariables> Both;
    std::set_union(All.begin(), All.end(), Part.Variables.begin(),
                   Part.Variables.end(), std::back_inserter(Both), isOlder);
    if (Both.size() > MaxVariables)
      return {{}, Support::Many};
    if (Both.size() == Part.Variables.size())
      All = Part.Variables;
    else if (Both.size() != All.size())
      All = ArrayRef(Both).copy(Memory);
  }
  return {All, Support::Listed};
}

std::optional<ArrayRef<Term>> Symbols::support(Term T) {
  if (Supports.size() <= T->id())
    Supports.resize(Arena.size());
  walkPostOrder(
      T,
      [&](Term Sub) { return Supports[Sub->id()].Status == Support::Pending; },
      [&](Term Sub) { Supports[Sub->id()] = unite(Sub); });
  const Support &Known = Supports[T->id()];
  if (Known.Status == Support::Many)
    return std::nullopt;
  return Known.Variables;
}

bool Symbols::overlap(Term A, Term B) {
  if (!(A->variableMask() & B->variableMask()))
    return false;
  auto Left = support(A), Right = support(B);
  return !Left || !Right || any_of(*Left, [&](Term Variable) {
    return is_contained(*Right, Variable);
  });
}
