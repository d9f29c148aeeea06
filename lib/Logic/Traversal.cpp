//===- Traversal.cpp - Walks and rewrites of terms ------------------------===//

#include "refute/Logic/Traversal.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;
using namespace refute;

SmallVector<Term> refute::variablesOf(ArrayRef<Term> Roots) {
  SmallVector<Term> Variables;
  TermSet Seen;
  for (Term Root : Roots)
    walkPostOrder(
        Root, [&](Term T) { return !T->isConstant() && Seen.insert(T); },
        [&](Term T) {
          if (T->isVariable())
            Variables.push_back(T);
        });
  sort(Variables, [](Term A, Term B) { return A->id() < B->id(); });
  return Variables;
}

void refute::appendConjuncts(TermArena &Arena, Term Formula,
                             SmallVectorImpl<Term> &Conjuncts) {
  SmallVector<Term, 16> Pending = {Formula};
  SmallPtrSet<Term, 16> Seen;
  while (!Pending.empty()) {
    Term T = Pending.pop_back_val();
    if (T->isTrue() || !Seen.insert(T).second)
      continue;
    if (T->op() == Op::And)
      append_range(Pending, reverse(T->operands()));
    else if (T->op() == Op::Not && T->operand(0)->op() == Op::Or)
      for (Term Operand : reverse(T->operand(0)->operands()))
        Pending.push_back(Arena.makeNot(Operand));
    else
      Conjuncts.push_back(T);
  }
}

Term Rewriter::operator()(Term Root) {
  walkPostOrder(
      Root,
      [&](Term T) {
        if (Done.contains(T))
          return false;
        Term Replacement = Replace(T);
        if (Replacement)
          Done[T] = Replacement;
        return !Replacement;
      },
      [&](Term T) {
        SmallVector<Term, 3> Operands;
        for (Term Operand : T->operands())
          Operands.push_back(Done.lookup(Operand));
        Done[T] = T->isVariable() ? T : Target.rebuild(T, Operands);
      });
  return Done.lookup(Root);
}
