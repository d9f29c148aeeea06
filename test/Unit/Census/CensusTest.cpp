//===- CensusTest.cpp - Tests of the census of obligations ----------------===//

#include "../ParsedProgram.h"
#include "refute/Census/Poison.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace refute;

static std::string nameOf(Obligation::ShapeType Shape) {
  switch (Shape) {
  case Obligation::Divisor:
    return "divisor";
  case Obligation::FloatDivisor:
    return "float";
  case Obligation::Quotient:
    return "quotient";
  case Obligation::ShiftCount:
    return "shift";
  case Obligation::Arithmetic:
    return "arithmetic";
  case Obligation::Conversion:
    return "conversion";
  case Obligation::Subscript:
    return "subscript";
  case Obligation::Index:
    return "index";
  case Obligation::Precondition:
    return "precondition";
  case Obligation::Access:
    return "access";
  case Obligation::Dereference:
    return "dereference";
  case Obligation::Liveness:
    return "liveness";
  case Obligation::Release:
    return "release";
  case Obligation::Use:
    return "use";
  case Obligation::Assertion:
    return "assertion";
  case Obligation::Folded:
    return "folded";
  }
  llvm_unreachable("unknown shape");
}

static std::string describe(const Obligation &O) {
  std::string Text = nameOf(O.Shape);
  for (const Value *V : {O.Operand, O.Extra})
    if (V && V->hasName())
      Text += " " + V->getName().str();
  if (O.Limit)
    Text += " " + utostr(O.Limit);
  return Text + (O.IsTrivial ? " trivial" : "") + (O.IsSilent ? " silent" : "");
}

namespace {
struct CensusOptions {
  StringRef Result = "void";
  bool IsOptimized = false;
  /// Whether to list the obligations about validity, instead of the others.
  bool AboutValidity = false;
};
} // namespace

/// The obligations of a function with \p Body, whose parameters are `i`, `j`,
/// `n`, `p` and `q`.
static std::string census(StringRef Body, CensusOptions How = {}) {
  ParsedProgram Code((R"(
    %Mid = type { [4 x i32], i32 }
    %Tail = type { i32, [4 x i32] }
    %Hack = type { i32, [1 x i8] }
    %"struct.std::array" = type { [7 x i32] }
    @a = global [5 x i32] zeroinitializer
    @m = global [3 x [4 x i32]] zeroinitializer
    @t = global %Tail zeroinitializer
    declare void @__assert_fail() noreturn
    declare void @abort() noreturn
    declare void @use(ptr)
    declare noalias ptr @malloc(i64)
    declare void @free(ptr)
    define )" + How.Result +
                      " @f(i64 %i, i64 %j, i32 %n, ptr %p, ptr %q) {\n" + Body +
                      "\n unreachable }")
                         .str());
  if (!How.IsOptimized)
    markUnoptimized(Code.module());
  SmallVector<std::string> Listed;
  for (const Obligation &O : Code.program().census(Code["f"]).all())
    if (O.isAboutValidity() == How.AboutValidity)
      Listed.push_back(describe(O));
  return join(Listed, "; ");
}

TEST(Census, ConstantsSettleDivisions) {
  EXPECT_EQ(census("sdiv i64 %i, %j"), "divisor j; quotient j i");
  EXPECT_EQ(census("urem i64 %i, 3"), "divisor trivial");
  EXPECT_EQ(census("srem i64 %i, -1"), "divisor trivial; quotient i");
  EXPECT_EQ(census("udiv <2 x i8> <i8 1, i8 1>, <i8 1, i8 0>"), "divisor");
}

TEST(Census, PointerDifferenceIsTrivial) {
  EXPECT_EQ(census(R"(%a = ptrtoint ptr %p to i64
                      %d = sub i64 %a, %i
                      sdiv exact i64 %d, %j)"),
            "divisor j trivial; quotient j d trivial");
}

TEST(Census, LooksThroughOnlyTheFrontEndsTruncation) {
  EXPECT_EQ(census("%sh_prom = trunc i64 %i to i32\n shl i32 %n, %sh_prom"),
            "shift i 32");
  EXPECT_EQ(census("%conv = trunc i64 %i to i32\n shl i32 %n, %conv"),
            "shift conv 32");
  EXPECT_EQ(census("%1 = trunc i64 %i to i7\n lshr i7 1, %1"),
            "shift 7; shift i 7 silent");
}

TEST(Census, OnlySignedArithmeticOverflows) {
  EXPECT_EQ(census("add nsw i64 %i, 1"), "arithmetic");
  EXPECT_EQ(census("add i64 %i, 1"), "");
}

TEST(Census, AddressMayBeOnePastTheEnd) {
  std::string Element = "%e = getelementptr [5 x i32], ptr @a, i64 0, i64 %i\n";
  EXPECT_EQ(census(Element + "call void @use(ptr %e)"), "subscript i 6");
  EXPECT_EQ(census(Element + "call void @use(ptr dereferenceable(4) %e)"),
            "subscript i 5");
  EXPECT_EQ(census(Element + "load i32, ptr %e\n store i32 0, ptr %e"),
            "subscript i 5");
  EXPECT_EQ(census(Element + "br label %b\n b: load i32, ptr %e"),
            "subscript i 6; subscript i 5");
  EXPECT_EQ(census(Element + "load i64, ptr %e"), "subscript i 5; access e 8");
}

TEST(Census, StandardArrayBindsAReference) {
  EXPECT_EQ(census(R"(
    %s = getelementptr %"struct.std::array", ptr %p, i32 0, i32 0
    %e = getelementptr [7 x i32], ptr %s, i64 0, i64 %i
    ret ptr %e)",
                   {.Result = "dereferenceable(4) ptr"}),
            "subscript i 7");
}

static std::string member(StringRef Record, StringRef Array, StringRef Base,
                          int Field) {
  return census(formatv("%s = getelementptr {0}, ptr {2}, i32 0, i32 {3}\n"
                        "%e = getelementptr {1}, ptr %s, i64 0, i64 %i\n"
                        "load i8, ptr %e",
                        Record, Array, Base, Field)
                    .str());
}

TEST(Census, TrailingArraysBehindPointersMayBeLonger) {
  EXPECT_EQ(member("%Mid", "[4 x i32]", "%p", 0), "subscript i 4; access e 1");
  EXPECT_EQ(member("%Tail", "[4 x i32]", "@t", 1), "subscript i 4");
  EXPECT_EQ(member("%Tail", "[4 x i32]", "%p", 1),
            "access e 1; subscript i 4 silent");
  EXPECT_EQ(member("%Hack", "[1 x i8]", "%p", 1), "access e 1");
  EXPECT_EQ(member("%Hack", "[1 x i8]", "@a", 1), "access e 1");
}

TEST(Census, PointerArithmeticStaysInItsArrayUnlessThatIsARow) {
  EXPECT_EQ(census(R"(%s = getelementptr [5 x i32], ptr @a, i64 0, i64 %i
                      %e = getelementptr i32, ptr %s, i64 %j
                      load i32, ptr %e)"),
            "subscript i 6; subscript j i 5");
  EXPECT_EQ(census(R"(%s = getelementptr [4 x i32], ptr @m, i64 0, i64 0
                      %e = getelementptr i32, ptr %s, i64 %j
                      load i32, ptr %e)"),
            "access e 4");
}

TEST(Census, AccessesThatCannotLeaveAVariableAreOmitted) {
  EXPECT_EQ(census("load i32, ptr getelementptr (i8, ptr @a, i64 16)"), "");
  EXPECT_EQ(census("load i32, ptr getelementptr (i8, ptr @a, i64 17)"),
            "access 4");
  EXPECT_EQ(census("call void @llvm.memcpy(ptr @a, ptr %q, i64 %i, i1 0)"),
            "access q i; access a i");
}

TEST(Census, AnAccessMayLeaveAHeapBlock) {
  EXPECT_EQ(census("%h = call ptr @malloc(i64 %i)\n load i32, ptr %h"),
            "access h 4");
}

TEST(Census, APointerIsCheckedAgainOnlyForWhatACallCanChange) {
  auto Validity = [](const std::string &Body) {
    return census(Body, {.AboutValidity = true});
  };
  std::string Load = "load i32, ptr %p\n",
              First = "use p; dereference p; liveness p";
  EXPECT_EQ(Validity("load i32, ptr @a"), "");
  EXPECT_EQ(Validity(Load + Load), First);
  EXPECT_EQ(Validity(Load + "call void @free(ptr %q)\n" + Load),
            First + "; release q; liveness p");
}

TEST(Census, UnusedPoisonIsSilentInOptimizedCode) {
  std::string Shift = "%s = shl i64 1, %i\n";
  EXPECT_EQ(census(Shift), "shift i 64");
  EXPECT_EQ(census(Shift, {.IsOptimized = true}), "shift i 64 silent");
  EXPECT_EQ(census(Shift + "store i64 %s, ptr @a", {.IsOptimized = true}),
            "shift i 64");
}

TEST(Census, AbortIsAnAssertOnlyIfTheHostSaysSo) {
  EXPECT_EQ(census("call void @__assert_fail()"), "assertion");
  EXPECT_EQ(census("call void @abort()"), "");
}

TEST(Census, PoisonIsAFoldedFailureUnlessItIsFilledIn) {
  EXPECT_EQ(census("xor i32 %n, poison"), "folded silent");
  EXPECT_EQ(census("insertvalue {i32} poison, i32 %n, 0"), "");
}

TEST(Program, KnowsOnlyWhatLinkingCannotChange) {
  ParsedProgram Code(R"(
    @fixed = internal global i32 1
    @written = internal global i32 1
    @visible = global i32 1
    define weak void @hook() { store i32 2, ptr @written
                               ret void }
    define i32 @rand() { %v = load i32, ptr @fixed
                         ret i32 %v }
    declare i32 @getchar())");
  Program &P = Code.program();
  EXPECT_TRUE(P.constantValue(*P.module().getNamedGlobal("fixed")));
  EXPECT_FALSE(P.constantValue(*P.module().getNamedGlobal("written")));
  EXPECT_FALSE(P.constantValue(*P.module().getNamedGlobal("visible")));
  EXPECT_FALSE(P.body(Code["hook"]));
  EXPECT_TRUE(P.body(Code["rand"]));
  EXPECT_TRUE(P.model(Code["getchar"]));
  EXPECT_FALSE(P.model(Code["rand"]));
}
