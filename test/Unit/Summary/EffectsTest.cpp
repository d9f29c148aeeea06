//===- EffectsTest.cpp - Tests of EffectTable -----------------------------===//

#include "refute/Symbolic/Effects.h"
#include "../ParsedProgram.h"
#include "refute/Summary/EffectTable.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace refute;

/// The effects of `@f` in \p Text.
static Effects effectsOf(StringRef Text) {
  ParsedProgram Parsed(Text);
  return *EffectTable(Parsed.program(), nullptr).of(Parsed["f"]);
}

TEST(Effects, WritesFollowArgumentsThroughCalls) {
  Effects E = effectsOf(R"(
    define void @set(ptr %p) { store i32 0, ptr %p  ret void }
    define void @f(ptr %kept, ptr %out) {
      %local = alloca i32
      call void @set(ptr %local)
      %field = getelementptr i8, ptr %out, i64 8
      call void @set(ptr %field)
      ret void
    })");
  EXPECT_EQ(E.Writes.bits(), 0b10U);
  EXPECT_EQ(E.Extents[1], 12);
  EXPECT_TRUE(E.Captures.empty());
  EXPECT_FALSE(E.WritesElsewhere || E.Reads);
  // The writes raise no check. The local does, as it starts out unset.
  for (const CheckInfo &C : allChecks())
    EXPECT_EQ(E.has(C.Id), C.Id == Check::Uninit) << C.Name.str();
}

TEST(Effects, AStoredPointerMayBeWrittenThrough) {
  Effects E = effectsOf(R"(
    @slot = global ptr null
    define void @f(ptr %p, ptr %other) {
      store ptr %p, ptr @slot
      %q = load ptr, ptr @slot
      store i32 0, ptr %q
      ret void
    })");
  EXPECT_EQ(E.Captures.bits(), 1U);
  EXPECT_EQ(E.Writes.bits(), 1U);
}

TEST(Effects, UnknownCodeMayDoAnythingButModelledCodeMayNot) {
  constexpr const char *Text = R"(
    declare i32 @{0}(ptr)
    define i32 @f(ptr %p) {{ %r = call i32 @{0}(ptr %p)  ret i32 %r })";
  Effects Unknown = effectsOf(formatv(Text, "mystery").str());
  EXPECT_TRUE(Unknown.CallsUnknown && Unknown.WritesElsewhere);
  EXPECT_TRUE(Unknown.Writes.contains(0) && Unknown.Captures.contains(0));
  Effects Modelled = effectsOf(formatv(Text, "atoi").str());
  EXPECT_TRUE(Modelled.ReadsOutside && Modelled.Writes.empty());
  EXPECT_FALSE(Modelled.CallsUnknown || Modelled.WritesElsewhere);
}

TEST(Effects, ABranchFeedsTheDivisorThatItChooses) {
  Effects E = effectsOf(R"(
    define i32 @f(i32 %total, i1 %mode) {
    entry:
      br i1 %mode, label %none, label %join
    none:
      br label %join
    join:
      %n = phi i32 [0, %none], [2, %entry]
      %r = udiv i32 %total, %n
      ret i32 %r
    })");
  EXPECT_TRUE(E.has(Check::DivZero));
  EXPECT_EQ(E.Feeds.bits(), 0b10U);
}

TEST(Effects, AnArgumentFeedsADivisorThroughMemory) {
  Effects E = effectsOf(R"(
    @rate = global i32 1
    define void @set(i32 %n) { store i32 %n, ptr @rate  ret void }
    define i32 @use() {
      %n = load i32, ptr @rate
      %r = udiv i32 1, %n
      ret i32 %r
    }
    define i32 @f(i32 %unused, i32 %n) {
      call void @set(i32 %n)
      %r = call i32 @use()
      ret i32 %r
    })");
  EXPECT_EQ(E.Feeds.bits(), 0b10U);
}

TEST(Effects, ACalleeMayLeaveTheVariableThatItIsGiven) {
  constexpr const char *Text = R"(
    define i8 @third(ptr %p) {{
      %at = getelementptr i8, ptr %p, i64 2
      %r = load i8, ptr %at
      ret i8 %r
    }
    define i8 @f() {{
      %a = alloca [{0} x i8]
      %r = call i8 @third(ptr %a)
      ret i8 %r
    })";
  EXPECT_TRUE(effectsOf(formatv(Text, 2).str()).has(Check::Bounds));
  EXPECT_FALSE(effectsOf(formatv(Text, 3).str()).has(Check::Bounds));
}

TEST(Effects, RecursionReachesAFixedPoint) {
  Effects E = effectsOf(R"(
    define void @f(ptr %a, ptr %b, ptr %c, ptr %kept) {
      store i8 0, ptr %a
      %next = getelementptr i8, ptr %c, i64 1
      call void @g(ptr %b, ptr %next, ptr %a, ptr %kept)
      ret void
    }
    define void @g(ptr %a, ptr %b, ptr %c, ptr %kept) {
      call void @f(ptr %a, ptr %b, ptr %c, ptr %kept)
      ret void
    })");
  EXPECT_EQ(E.Writes.bits(), 0b111U);
  EXPECT_TRUE(E.Indexes.contains(2));
  EXPECT_EQ(E.Cost, Effects::MaxCost);
}

TEST(Effects, ADeepChainNeedsNoStack) {
  constexpr unsigned Depth = 20000;
  std::string Text =
      "define i32 @g0(i32 %n) { %r = udiv i32 1, %n  ret i32 %r }\n";
  for (unsigned N = 1; N <= Depth; ++N)
    Text += formatv("define i32 @{0}(i32 %n) {{ %r = call i32 @g{1}(i32 %n) "
                    "ret i32 %r }\n",
                    N == Depth ? "f" : "g" + std::to_string(N), N - 1);
  Effects E = effectsOf(Text);
  EXPECT_TRUE(E.Feeds.contains(0));
  EXPECT_EQ(E.Cost, 2 * (Depth + 1));
}
