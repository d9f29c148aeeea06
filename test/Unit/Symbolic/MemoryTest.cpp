//===- MemoryTest.cpp - Tests of the memory of a symbolic run -------------===//

#include "refute/Symbolic/Memory.h"
#include "../ParsedProgram.h"
#include "refute/Logic/Model.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace refute;

namespace {

class SymbolicMemory : public testing::Test {
protected:
  Term number(int64_t Value) { return Arena.constant(64, Value); }
  /// An argument, and the value that it has when terms are evaluated.
  Term given(uint64_t Value, unsigned Width = 64) {
    Term Variable = Variables.create(Width, trait::Argument, {});
    Values.set(Variable, APInt(Width, Value));
    return Variable;
  }
  Term pointerArgument() {
    return Variables.create(
        64, trait::State,
        {Origin::Argument, Parsed["f"].getArg(0), /*IsPointer=*/true});
  }
  Term block(Term Size) {
    return Heap.allocate(MemoryObject::Heap, Parsed["f"].front().front(), 64,
                         Size);
  }
  Term at(Term Base, Term Offset) {
    return Arena.binary(Op::Offset, Base, Offset);
  }
  void store(Term Pointer, Term Value) {
    Now = Heap.write(Now, Pointer,
                     {.Kind = MemoryNode::Store,
                      .Size = number(Value->width() / 8),
                      .Value = Value});
  }
  void fill(Term Pointer, Term Byte, Term Size) {
    Now = Heap.write(Now, Pointer,
                     {.Kind = MemoryNode::Fill, .Size = Size, .Value = Byte});
  }
  void copy(Term To, Term From, Term Size) {
    Now = Heap.write(Now, To,
                     {.Kind = MemoryNode::Copy, .Size = Size, .Value = From});
  }
  Term load(Term Pointer, unsigned Bits) {
    return Heap.load(Now, Pointer, Bits, /*IsPointer=*/false);
  }
  AccessCheck access(Term Pointer, int64_t Bytes) {
    return Heap.checkAccess(Pointer, [&] { return number(Bytes); });
  }
  uint64_t valueOf(Term T) { return Evaluator(Values)(T).getZExtValue(); }

  ParsedProgram Parsed{"define void @f(ptr %p) { ret void }"};
  TermArena Arena;
  Symbols Variables{Arena};
  Budget Work{UINT64_MAX};
  Memory Heap{Arena, Variables, Parsed.program().layout(), Work,
              [](const Location &) { return nullptr; }};
  MemoryState Now = nullptr;
  Model Values;
};

} // namespace

TEST_F(SymbolicMemory, AnAccessIsHeldToTheSizeOfItsObject) {
  Term Block = block(given(10));
  EXPECT_FALSE(valueOf(access(at(Block, given(6)), 4).Fails));
  EXPECT_TRUE(valueOf(access(at(Block, given(7)), 4).Fails));
  EXPECT_TRUE(valueOf(access(at(Block, number(-1)), 1).Fails));
  EXPECT_EQ(access(Block, 1).Object, Heap.objectAt(Block));
}

TEST_F(SymbolicMemory, EachTargetOfAPointerHasItsOwnSize) {
  Term Small = block(number(4)), Large = block(number(8));
  for (bool IsSmall : {false, true}) {
    Term Pointer = Arena.ite(given(IsSmall, 1), Small, Large);
    EXPECT_EQ(Heap.targets(Pointer).size(), 2U);
    EXPECT_EQ(valueOf(access(at(Pointer, number(4)), 1).Fails), IsSmall);
  }
}

TEST_F(SymbolicMemory, AnArgumentHasNoSizeUntilItIsABuffer) {
  Term Pointer = pointerArgument();
  AccessCheck Before = access(at(Pointer, number(4)), 1);
  EXPECT_TRUE(Before.Fails->isFalse());
  ASSERT_EQ(Before.Unsized.size(), 1U);
  EXPECT_EQ(Before.Unsized[0].Offset, number(4));

  Heap.declareBuffer(Pointer, number(4));
  AccessCheck After = access(at(Pointer, number(4)), 1);
  EXPECT_TRUE(After.Fails->isTrue());
  EXPECT_TRUE(After.Unsized.empty());
}

TEST_F(SymbolicMemory, AReadAtASymbolicOffsetFindsTheLastStore) {
  Term Block = block(number(8));
  fill(Block, Arena.constant(8, 1), number(8));
  store(at(Block, given(5)), Arena.constant(8, 2));
  store(at(Block, number(6)), Arena.constant(8, 3));
  EXPECT_EQ(valueOf(load(at(Block, given(4)), 8)), 1U);
  EXPECT_EQ(valueOf(load(at(Block, given(5)), 8)), 2U);
  EXPECT_EQ(valueOf(load(at(Block, given(6)), 8)), 3U);
}

TEST_F(SymbolicMemory, ReadsAtEqualOffsetsMustAgree) {
  Term Pointer = pointerArgument();
  Term I = given(3), J = given(3);
  Term First = load(at(Pointer, I), 8), Second = load(at(Pointer, J), 8);
  EXPECT_EQ(load(at(Pointer, I), 8), First);
  Term Agree = Heap.agreement(First, Second);
  ASSERT_TRUE(Agree);
  Values.set(First, APInt(8, 1));
  EXPECT_FALSE(valueOf(Agree));
  Values.set(J, APInt(64, 4));
  EXPECT_TRUE(valueOf(Agree));
}

TEST_F(SymbolicMemory, UnknownCodeChangesOnlyWhatHasEscaped) {
  Term Kept = block(number(4)), Shared = block(number(8)),
       Held = block(number(4)), Seven = Arena.constant(32, 7);
  store(Kept, Seven);
  store(Held, Seven);
  store(Shared, Held);
  Heap.escape(Shared);
  Now = Heap.clobber(Now, {trait::Clobbered});
  EXPECT_EQ(load(Kept, 32), Seven);
  Term Changed = load(Held, 32);
  ASSERT_TRUE(Variables.is(Changed, Origin::Changed));
  EXPECT_EQ(Heap.usualValue(Changed), Seven);
}

TEST_F(SymbolicMemory, ATextEndsAtItsFirstZero) {
  Term Text = block(number(16)), Other = block(number(16));
  fill(Text, Arena.constant(8, 'a'), number(16));
  store(at(Text, given(9)), Arena.constant(8, 0));
  EXPECT_EQ(valueOf(load(Text, Location::Length)), 9U);
  EXPECT_EQ(valueOf(load(at(Text, given(4)), Location::Length)), 5U);
  copy(Other, Text, number(16));
  store(at(Text, number(2)), Arena.constant(8, 0));
  EXPECT_EQ(valueOf(load(Text, Location::Length)), 2U);
  EXPECT_EQ(valueOf(load(Other, Location::Length)), 9U);
}

/// A read may give up, and yield a variable. Otherwise it must be right.
TEST_F(SymbolicMemory, RandomWritesReadBackAsInAnArray) {
  constexpr unsigned Size = 12, Rounds = 1500;
  std::mt19937 Random(1);
  auto Either = [&](uint64_t N) { return Random() % 2 ? given(N) : number(N); };
  unsigned Exact = 0;
  for (unsigned Round = 0; Round != Rounds; ++Round) {
    Now = nullptr;
    Term Block = block(number(Size + 1));
    std::array<uint8_t, Size + 1> Bytes = {};
    fill(Block, Arena.constant(8, 0), number(Size + 1));
    for (unsigned Step = 0; Step != 3; ++Step) {
      unsigned Count = 1U << Random() % 3, To = Random() % (Size - Count + 1),
               From = Random() % (Size - Count + 1);
      uint8_t Byte = Random() % 3;
      Term Target = at(Block, Either(To));
      if (unsigned Kind = Random() % 3; Kind == 0) {
        fill(Target, Arena.constant(8, Byte), Either(Count));
        std::fill_n(&Bytes[To], Count, Byte);
      } else if (Kind == 1) {
        Term Source = at(Block, Either(From));
        copy(Target, Source, Either(Count));
        std::memmove(&Bytes[To], &Bytes[From], Count);
      } else {
        APInt Value = APInt(32, Random() & 0x01030103).zextOrTrunc(8 * Count);
        store(Target, Arena.constant(Value));
        for (unsigned I : seq(Count))
          Bytes[To + I] = Value.extractBitsAsZExtValue(8, 8 * I);
      }
    }
    unsigned Start = Random() % Size;
    uint64_t Length = std::find(&Bytes[Start], &Bytes[Size], 0) - &Bytes[Start];
    for (auto [Bits, Expected] :
         {std::pair<unsigned, uint64_t>(8, Bytes[Start]),
          {16, Bytes[Start] | Bytes[Start + 1] << 8},
          {Location::Length, Length}}) {
      Term Read = load(at(Block, Either(Start)), Bits);
      if (Read->traits() & ~trait::Argument)
        continue;
      ++Exact;
      ASSERT_EQ(valueOf(Read), Expected)
          << "round " << Round << ", " << Bits << " bits";
    }
  }
  EXPECT_GT(Exact, Rounds / 3);
}
