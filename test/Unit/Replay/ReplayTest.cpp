//===- ReplayTest.cpp - Tests of concrete execution -----------------------===//

#include "refute/Replay/Replay.h"
#include "../ParsedProgram.h"
#include "refute/Census/Poison.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace refute;

namespace {

/// Runs a function `(i32 %n, i32 %m, ptr %p)`. It shows the value that it
/// computes as `%v` by using it as an index that is always out of range.
class Replay : public testing::Test {
protected:
  void define(StringRef Body, StringRef Globals = "", StringRef Name = "f") {
    Code.emplace((Globals + "\ndefine void @" + Name +
                  "(i32 %n, i32 %m, ptr %p) personality ptr null {\n" + Body +
                  R"(
      %wide = sext i32 %v to i64
      %index = add i64 %wide, 10000000000
      %shown = getelementptr [2 x i8], ptr null, i64 0, i64 %index
      ret void })")
                     .str());
    if (!IsOptimized)
      markUnoptimized(Code->module());
    Entry = &(*Code)[Name];
    Inputs.clear();
  }

  Input &give(Input::KindType Kind, int64_t Value, unsigned Width = 32) {
    Input &Added = Inputs.emplace_back();
    Added.Kind = Kind;
    Added.Value = APInt(Width, Value, /*isSigned=*/true);
    for (const Instruction &I : instructions(*Entry))
      if (I.getName() == "call")
        Added.Call = cast<CallBase>(&I);
    return Added;
  }

  std::string run() {
    Budget Work(10000);
    Last = replay(Code->program(), *Entry, Inputs, nullptr, Work);
    if (Last.End != refute::ReplayResult::Failed)
      return Last.End == refute::ReplayResult::Finished ? "finished"
                                                        : "abandoned";
    if (Last.Failure->At->getName() != "shown" ||
        Last.Failure->Shape != Obligation::Subscript)
      return info(Last.Failure->Kind).Name.str();
    return itostr(Last.Operand.getSExtValue() - 10000000000);
  }

  std::string run(StringRef Body, StringRef Globals = "") {
    define(Body, Globals);
    return run();
  }

  /// Runs the same function again, with \p Unwanted switched off.
  std::string runWithout(Check Unwanted) {
    Code->options().Checks.set(Unwanted, false);
    return run();
  }

  bool IsOptimized = false;
  std::optional<ParsedProgram> Code;
  const Function *Entry = nullptr;
  std::vector<Input> Inputs;
  refute::ReplayResult Last;
};

} // namespace

TEST_F(Replay, StopsAtTheFirstFailure) {
  EXPECT_EQ(run("%v = sdiv i32 7, %n"), "div-zero");
  give(Input::Argument, -2);
  EXPECT_EQ(run(), "-3");
  EXPECT_EQ(run("%v = shl i32 1, 32"), "shift");
}

TEST_F(Replay, AbandonsAtUndefinedBehaviour) {
  EXPECT_EQ(run("%v = add nsw i32 2147483647, 1"), "abandoned");
  EXPECT_EQ(run("%v = add i32 2147483647, 1"), "-2147483648");
  EXPECT_EQ(run("%v = fptosi double 1.0e20 to i32"), "abandoned");
  EXPECT_EQ(run(R"(%v = call i32 asm "", "=r"())"), "abandoned");
  EXPECT_EQ(run("br label %l\n l: br label %l\n %v = add i32 0, 0"),
            "abandoned");
}

TEST_F(Replay, AbandonsAtAMisuseWhoseCheckIsOff) {
  EXPECT_EQ(run("%v = load i32, ptr null"), "null");
  EXPECT_EQ(runWithout(Check::Null), "abandoned");
  EXPECT_EQ(run("%a = alloca i32\n %v = load i32, ptr %a"), "uninit");
  EXPECT_EQ(runWithout(Check::Uninit), "abandoned");
  EXPECT_EQ(run("%a = call ptr @dangling()\n %v = load i32, ptr %a",
                R"(define ptr @dangling() { %a = alloca i32
                                            store i32 1, ptr %a
                                            ret ptr %a })"),
            "lifetime");
  EXPECT_EQ(runWithout(Check::Lifetime), "abandoned");
}

TEST_F(Replay, UnusedPoisonIsNoFailureInOptimizedCode) {
  IsOptimized = true;
  std::string Shift = "%v = shl i32 1, 32\n";
  EXPECT_EQ(run(Shift), "finished");
  EXPECT_EQ(run(Shift + "store i32 %v, ptr %p"), "shift");
}

TEST_F(Replay, TellsWhatSteersFromWhatCauses) {
  define(R"(%c = icmp eq i32 %m, 0
            br i1 %c, label %yes, label %no
            no: ret void
            yes: %v = udiv i32 1, %n)");
  EXPECT_EQ(run(), "div-zero");
  EXPECT_TRUE(Last.Inputs[0].Causes && !Last.Inputs[0].Steers);
  EXPECT_TRUE(Last.Inputs[1].Steers && !Last.Inputs[1].Causes);
  EXPECT_FALSE(Last.Inputs[2].Steers || Last.Inputs[2].Causes);
  give(Input::Argument, 1).ArgNo = 1;
  EXPECT_EQ(run(), "finished");
}

TEST_F(Replay, TellsTheFieldsOfAWordApart) {
  EXPECT_EQ(run(R"(%w = load i32, ptr %p
                   %s = lshr i32 %w, 4
                   %v = and i32 %s, 7)"),
            "0");
  EXPECT_EQ(Last.Inputs.back().Parent, 2);
  EXPECT_EQ(Last.Inputs.back().CausingBits, 0x70);
}

TEST_F(Replay, BitFieldsOfAnUninitialisedWordAreDefined) {
  EXPECT_EQ(run(R"(%a = alloca i32
                   %w = load i32, ptr %a
                   %k = and i32 %w, -8
                   %o = or i32 %k, 5
                   %v = and i32 %o, 7)"),
            "5");
}

TEST_F(Replay, FollowsTheTargetsByteOrder) {
  StringRef Body = R"(%a = alloca i32
                      call void @llvm.memcpy(ptr %a, ptr @g, i32 4, i1 0)
                      store i8 0, ptr %a
                      %v = load i32, ptr %a)";
  std::string Table = "@g = constant {i16, [2 x i8]} {i16 257, [2 x i8] [i8 "
                      "0, i8 2]}";
  EXPECT_EQ(run(Body, Table), "33554688");
  EXPECT_EQ(run(Body, "target datalayout = \"E-p:32:32\"\n" + Table), "65538");
}

TEST_F(Replay, NothingDependsOnAnAddress) {
  std::string Two = R"(%a = alloca [4 x i8]
                       %e = getelementptr i8, ptr %a, i64 3
                       %x = ptrtoint ptr %a to i64
                       %y = ptrtoint ptr %e to i64
                       %z = ptrtoint ptr %p to i64
                      )";
  EXPECT_EQ(run(Two + "%d = sub i64 %y, %x\n %v = trunc i64 %d to i32"), "3");
  EXPECT_EQ(run(Two + "%d = sub i64 %y, %z\n %v = trunc i64 %d to i32"),
            "abandoned");
}

TEST_F(Replay, OnlyMainSeesInitialisersAndRunsConstructors) {
  std::string Globals = R"(
    @g = global i32 4
    @next = global i32 0
    @llvm.global_ctors = appending global [1 x {i32, ptr, ptr}]
      [{i32, ptr, ptr} {i32 1, ptr @init, ptr null}]
    define internal void @init() { %g = load i32, ptr @g
                                   store i32 %g, ptr @next
                                   atomicrmw add ptr @next, i32 1 seq_cst
                                   ret void })";
  EXPECT_EQ(run("%v = load i32, ptr @g", Globals), "0");
  EXPECT_EQ(run("%v = load i32, ptr @next", Globals), "0");
  define("%v = load i32, ptr @next", Globals, "main");
  EXPECT_EQ(run(), "5");
  EXPECT_TRUE(Last.Inputs[0].IsOutside);
}

TEST_F(Replay, WhatAnotherFileCanSetBeforeMainIsAnInput) {
  auto SetterIs = [](std::string Linkage) {
    return "@g = internal global i32 4\n define " + Linkage +
           " void @set() { store i32 1, ptr @g\n ret void }";
  };
  define("%v = load i32, ptr @g", SetterIs("internal"), "main");
  EXPECT_EQ(run(), "4");
  define("%v = load i32, ptr @g", SetterIs("external"), "main");
  EXPECT_EQ(run(), "0");
  EXPECT_EQ(Last.Inputs.back().Global, Code->module().getNamedGlobal("g"));
}

TEST_F(Replay, FindsAccessesOutsideACallersVariable) {
  EXPECT_EQ(
      run("%a = alloca i16\n %v = call i32 @get(ptr %a)",
          "define i32 @get(ptr %p) { %v = load i32, ptr %p\n ret i32 %v }"),
      "bounds");
  EXPECT_EQ(Last.Calls.size(), 1U);
  EXPECT_EQ(Last.Outside.Size, 2U);
}

TEST_F(Replay, ComputesVectorsAggregatesAndIntrinsics) {
  EXPECT_EQ(run(R"(%a = mul <2 x i16> <i16 1, i16 2>, splat (i16 3)
                   %s = shufflevector <2 x i16> %a, <2 x i16> poison,
                                      <2 x i32> <i32 1, i32 0>
                   %v = bitcast <2 x i16> %s to i32)"),
            "196614");
  EXPECT_EQ(run(R"(%r = call {i32, i1} @llvm.uadd.with.overflow(i32 -1, i32 2)
                   %o = extractvalue {i32, i1} %r, 1
                   %v = select i1 %o, i32 8, i32 9)"),
            "8");
  EXPECT_EQ(run(R"(%r = call double @llvm.fmuladd(double 2.0, double 3.0,
                                                  double 1.5)
                   %v = fptosi double %r to i32)"),
            "7");
}

TEST_F(Replay, CatchesWhatIsThrown) {
  std::string Globals = R"(
    @_ZTI4Base = constant {ptr, ptr} zeroinitializer
    @_ZTI4Leaf = constant {ptr, ptr, ptr} {ptr null, ptr null, ptr @_ZTI4Base}
    @_ZTIi = external constant ptr
    declare ptr @__cxa_allocate_exception(i64)
    declare ptr @__cxa_begin_catch(ptr)
    declare void @__cxa_throw(ptr, ptr, ptr)
    define void @raise() {
      %e = call ptr @__cxa_allocate_exception(i64 4)
      store i32 6, ptr %e
      call void @__cxa_throw(ptr %e, ptr @_ZTI4Leaf, ptr null)
      unreachable })";
  auto Catching = [](std::string Type) {
    return R"(invoke void @raise() to label %none unwind label %pad
              none: ret void
              pad: %l = landingpad {ptr, i32} catch ptr )" +
           Type + R"(
              %e = extractvalue {ptr, i32} %l, 0
              %o = call ptr @__cxa_begin_catch(ptr %e)
              %v = load i32, ptr %o)";
  };
  EXPECT_EQ(run(Catching("@_ZTI4Base"), Globals), "6");
  EXPECT_EQ(run(Catching("@_ZTIi"), Globals), "finished");
}

TEST_F(Replay, ReadsNoMoreThanASourceReturns) {
  define(R"(%a = alloca i32
            %call = call i64 @read(i32 0, ptr %a, i64 4)
            %v = load i32, ptr %a)",
         "declare i64 @read(i32, ptr, i64)");
  give(Input::Output, 77).ArgNo = 1;
  EXPECT_EQ(run(), "77");
  EXPECT_TRUE(Last.Inputs[0].IsOutside);
  give(Input::Result, 3, 64);
  EXPECT_EQ(run(), "uninit");
  EXPECT_EQ(runWithout(Check::Uninit), "abandoned");
}

TEST_F(Replay, CorrectsResultsThatTheModelRulesOut) {
  define("%call = call i32 @getchar()\n %v = add i32 %call, 0",
         "declare i32 @getchar()");
  give(Input::Result, 255);
  EXPECT_EQ(run(), "255");
  for (auto [Given, Possible] : {std::pair(256, 255), {-2, -1}}) {
    Inputs[0].Value = APInt(32, Given, /*isSigned=*/true);
    EXPECT_EQ(run(), itostr(Possible));
    EXPECT_EQ(Last.Inputs[0].Value.getSExtValue(), Possible);
  }
}

TEST_F(Replay, ComputesFunctionsOfFixedText) {
  define("%call = call i32 @strlen(ptr @s)\n %v = call i32 @atoi(ptr @s)",
         R"(@s = constant [4 x i8] c"-12\00"
            declare i32 @strlen(ptr)
            declare i32 @atoi(ptr))");
  give(Input::Result, 0);
  EXPECT_EQ(run(), "-12");
  EXPECT_EQ(Last.Inputs[0].Value, 3);
}

TEST_F(Replay, ParsedNumberAgreesWithItsText) {
  define(R"(%first = load i8, ptr %p
            %call = call i32 @atoi(ptr %p)
            %c = zext i8 %first to i32
            %v = add i32 %call, %c)",
         "declare i32 @atoi(ptr)");
  give(Input::Result, 200);
  EXPECT_EQ(run(), std::to_string(200 + '2'));
}

TEST_F(Replay, UnknownCalleeOnlyInitialises) {
  StringRef Globals = "declare void @touch(ptr)";
  EXPECT_EQ(run(R"(%a = alloca [2 x i16]
                   store i16 9, ptr %a
                   call void @touch(ptr %a)
                   %v = load i32, ptr %a)",
                Globals),
            "9");
}

TEST_F(Replay, FreedMemoryIsGone) {
  std::string Globals =
      "declare ptr @calloc(i64, i64)\n declare void @free(ptr)";
  std::string Heap = "%h = call ptr @calloc(i64 2, i64 2)\n";
  EXPECT_EQ(run(Heap + "%v = load i32, ptr %h", Globals), "0");
  EXPECT_EQ(
      run(Heap + "call void @free(ptr %h)\n %v = load i32, ptr %h", Globals),
      "lifetime");
  EXPECT_EQ(runWithout(Check::Lifetime), "abandoned");
}
