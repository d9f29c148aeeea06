//===- ValueClasses.td - Values that stand for a type ------*- tablegen -*-===//

include "Base.td"

// The classes are tried in this order. `Value` is an llvm::APInt of `Width`
// bits, or an llvm::APFloat of `Semantics`.
class IntegerClass<code value> { code Value = value; }
class FloatClass<code value> { code Value = value; }

def REFUTE_INTEGER_CLASS : Table<"IntegerClass", ["Value"]>;
def REFUTE_FLOAT_CLASS : Table<"FloatClass", ["Value"]>;

def Zero : IntegerClass<[{llvm::APInt::getZero(Width)}]>;
def One : IntegerClass<[{llvm::APInt::getOneBitSet(Width, 0)}]>;
def MinusOne : IntegerClass<[{llvm::APInt::getAllOnes(Width)}]>;
def SignedMax : IntegerClass<[{llvm::APInt::getSignedMaxValue(Width)}]>;
def SignedMin : IntegerClass<[{llvm::APInt::getSignedMinValue(Width)}]>;

def FloatZero : FloatClass<[{llvm::APFloat::getZero(Semantics)}]>;
def FloatOne : FloatClass<[{llvm::APFloat::getOne(Semantics)}]>;
def FloatMinusOne : FloatClass<[{llvm::APFloat::getOne(Semantics, true)}]>;
def Largest : FloatClass<[{llvm::APFloat::getLargest(Semantics)}]>;
def Infinity : FloatClass<[{llvm::APFloat::getInf(Semantics)}]>;
def NotANumber : FloatClass<[{llvm::APFloat::getQNaN(Semantics)}]>;
