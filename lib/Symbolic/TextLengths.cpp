//===- TextLengths.cpp - How writes change the length of a text -----------===//

#include "refute/Symbolic/Memory.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;
using namespace refute;

/// Each write that a length looks behind counts as this much depth, as it may
/// double the work.
static constexpr unsigned DepthPerWrite = 20;

/// \p Condition, as a constant if ranges settle it.
static Term settled(TermArena &Arena, Term Condition) {
  ConstantRange Range = Arena.range(Condition);
  return Range.isSingleElement() ? Arena.constant(Range.getLower()) : Condition;
}

/// How far the first zero that \p N writes is from \p Where, which is
/// \p Distance bytes into it. Past its end, if it writes none.
Term Memory::lengthWithin(const MemoryNode &N, const Location &Where,
                          Term Distance, Ignoring Ignored, unsigned Depth) {
  constexpr unsigned MaxBytes = 8;
  unsigned Width = Distance->width();
  if (N.Kind == MemoryNode::Copy)
    return copied(N, Where, Distance, Ignored, Depth);
  if (N.Kind == MemoryNode::Fill)
    return Arena.ite(Arena.isZero(N.Value), Arena.constant(Width, 0), N.Size);
  if (N.Kind == MemoryNode::Overwrite) {
    if (!N.TextLength)
      return overwritten(N, Where);
    Term IsInText = settled(
        Arena, Arena.compare(CmpInst::ICMP_ULE, Distance, N.TextLength));
    Term Rest = Arena.sub(N.TextLength, Distance);
    return IsInText->isTrue()
               ? Rest
               : Arena.ite(IsInText, Rest, overwritten(N, Where));
  }
  unsigned Bytes = N.Value->width() / 8;
  if (Bytes > MaxBytes || (Bytes > 1 && !Distance->isConstant()))
    return variableAt(&N, Where, trait::Opaque, {Origin::Opaque});
  unsigned First = Bytes > 1 ? Distance->value().getLimitedValue(Bytes) : 0;
  Term Length = Arena.constant(Width, Bytes);
  for (unsigned Byte : reverse(seq(First, Bytes))) {
    Term Part = Arena.extract(
        N.Value, 8 * (Layout.isBigEndian() ? Bytes - 1 - Byte : Byte), 8);
    Length = Arena.ite(Arena.isZero(Part), Arena.constant(Width, Byte - First),
                       Length);
  }
  return Length;
}

/// The text ends before the write, or in it, or after it.
Memory::Hit Memory::overlapText(const MemoryNode &N, const Location &Where,
                                Ignoring Ignored, unsigned Depth) {
  if (N.Within.isBounded() &&
      Arena.range(Where.Offset).getSignedMin().sge(N.Within.End))
    return {};
  if (!N.Size)
    return {N.Guard, overwritten(N, Where)};

  Term Zero = Arena.constant(N.Size->width(), 0);
  Term Begin = Arena.sub(N.Offset, Where.Offset),
       End = Arena.add(Begin, N.Size);
  Term StartsLater = settled(Arena, Arena.binary(Op::Slt, Zero, Begin));
  Term Into = Arena.ite(StartsLater, Zero, Arena.sub(Zero, Begin));
  Term Reaches = settled(Arena, Arena.binary(Op::Ult, Into, N.Size));
  if (Reaches->isFalse())
    return {};

  ReadKey Key = keyOf(&N, Where, Ignored);
  Term Guard = Arena.makeAnd(N.Guard, Reaches);
  if (Term Length = Known.lookup(Key))
    return {Guard, Length};
  Depth += DepthPerWrite;
  auto Before = [&](Term Offset) {
    return walk(N.Before, {Where.Base, Offset, Location::Length}, Ignored,
                Depth);
  };

  Term Inner =
      lengthWithin(N, {Where.Base, Arena.add(N.Offset, Into), Location::Length},
                   Into, Ignored, Depth);
  Term Left = Arena.sub(N.Size, Into);
  Term EndsInside = Left == Arena.add(Inner, Arena.constant(Zero->width(), 1))
                        ? Arena.truth(true)
                        : settled(Arena, Arena.binary(Op::Ult, Inner, Left));
  Term Length = Arena.add(Arena.ite(StartsLater, Begin, Zero), Inner);
  if (!EndsInside->isTrue())
    Length = Arena.ite(EndsInside, Length,
                       Arena.add(End, Before(Arena.add(N.Offset, N.Size))));
  if (!StartsLater->isFalse()) {
    Term Head = Before(Where.Offset);
    Term EndsBefore = settled(Arena, Arena.binary(Op::Ult, Head, Begin));
    Length = Arena.ite(Arena.makeAnd(StartsLater, EndsBefore), Head, Length);
  }
  Work.spend(16);
  return {Guard, Known[Key] = Length};
}
