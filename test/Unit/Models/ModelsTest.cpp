//===- ModelsTest.cpp - Tests of formats and of the model library ---------===//

#include "../ParsedProgram.h"
#include "refute/Models/ModelLibrary.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace refute;

static constexpr StringLiteral Linux = "x86_64-linux-gnu",
                               Windows = "x86_64-pc-windows-msvc",
                               Cygwin = "x86_64-pc-windows-cygnus";

namespace {

/// A call whose first argument is a constant format. The other arguments may
/// name the pointer `%p` and the local integer `%local`.
class FormatCall {
public:
  FormatCall(StringRef Text, StringRef Arguments, StringRef Callee = "printf",
             StringRef Target = Linux)
      : Parsed(formatv(R"(
          target triple = "{0}"
          @format = constant [{1} x i8] c"{2}\00"
          declare i32 @{3}(ptr, ...)
          define i32 @f(ptr %p) {{
            %local = alloca i32
            %r = call i32 (ptr, ...) @{3}(ptr @format{4}{5})
            ret i32 %r
          })",
                       Target, Text.size() + 1, Text, Callee,
                       Arguments.empty() ? "" : ", ", Arguments)
                   .str()),
        Call(cast<CallBase>(*Parsed["f"].front().front().getNextNode())),
        Library(*Call.getModule(), Asked) {}

  std::optional<Format> printed() { return parsePrintFormat(Call, 0); }
  std::optional<Format> scanned() { return parseScanFormat(Call, 0); }
  bool storesCount(unsigned ArgNo = 0) { return mayStoreCount(Call, ArgNo); }
  const LibraryModel *model() {
    return Library.forCall(*Library.builtin(*Call.getCalledFunction()), Call);
  }

private:
  ParsedProgram Parsed;
  const CallBase &Call;
  ModelOptions Asked;
  ModelLibrary Library;
};

} // namespace

TEST(PrintFormat, SplitsTextFromConversions) {
  FormatCall Call("100%% of %-+8.3hd: %s.", "i32 1, ptr %p");
  Format F = Call.printed().value_or(Format());
  ASSERT_EQ(F.size(), 3U);
  EXPECT_EQ(F[0].Literal, "100% of ");
  EXPECT_EQ(F[0].Flags, "-+");
  EXPECT_EQ(std::tuple(F[0].Width, F[0].Precision, F[0].Bits, F[0].ArgNo),
            std::tuple(8, 3, 16U, 1));
  EXPECT_EQ(std::tuple(F[1].Literal, F[1].Conversion, F[1].ArgNo),
            std::tuple(": ", 's', 2));
  EXPECT_EQ(std::tuple(F[2].Literal, F[2].Conversion), std::tuple(".", '\0'));
}

TEST(PrintFormat, AStarTakesAnArgumentAndABarePointMeansZero) {
  FormatCall Call("%*.*f%.x", "i32 1, i32 2, double 0.5, i32 3");
  Format F = Call.printed().value_or(Format());
  ASSERT_EQ(F.size(), 3U);
  EXPECT_EQ(std::tuple(F[0].WidthArgNo, F[0].PrecisionArgNo, F[0].ArgNo),
            std::tuple(1, 2, 3));
  EXPECT_EQ(std::tuple(F[1].Precision, F[1].base(), F[1].ArgNo),
            std::tuple(0, 16U, 4));
}

TEST(PrintFormat, WhatDoesNotMatchOrIsNotModelledIsNoFormat) {
  for (auto [Text, Arguments] : {std::pair("%d", ""),
                                 {"%d", "ptr %p"},
                                 {"%s", "i32 1"},
                                 {"%lld", "i32 1"},
                                 {"%Lf", "x86_fp80 0xK00000000000000000000"},
                                 {"%ls", "ptr %p"},
                                 {"%1$d", "i32 1"},
                                 {"%'d", "i32 1"},
                                 {"%m", ""},
                                 {"ends in %", "i32 1"}})
    EXPECT_FALSE(FormatCall(Text, Arguments).printed()) << Text;
  EXPECT_TRUE(FormatCall("%d", "i32 1, i32 2").printed());
}

TEST(PrintFormat, OnlyTheConversionNStoresACount) {
  EXPECT_TRUE(FormatCall("%d%n", "i32 1, ptr %p").storesCount());
  EXPECT_TRUE(FormatCall("%2$hhn", "i32 1, ptr %p").storesCount());
  EXPECT_FALSE(FormatCall("%%n %dn", "i32 1").storesCount());
  // A format that is no constant is judged by its arguments.
  EXPECT_TRUE(FormatCall("", "ptr %p, ptr %local").storesCount(1));
  EXPECT_FALSE(FormatCall("", "ptr %p, i32 1").storesCount(1));
}

TEST(ScanFormat, GivesTheSizeOfEachTarget) {
  FormatCall Call("%hhu %*d %f %lf %7s", "ptr %p, ptr %p, ptr %p, ptr %p");
  Format F = Call.scanned().value_or(Format());
  ASSERT_EQ(F.size(), 6U);
  EXPECT_EQ(std::tuple(F[0].Bits, F[2].Bits, F[3].Bits),
            std::tuple(8U, 32U, 64U));
  EXPECT_EQ(std::tuple(F[1].ArgNo, F[2].ArgNo), std::tuple(-1, 2));
  EXPECT_EQ(std::tuple(F[4].isText(), F[4].Width), std::tuple(true, 7));
}

TEST(ScanFormat, ASetMayBeginWithABracket) {
  FormatCall Call("%[]a]]%3[^]%]", "ptr %p, ptr %p");
  Format F = Call.scanned().value_or(Format());
  ASSERT_EQ(F.size(), 3U);
  EXPECT_EQ(F[0].Set, "[]a]");
  EXPECT_EQ(F[1].Literal, "]");
  EXPECT_EQ(F[1].Set, "[^]%]");
}

TEST(ScanFormat, WhatIsNotModelledIsNoFormat) {
  for (const char *Text : {"%[a", "%0s", "%ms", "%ls", "%Lf", "%n", "%d%d"})
    EXPECT_FALSE(FormatCall(Text, "ptr %p").scanned()) << Text;
}

TEST(ScanFormat, ALongIsAsWideAsTheTargetHasIt) {
  for (auto [Target, Bits] :
       {std::pair(Linux, 64U), {Windows, 32U}, {Cygwin, 64U}}) {
    FormatCall Call("%ld", "ptr %p", "scanf", Target);
    EXPECT_EQ(Call.scanned().value_or(Format(1))[0].Bits, Bits) << Target.str();
  }
}

TEST(ModelLibrary, ACallThatMayWriteAnywhereHasNoModel) {
  EXPECT_TRUE(FormatCall("%m", "").model());
  EXPECT_FALSE(FormatCall("%n", "ptr %p").model());
  EXPECT_TRUE(FormatCall("%d", "ptr %p", "scanf").model());
  EXPECT_FALSE(FormatCall("%ms", "ptr %p", "scanf").model());
}

TEST(ModelLibrary, ACallMustFitTheSignature) {
  EXPECT_TRUE(FormatCall("", "ptr %p", "strcmp").model());
  EXPECT_FALSE(FormatCall("", "i32 1", "strcmp").model());
  EXPECT_FALSE(FormatCall("", "", "strcmp").model());
  EXPECT_FALSE(FormatCall("", "ptr %p", "strstr").model());
}

TEST(ModelLibrary, RandHasTheRangeOfTheTarget) {
  for (auto [Target, Most] : {std::pair<StringRef, int64_t>(Linux, INT32_MAX),
                              {Windows, 32767},
                              {"x86_64-w64-windows-gnu", 32767},
                              {Cygwin, INT32_MAX},
                              {"x86_64-pc-solaris", 32767}}) {
    FormatCall Call("", "", "rand", Target);
    EXPECT_EQ((*Call.model()->find(Primitive::Choose))[1].Value, Most)
        << Target.str();
  }
}
