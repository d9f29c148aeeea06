//===- Objects.cpp - The sizes of objects ---------------------------------===//

#include "refute/Symbolic/Objects.h"
#include "refute/Basic/Limits.h"

using namespace llvm;
using namespace refute;

Strided refute::asStrided(TermArena &Arena, Term Offset) {
  constexpr unsigned SafeBits = 24;
  auto Factor = [&](Op O) -> std::optional<int64_t> {
    if (Offset->op() != O || !Offset->operand(1)->isConstant() ||
        !Offset->operand(1)->value().isSignedIntN(SafeBits))
      return std::nullopt;
    return Offset->operand(1)->value().getSExtValue();
  };
  unsigned Width = Offset->width();
  int64_t Start = Factor(Op::Add).value_or(0), Stride;
  if (Start)
    Offset = Offset->operand(0);
  Term Index;
  if (Factor(Op::Mul) > 0) {
    Stride = *Factor(Op::Mul);
    Index = Offset->operand(0);
  } else {
    unsigned Zeros = std::min(Arena.knownTrailingZeros(Offset), SafeBits / 2);
    Stride = int64_t(1) << Zeros;
    Index = Arena.binary(Op::AShr, Offset, Arena.constant(Width, Zeros));
  }
  int64_t Skipped = divideFloorSigned(Start, Stride);
  return {Arena.add(Index, Arena.constant(Width, Skipped)),
          static_cast<uint64_t>(Stride),
          static_cast<uint64_t>(Start - Skipped * Stride)};
}

/// \p T as a constant factor and the rest; 1 and \p T if it has none.
static std::pair<uint64_t, Term> factored(Term T) {
  constexpr unsigned SafeBits = 24;
  if (T->op() == Op::Mul && T->operand(1)->isConstant() &&
      T->operand(1)->value().isIntN(SafeBits))
    return {T->operand(1)->value().getZExtValue(), T->operand(0)};
  return {1, T};
}

/// Whether \p Count times \p Unit does not fit.
static Term wraps(TermArena &Arena, Term Count, const APInt &Unit) {
  APInt Most = APInt::getAllOnes(Count->width()).udiv(Unit);
  if (Arena.range(Count).getUnsignedMax().ule(Most))
    return Arena.truth(false);
  return Arena.binary(Op::Ult, Arena.constant(Most), Count);
}

Term refute::saturatingProduct(TermArena &Arena, Term A, Term B) {
  if (A->isConstant())
    std::swap(A, B);
  unsigned Width = A->width();
  Term Product = Arena.binary(Op::Mul, A, B), Overflows;
  if (B->isConstant()) {
    Overflows = B->isZero() ? Arena.truth(false) : wraps(Arena, A, B->value());
  } else if (Arena.range(A).unsignedMulMayOverflow(Arena.range(B)) ==
             ConstantRange::OverflowResult::NeverOverflows) {
    return Product;
  } else {
    Term Wide = Arena.binary(Op::Mul, Arena.resize(A, 2 * Width, false),
                             Arena.resize(B, 2 * Width, false));
    Overflows = Arena.makeNot(Arena.isZero(Arena.extract(Wide, Width, Width)));
  }
  return Arena.ite(Overflows, Arena.constant(Width, -1), Product);
}

Term refute::sizeOf(TermArena &Arena, const BufferArgument &Buffer,
                    ArrayRef<Term> Arguments) {
  unsigned Width = Arguments[Buffer.ArgNo]->width();
  auto Number = [&](uint64_t N) {
    return Arena.constant(Width, static_cast<int64_t>(N));
  };
  if (Buffer.CountArgNo < 0)
    return Number(Buffer.Least);
  Term Count =
      Arena.resize(Arguments[Buffer.CountArgNo], Width, Buffer.IsCountSigned);
  uint64_t Most =
      std::min(limit::BufferCount, uint64_t(maxIntN(Width)) / Buffer.Unit);
  Term Size = Arena.ite(
      Arena.binary(Op::Ult, Count,
                   Number(divideCeil(Buffer.Least, Buffer.Unit))),
      Number(Buffer.Least), Arena.binary(Op::Mul, Count, Number(Buffer.Unit)));
  if (Arena.range(Count).getUnsignedMax().ule(Most))
    return Size;
  return Arena.ite(Arena.binary(Op::Ult, Number(Most), Count), Number(-1),
                   Size);
}

/// `overruns`, in bytes.
static Term overrunsBytes(TermArena &Arena, Term Size, Term Offset,
                          Term Length) {
  auto IsAbove = [&](Term A, Term B) { return Arena.binary(Op::Ult, B, A); };
  if (Length->isConstant() && !Length->isZero() && !Size->isConstant()) {
    Term Last = Arena.sub(Length, Arena.constant(Length->width(), 1));
    Term StartsOutside = Arena.makeNot(IsAbove(Size, Offset));
    // If all is aligned, it is inside or outside as a whole.
    if (std::min(Arena.knownTrailingZeros(Size),
                 Arena.knownTrailingZeros(Offset)) >=
        Last->value().getActiveBits())
      return StartsOutside;
    return Arena.makeOr(StartsOutside,
                        Arena.makeNot(IsAbove(Size, Arena.add(Offset, Last))));
  }
  return Arena.makeAnd(Arena.makeNot(Arena.isZero(Length)),
                       Arena.makeOr(IsAbove(Length, Size),
                                    IsAbove(Offset, Arena.sub(Size, Length))));
}

/// The size and the offset are mostly multiples of one element. To compare
/// their counts spares the solver two products.
static Term overrunsElements(TermArena &Arena, Term Size, Term Offset,
                             Term Length) {
  auto [Unit, Count] = factored(Size);
  if (Unit == 1)
    return overrunsBytes(Arena, Size, Offset, Length);
  Term Outside = nullptr;
  if (auto [Own, Taken] = factored(Length); Own == Unit && Offset->isZero()) {
    Outside = Arena.binary(Op::Ult, Count, Taken);
  } else if (Length->isConstant() && !Length->isZero() &&
             !Offset->isConstant()) {
    Strided Element = asStrided(Arena, Offset);
    if (Element.Stride == Unit && Length->value().ule(Unit - Element.Start))
      Outside = Arena.makeNot(Arena.binary(Op::Ult, Element.Index, Count));
  }
  Term InBytes = overrunsBytes(Arena, Size, Offset, Length);
  return Outside ? Arena.ite(wraps(Arena, Count, APInt(Size->width(), Unit)),
                             InBytes, Outside)
                 : InBytes;
}

static Term overrunsEither(TermArena &Arena, Term Size, Term Offset,
                           Term Length, unsigned Choices) {
  if (Size->isTrue())
    return Arena.truth(false);
  if (Size->op() != Op::Ite || !Choices)
    return overrunsElements(Arena, Size, Offset, Length);
  auto Arm = [&](unsigned I) {
    return overrunsEither(Arena, Size->operand(I), Offset, Length, Choices - 1);
  };
  return Arena.ite(Size->operand(0), Arm(1), Arm(2));
}

Term refute::overruns(TermArena &Arena, Term Size, Term Offset, Term Length) {
  constexpr unsigned MaxChoices = 2;
  assert(Size->width() == Offset->width() && Size->width() == Length->width() &&
         "all are as wide as a pointer");
  return overrunsEither(Arena, Size, Offset, Length, MaxChoices);
}
