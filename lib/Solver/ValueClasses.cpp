//===- ValueClasses.cpp - Values that stand for a type --------------------===//

#include "ValueClasses.h"
#include "refute/Logic/Fold.h"

using namespace llvm;
using namespace refute;

SmallVector<APInt, 16> refute::valueClasses(unsigned Width, bool IsFloat) {
  if (!IsFloat)
    return {
#define REFUTE_INTEGER_CLASS(Id, Value) Value,
#include "refute/Basic/ValueClasses.inc"
    };
  const fltSemantics &Semantics = floatSemantics(Width);
  return {
#define REFUTE_FLOAT_CLASS(Id, Value) (Value).bitcastToAPInt(),
#include "refute/Basic/ValueClasses.inc"
  };
}
