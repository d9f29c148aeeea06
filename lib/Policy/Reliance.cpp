//===- Reliance.cpp - What a witness relies on ----------------------------===//

#include "refute/Policy/Reliance.h"

using namespace llvm;
using namespace refute;

bool Reliance::isConnective(Term T) {
  return T->width() == 1 &&
         is_contained({Op::Not, Op::And, Op::Or, Op::Ite}, T->op());
}

SmallVector<Term, 2> Reliance::decidingOperands(Term T) {
  if (T->op() == Op::Ite)
    return {T->operand(0), T->operand(holds(T->operand(0)) ? 1 : 2)};
  SmallVector<Term, 2> Deciding;
  if (isConnective(T) && T->op() != Op::Not)
    for (Term Operand : T->operands())
      if (holds(Operand) == (T->op() == Op::Or))
        Deciding.push_back(Operand);
  if (Deciding.empty())
    return SmallVector<Term, 2>(T->operands());
  return {*min_element(
      Deciding, [](Term A, Term B) { return A->traits() < B->traits(); })};
}

/// Leaves the choices on the way to be looked at as conditions. But if
/// \p ChoicesCount, one that gives a constant is part of the value.
SmallVector<Term> Reliance::variablesOf(Term Value, bool ChoicesCount) {
  SmallVector<Term> Variables, Counters;
  SmallSetVector<Term, 16> Met;
  Met.insert(Value);
  for (unsigned I = 0; I != Met.size(); ++I) {
    Term T = Met[I];
    if (Run.Variables.is(T, Origin::Changed)) {
      const CallRecord *Call = Run.Variables[T].Call;
      if (Call && Call->isUnknown())
        Harmless.insert(Call->Call);
      Met.insert(Run.Heap.usualValue(T));
    } else if (Run.Variables.is(T, Origin::Iteration)) {
      Counters.push_back(T);
      Met.insert_range(Origins.loopInputs(T));
    } else if (T->isVariable()) {
      if (!Run.Variables.is(T, Origin::Mishap))
        Variables.push_back(T);
    } else if (auto Operands = decidingOperands(T);
               T->op() == Op::Ite &&
               !(ChoicesCount && Operands[1]->isConstant())) {
      Pending.push_back(Operands[0]);
      Met.insert(Operands[1]);
    } else {
      Met.insert_range(Operands);
    }
  }
  Counters.append(Origins.sources(Variables));
  return Counters;
}

void Reliance::drain() {
  while (!Pending.empty()) {
    Term T = Pending.pop_back_val();
    if (T->isConstant() || !Seen.insert(T).second)
      continue;
    if (isConnective(T))
      Pending.append(decidingOperands(T));
    else
      Tests.push_back({T, variablesOf(T, /*ChoicesCount=*/false)});
  }
}

void Reliance::addCause(Term Value) {
  Causes.insert_range(variablesOf(Value, /*ChoicesCount=*/true));
  drain();
}

void Reliance::addCondition(Term Condition) {
  Pending.push_back(Condition);
  drain();
}
