//===- Guesses.cpp - Operands that may give a result ----------------------===//

#include "Guesses.h"
#include "ValueClasses.h"
#include "refute/Logic/Fold.h"

using namespace llvm;
using namespace refute;

using Guesses = SmallVector<APInt, 16>;

/// \p Bits, and the floating values one apart from it and next to it.
static Guesses floatsAround(const APInt &Bits) {
  APInt One = foldUnary(Op::UIToFP, APInt(1, 1), Bits.getBitWidth());
  return {Bits, foldBinary(Op::FAdd, Bits, One),
          foldBinary(Op::FSub, Bits, One), Bits + 1, Bits - 1};
}

static Guesses guessForFloats(Op O, unsigned Side, const APInt &Goal,
                              unsigned Width, const APInt &Other) {
  switch (O) {
  case Op::FAdd:
    return floatsAround(foldBinary(Op::FSub, Goal, Other));
  case Op::FSub:
    return floatsAround(Side ? foldBinary(Op::FSub, Other, Goal)
                             : foldBinary(Op::FAdd, Goal, Other));
  case Op::FMul:
    return floatsAround(foldBinary(Op::FDiv, Goal, Other));
  case Op::FDiv:
    return floatsAround(Side ? foldBinary(Op::FDiv, Other, Goal)
                             : foldBinary(Op::FMul, Goal, Other));
  case Op::FConvert:
    return floatsAround(foldUnary(O, Goal, Width));
  case Op::SIToFP:
  case Op::UIToFP:
    return {foldUnary(O == Op::SIToFP ? Op::FPToSI : Op::FPToUI, Goal, Width)};
  case Op::FPToSI:
  case Op::FPToUI:
    return floatsAround(
        foldUnary(O == Op::FPToSI ? Op::SIToFP : Op::UIToFP, Goal, Width));
  default:
    return floatsAround(Other);
  }
}

/// The amounts that line up the highest or the lowest bits of two values.
static Guesses guessShiftAmount(const APInt &From, const APInt &To) {
  unsigned Width = From.getBitWidth();
  Guesses Amounts;
  for (unsigned Amount :
       {AbsoluteDifference(From.countr_zero(), To.countr_zero()),
        AbsoluteDifference(From.countl_zero(), To.countl_zero()),
        AbsoluteDifference(From.countl_one(), To.countl_one()), Width - 1})
    Amounts.emplace_back(Width, Amount);
  return Amounts;
}

static Guesses guessForIntegers(Op O, unsigned Side, const APInt &Goal,
                                const APInt &Own, const APInt &Other) {
  unsigned Width = Own.getBitWidth(), Count = Goal.getLimitedValue(Width);
  switch (O) {
  case Op::URem:
  case Op::SRem: {
    if (Side)
      return {Other - Goal, Goal + 1, Other + 1};
    APInt Near = Own - foldBinary(O, Own, Other) + Goal;
    return {Near, Near + Other, Near - Other, Goal, Goal + Other, Goal - Other};
  }
  case Op::UDiv:
  case Op::SDiv:
    if (Side)
      return {foldBinary(O, Other, Goal), Other + 1, Other - 1};
    return {Goal * Other};
  case Op::Mul:
    return {foldBinary(Op::SDiv, Goal, Other),
            foldBinary(Op::SDiv, Goal, Other) + 1};
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    return Side ? guessShiftAmount(Other, Goal) : Guesses();
  case Op::Popcount:
    return {APInt::getLowBitsSet(Width, Count)};
  case Op::LeadingZeros:
    return {APInt::getSignedMinValue(Width).lshr(Count)};
  case Op::TrailingZeros:
    return {APInt(Width, 1).shl(Count)};
  default:
    return {Own + 1, Own - 1};
  }
}

Guesses refute::guessOperand(Term T, unsigned Side, const APInt &Goal,
                             const APInt &Own, const APInt &Other) {
  Op O = T->op();
  Guesses Result = O >= Op::FAdd
                       ? guessForFloats(O, Side, Goal, Own.getBitWidth(), Other)
                       : guessForIntegers(O, Side, Goal, Own, Other);
  Result.append(valueClasses(Own.getBitWidth(), readsFloats(O)));
  return Result;
}
