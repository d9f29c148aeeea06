//===- MathNatives.cpp - The host's mathematical functions ----------------===//

#include "Natives.h"
#include <cmath>

using namespace llvm;
using namespace refute;
using namespace refute::machine;

static constexpr uint64_t MathCost = 10;

static unsigned widthOf(const Value &V) {
  return V.getType()->getScalarSizeInBits();
}

static double real(const NativeCall &C, unsigned ArgNo) {
  return toDouble(C[ArgNo].Bits, widthOf(*C.Call.getArgOperand(ArgNo)));
}

static Word result(const NativeCall &C, double Value) {
  C.M.charge(MathCost);
  return C.Call.getType()->isFloatingPointTy()
             ? plain(toFloating(Value, widthOf(C.Call)))
             : UnknownWord;
}

template <double (*Function)(double)> static Word unary(const NativeCall &C) {
  return result(C, Function(real(C, 0)));
}

template <double (*Function)(double, double)>
static Word binary(const NativeCall &C) {
  return result(C, Function(real(C, 0), real(C, 1)));
}

template <double (*Round)(double)> static Word rounded(const NativeCall &C) {
  return C.M.Values.apply(Opcode::FPToSI, 64, 64,
                          plain(toFloating(Round(real(C, 0)), 64)));
}

/// As a product, so that the result still depends on the input.
static Word scale(const NativeCall &C) {
  double Factor = std::ldexp(1, C.integer(1)),
         Exact = std::ldexp(real(C, 0), C.integer(1));
  if (widthOf(C.Call) != 64 || !std::isnormal(Factor))
    return result(C, Exact);
  return C.M.Values.binary(Opcode::FMul, C[0], plain(toFloating(Factor, 64)));
}

static Word splitExponent(const NativeCall &C) {
  int Exponent = 0;
  double Fraction = std::frexp(real(C, 0), &Exponent);
  C.M.store(C[1], 4, plain(static_cast<uint32_t>(Exponent)));
  return result(C, Fraction);
}

static Word splitFraction(const NativeCall &C) {
  double Whole = 0, Fraction = std::modf(real(C, 0), &Whole);
  C.M.store(C[1], widthOf(C.Call) / 8, result(C, Whole));
  return result(C, Fraction);
}

ArrayRef<Native> machine::mathNatives() {
  static constexpr Native Table[] = {{"acos", 1, unary<::acos>},
                                     {"acosh", 1, unary<::acosh>},
                                     {"asin", 1, unary<::asin>},
                                     {"asinh", 1, unary<::asinh>},
                                     {"atan", 1, unary<::atan>},
                                     {"atanh", 1, unary<::atanh>},
                                     {"exp10", 1, unary<::exp10>},
                                     {"logb", 1, unary<::logb>},
                                     {"tgamma", 1, unary<::tgamma>},
                                     {"remainder", 2, binary<::remainder>},
                                     {"copysign", 2, binary<::copysign>},
                                     {"cbrt", 1, unary<::cbrt>},
                                     {"ceil", 1, unary<::ceil>},
                                     {"cos", 1, unary<::cos>},
                                     {"cosh", 1, unary<::cosh>},
                                     {"erf", 1, unary<::erf>},
                                     {"erfc", 1, unary<::erfc>},
                                     {"exp", 1, unary<::exp>},
                                     {"exp2", 1, unary<::exp2>},
                                     {"expm1", 1, unary<::expm1>},
                                     {"fabs", 1, unary<::fabs>},
                                     {"floor", 1, unary<::floor>},
                                     {"log", 1, unary<::log>},
                                     {"log10", 1, unary<::log10>},
                                     {"log1p", 1, unary<::log1p>},
                                     {"log2", 1, unary<::log2>},
                                     {"nearbyint", 1, unary<::nearbyint>},
                                     {"rint", 1, unary<::rint>},
                                     {"round", 1, unary<::round>},
                                     {"sin", 1, unary<::sin>},
                                     {"sinh", 1, unary<::sinh>},
                                     {"sqrt", 1, unary<::sqrt>},
                                     {"tan", 1, unary<::tan>},
                                     {"tanh", 1, unary<::tanh>},
                                     {"trunc", 1, unary<::trunc>},
                                     {"atan2", 2, binary<::atan2>},
                                     {"fmax", 2, binary<::fmax>},
                                     {"fmin", 2, binary<::fmin>},
                                     {"fmod", 2, binary<::fmod>},
                                     {"hypot", 2, binary<::hypot>},
                                     {"pow", 2, binary<::pow>},
                                     {"maxnum", 2, binary<::fmax>},
                                     {"minnum", 2, binary<::fmin>},

                                     {"lrint", 1, rounded<::rint>},
                                     {"llrint", 1, rounded<::rint>},
                                     {"lround", 1, rounded<::round>},
                                     {"llround", 1, rounded<::round>},
                                     {"ldexp", 2, scale},
                                     {"scalbn", 2, scale},
                                     {"frexp", 2, splitExponent},
                                     {"modf", 2, splitFraction}};
  return Table;
}
