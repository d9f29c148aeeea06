//===- Model.cpp - Values for variables -----------------------------------===//

#include "refute/Logic/Model.h"
#include "refute/Logic/Fold.h"
#include "refute/Logic/Ranges.h"
#include "refute/Logic/Traversal.h"

using namespace llvm;
using namespace refute;

APInt Model::get(Term Variable) const {
  const auto *Found = Values.find(Variable);
  return Found == Values.end() ? nearestToZero(Variable->domain())
                               : Found->second;
}

APInt Evaluator::operator()(Term Root) {
  auto ValueOf = [&](Term T) -> const APInt & {
    return T->isConstant() ? T->value() : Known.find(T)->second;
  };
  walkPostOrder(
      Root, [&](Term T) { return !T->isConstant() && !Known.contains(T); },
      [&](Term T) {
        ArrayRef<Term> Operands = T->operands();
        APInt Value = T->isVariable()
                          ? M.get(T)
                          : fold(T, ValueOf(Operands.front()),
                                 ValueOf(Operands[Operands.size() / 2]),
                                 ValueOf(Operands.back()));
        Known.try_emplace(T, std::move(Value));
      });
  return ValueOf(Root);
}
