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
const Symbols::Support *Symbols::unite(Term T) {
  constexpr unsigned MaxVariables = 24;
  static const Support Many, Empty = ArrayRef<Term>();
  auto Keep = [&](ArrayRef<Term> Variables) {
    return new (Memory.Allocate<Support>()) Support(Variables.copy(Memory));
  };
  if (T->isVariable())
    return Keep(T);
  const Support *All = &Empty;
  for (Term Operand : T->operands()) {
    const Support *Part = Supports[Operand->id()];
    if (Part == &Many)
      return &Many;
    ArrayRef<Term> Old = **All, New = **Part;
    SmallVector<Term, 2 * MaxVariables> Both;
    std::set_union(Old.begin(), Old.end(), New.begin(), New.end(),
                   std::back_inserter(Both), isOlder);
    if (Both.size() > MaxVariables)
      return &Many;
    if (Both.size() != Old.size())
      All = Both.size() == New.size() ? Part : Keep(Both);
  }
  return All;
}

std::optional<ArrayRef<Term>> Symbols::support(Term T) {
  if (Supports.size() <= T->id())
    Supports.resize(Arena.size());
  walkPostOrder(
      T, [&](Term Sub) { return !Supports[Sub->id()]; },
      [&](Term Sub) { Supports[Sub->id()] = unite(Sub); });
  return *Supports[T->id()];
}

bool Symbols::overlap(Term A, Term B) {
  if (!(A->variableMask() & B->variableMask()))
    return false;
  auto Left = support(A), Right = support(B);
  return !Left || !Right || any_of(*Left, [&](Term Variable) {
    return is_contained(*Right, Variable);
  });
}
