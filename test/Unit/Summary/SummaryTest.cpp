//===- SummaryTest.cpp - What summaries say of memory ---------------------===//

#include "../ParsedProgram.h"
#include "refute/Logic/Model.h"
#include "refute/Summary/FunctionSummary.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"
#include <map>

using namespace llvm;
using namespace refute;

namespace {

/// The summary of `@f`, in a module whose integer parameters are unsigned.
class Summarized : public ParsedProgram {
public:
  explicit Summarized(const Twine &Text)
      : ParsedProgram(Text.str() + R"(
          declare ptr @malloc(i64)
          declare void @abort()
          declare i64 @strlen(ptr))"),
        F((*this)["f"]), Summaries(program()) {}

  const FunctionSummary &summary() { return Summaries.of(F); }
  const MemoryNeeds &needs() { return Summaries.needsOf(F); }
  AccessPath path(unsigned ArgNo, ArrayRef<int64_t> Offsets = {},
                  bool IsLength = false) {
    return {F.getArg(ArgNo), SmallVector<int64_t, 2>(Offsets), IsLength};
  }

  const SourceFunction &function(const Function &Of) override {
    auto [Known, IsNew] = Described.try_emplace(&Of);
    if (IsNew)
      for (const Argument &A : Of.args())
        Known->second.Parameters.push_back(
            {A.getName().str(),
             A.getType()->isPointerTy() ? &Pointer : &Integer,
             {{A.getArgNo()}}});
    return Known->second;
  }

private:
  const SourceType
      Pointer = {SourceType::Pointer, "void *", 64, false, nullptr, {}, {}},
      Integer = {SourceType::Integer, "size_t", 64, false, nullptr, {}, {}};
  std::map<const Function *, SourceFunction> Described;
  const Function &F;
  SummaryCache Summaries;
};

} // namespace

/// The value of \p T if each path has the number beside it, and all else is 0.
static uint64_t valueOf(Term T, ArrayRef<Feed> Feeds,
                        ArrayRef<std::pair<AccessPath, uint64_t>> Given) {
  Model Values;
  for (const auto &[Path, Number] : Given) {
    const Feed *Input =
        find_if(Feeds, [&](const Feed &F) { return F.From == Path; });
    if (Input == Feeds.end())
      ADD_FAILURE() << "no feed has this path";
    else
      Values.set(Input->Variable, APInt(Input->Variable->width(), Number));
  }
  return Evaluator(Values)(T).getZExtValue();
}

/// `9 / c->image->rows`, and a caller, so that its hazards are kept.
static constexpr StringLiteral PerRow = R"(
  define i32 @{0}(ptr %c) {{
    %image.at = getelementptr i8, ptr %c, i64 8
    %image = load ptr, ptr %image.at
    %rows.at = getelementptr i8, ptr %image, i64 4
    %rows = load i32, ptr %rows.at
    %q = udiv i32 9, %rows
    ret i32 %q
  }
  define i32 @user(ptr %p) {{ %r = call i32 @f(ptr %p)  ret i32 %r })";

TEST(AccessPaths, AHazardFollowsAChainOfPointers) {
  Summarized S(formatv(PerRow.data(), "f"));
  ASSERT_EQ(S.summary().Hazards.size(), 1U);
  const Hazard &Danger = S.summary().Hazards.front();
  ASSERT_EQ(Danger.Conditions.size(), 1U);
  for (uint64_t Rows : {0, 1})
    EXPECT_EQ(valueOf(Danger.Conditions[0], Danger.Feeds,
                      {{S.path(0, {8, 4}), Rows}}),
              Rows == 0);
}

TEST(AccessPaths, ACallerPutsItsOwnPathInFront) {
  Summarized S(formatv(PerRow.data(), "inner") + R"(
    define i32 @f(ptr %job) {
      %c.at = getelementptr i8, ptr %job, i64 16
      %c = load ptr, ptr %c.at
      %r = call i32 @inner(ptr %c)
      ret i32 %r
    })");
  ASSERT_EQ(S.summary().Hazards.size(), 1U);
  const Hazard &Danger = S.summary().Hazards.front();
  EXPECT_EQ(Danger.Calls.size(), 1U);
  ASSERT_EQ(Danger.Feeds.size(), 1U);
  EXPECT_EQ(Danger.Feeds[0].From, S.path(0, {16, 8, 4}));
}

TEST(MemoryNeeds, AnAccessIsToldInTheArguments) {
  Summarized S(R"(
    define void @f(ptr %a, i64 %i) {
      %at = getelementptr i32, ptr %a, i64 %i
      store i32 0, ptr %at
      ret void
    }
    define void @user(ptr %a) { call void @f(ptr %a, i64 1)  ret void })");
  ASSERT_EQ(S.needs().Accesses.size(), 1U);
  const Hazard &Access = S.needs().Accesses.front();
  EXPECT_EQ(
      valueOf(Access.Pointer, Access.Feeds, {{S.path(0), 100}, {S.path(1), 3}}),
      112U);
  EXPECT_EQ(valueOf(Access.Length, Access.Feeds, {}), 4U);
  EXPECT_TRUE(S.needs().Buffers.empty());
}

TEST(MemoryNeeds, AFunctionsOwnObjectsAreNoneOfTheCallers) {
  Summarized S(R"(
    define void @f(ptr %unused, i64 %i) {
      %a = alloca [4 x i32]
      %at = getelementptr i32, ptr %a, i64 %i
      store i32 0, ptr %at
      ret void
    }
    define void @user(ptr %a) { call void @f(ptr %a, i64 1)  ret void })");
  EXPECT_TRUE(S.needs().Accesses.empty());
}

TEST(ReturnedBlocks, AWrapperReturnsABlockOfItsArgumentsSize) {
  Summarized S(R"(
    define ptr @f(i64 %n) {
      %bytes = mul i64 %n, 8
      %p = call ptr @malloc(i64 %bytes)
      ret ptr %p
    })");
  ReturnedBlock Block = S.summary().Block.value_or(ReturnedBlock());
  ASSERT_TRUE(Block.Size);
  EXPECT_TRUE(Block.MayBeNull);
  EXPECT_EQ(valueOf(Block.Size, S.summary().BlockFeeds, {{S.path(0), 5}}), 40U);
}

TEST(ReturnedBlocks, TheSizeMayBeThatOfAText) {
  Summarized S(R"(
    define ptr @f(ptr %text) {
      %n = call i64 @strlen(ptr %text)
      %bytes = add i64 %n, 1
      %p = call ptr @malloc(i64 %bytes)
      %failed = icmp eq ptr %p, null
      br i1 %failed, label %die, label %done
    die:
      call void @abort()
      unreachable
    done:
      ret ptr %p
    })");
  ReturnedBlock Block = S.summary().Block.value_or(ReturnedBlock());
  ASSERT_TRUE(Block.Size);
  EXPECT_EQ(valueOf(Block.Size, S.summary().BlockFeeds,
                    {{S.path(0, {0}, /*IsLength=*/true), 5}}),
            6U);
}

TEST(ReturnedBlocks, WhatMayBeOldOrIsNotAStartIsNoNewBlock) {
  for (const char *Result : {"select i1 %reuse, ptr %old, ptr %p",
                             "getelementptr i8, ptr %p, i64 8"}) {
    Summarized S(formatv(R"(
      define ptr @f(ptr %old, i1 %reuse) {{
        %p = call ptr @malloc(i64 16)
        %r = {0}
        ret ptr %r
      })",
                         Result));
    EXPECT_FALSE(S.summary().Block) << Result;
  }
}

/// The buffers of a loop that clears `a[i]` while \p Test holds.
static SmallVector<BufferArgument, 0> buffersOfLoop(StringRef Test) {
  return Summarized(formatv(R"(
    define void @f(ptr %a, i64 %other, i64 %n) {{
    entry:
      br label %head
    head:
      %i = phi i64 [0, %entry], [%next, %body]
      %goes.on = icmp {0}
      br i1 %goes.on, label %body, label %done
    body:
      %at = getelementptr i32, ptr %a, i64 %i
      store i32 0, ptr %at
      %next = add i64 %i, 1
      br label %head
    done:
      ret void
    })",
                            Test))
      .needs()
      .Buffers;
}

TEST(BufferPairing, TheCountIsTheArgumentThatBoundsTheIndex) {
  for (const char *Test : {"ult i64 %i, %n", "ule i64 %i, %n"}) {
    SmallVector<BufferArgument, 0> Found = buffersOfLoop(Test);
    ASSERT_EQ(Found.size(), 1U) << Test;
    EXPECT_EQ(std::tuple(Found[0].ArgNo, Found[0].CountArgNo, Found[0].Unit),
              std::tuple(0U, 2, 4U));
    EXPECT_FALSE(Found[0].IsDeclared);
  }
  EXPECT_TRUE(buffersOfLoop("ult i64 %i, 8").empty());
}

TEST(BufferPairing, AnIndexIsNoCount) {
  Summarized S(R"(
    define i8 @f(ptr %a, i64 %n) {
      %last = sub i64 %n, 1
      %at = getelementptr i8, ptr %a, i64 %last
      %r = load i8, ptr %at
      ret i8 %r
    })");
  EXPECT_TRUE(S.needs().Buffers.empty());
}
