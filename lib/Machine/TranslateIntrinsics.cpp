//===- TranslateIntrinsics.cpp - Intrinsics as plain steps ----------------===//

#include "Translator.h"
#include "refute/Census/Intrinsics.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

void Translator::withOverflow(const WithOverflowInst &Call) {
  unsigned Width = widthOf(&Call);
  Register A = get(Call.getLHS()), B = get(Call.getRHS());
  auto [Op, Test] = Call.getBinaryOp() == Instruction::Add
                        ? std::pair(Opcode::Add, Opcode::AddOverflows)
                    : Call.getBinaryOp() == Instruction::Sub
                        ? std::pair(Opcode::Sub, Opcode::SubOverflows)
                        : std::pair(Opcode::Mul, Opcode::MulOverflows);
  Register Result = apply(Op, Width, A, B);
  define(Result);
  if (Call.isSigned())
    return define(apply(Test, Width, A, B), 1);
  if (Op != Opcode::Mul)
    return define(Op == Opcode::Add ? apply(Opcode::Ult, Width, Result, A)
                                    : apply(Opcode::Ult, Width, A, B),
                  1);
  Register One = number(1), IsZero = apply(Opcode::Ult, Width, B, One);
  Register Divisor = select(Width, IsZero, One, B);
  define(apply(Opcode::Ult, Width,
               apply(Opcode::UDiv, Width, number(lowBits(-1, Width)), Divisor),
               A),
         1);
}

/// Each class is a range of bit patterns, for either sign.
Register Translator::classify(const Value *Number, FPClassTest Classes) {
  unsigned Width = widthOf(Number), Fraction = Width == 32 ? 23 : 52;
  uint64_t Sign = uint64_t(1) << (Width - 1), Normal = uint64_t(1) << Fraction,
           Infinite = Sign - Normal, Quiet = Infinite + Normal / 2;
  const std::tuple<FPClassTest, uint64_t, uint64_t> Ranges[] = {
      {fcZero, 0, 1},
      {fcSubnormal, 1, Normal},
      {fcNormal, Normal, Infinite},
      {fcInf, Infinite, Infinite + 1},
      {fcSNan, Infinite + 1, Quiet},
      {fcQNan, Quiet, Sign}};
  Register Bits = get(Number), Result = number(0);
  for (auto [Class, First, End] : Ranges)
    for (auto [Side, Start] :
         {std::pair(fcPositive, First), std::pair(fcNegative, First + Sign)}) {
      if (!(Classes & Class & (Side | fcNan)))
        continue;
      Register Distance = apply(Opcode::Sub, Width, Bits, number(Start));
      Result = apply(Opcode::Or, 1, Result,
                     apply(Opcode::Ult, Width, Distance, number(End - First)));
    }
  return Result;
}

/// Says that the registers are used up, so that `va_arg` takes all from memory.
void Translator::startList(const Value *List) {
  auto Set = [&](Register Offset, Register Field) {
    emit({.Op = Opcode::Store,
          .From = 8,
          .A = get(List),
          .B = Field,
          .C = Offset});
  };
  Register Area = fresh();
  emit({.Op = Opcode::StartList, .To = Area});
  Set(Symbols.listAreaOffset(), Area);
  if (Symbols.listAreaOffset())
    Set(0, number(uint64_t(176) << 32 | 48));
  else
    Set(24, number(0));
}

/// The result of \p Call, if it only computes with scalars.
std::optional<Register> Translator::arithmetic(const IntrinsicInst &Call) {
  if (Call.arg_empty() || Call.getType()->isVectorTy() ||
      !Call.getArgOperand(0)->getType()->isSingleValueType())
    return std::nullopt;
  unsigned Width = widthOf(&Call);
  Register A = get(Call.getArgOperand(0)), Zero = number(0);
  Register B = Call.arg_size() > 1 ? get(Call.getArgOperand(1)) : Zero;
  if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Call))
    return select(Width, compare(Extreme->getPredicate(), Width, A, B), A, B);
  if (returnsFirstArgument(Call))
    return A;
  uint64_t Sign = uint64_t(1) << (Width - 1);
  switch (Call.getIntrinsicID()) {
  case Intrinsic::is_constant:
    return number(isa<ConstantData>(Call.getArgOperand(0)));
  case Intrinsic::objectsize:
    return number(B == Zero ? lowBits(-1, Width) : 0);
  case Intrinsic::eh_typeid_for:
    return convert(Opcode::Extract, AddressSpace::NumberBits,
                   AddressSpace::OffsetBits, A);
  case Intrinsic::ptrmask:
    return apply(Opcode::And, Width, A, B);
  case Intrinsic::ctpop:
    return convert(Opcode::Popcount, Width, Width, A);
  case Intrinsic::ctlz:
    return convert(Opcode::LeadingZeros, Width, Width, A);
  case Intrinsic::cttz:
    return convert(Opcode::TrailingZeros, Width, Width, A);
  case Intrinsic::abs: {
    Register IsNegative = apply(Opcode::Slt, Width, A, Zero);
    return select(Width, IsNegative, apply(Opcode::Sub, Width, Zero, A), A);
  }
  case Intrinsic::usub_sat: {
    Register IsLess = apply(Opcode::Ult, Width, A, B);
    return select(Width, IsLess, Zero, apply(Opcode::Sub, Width, A, B));
  }
  case Intrinsic::bswap: {
    Register Result = convert(Opcode::Extract, 8, 0, A);
    for (unsigned Done = 8; Done < Width; Done += 8) {
      Register Byte = convert(Opcode::Extract, 8, Done, A);
      Result = convert(Opcode::Concat, Done + 8, 8, Result);
      Into.Steps.back().B = Byte;
    }
    return Result;
  }
  case Intrinsic::fshl:
  case Intrinsic::fshr: {
    bool IsLeft = Call.getIntrinsicID() == Intrinsic::fshl;
    Register Whole = number(Width),
             Count =
                 apply(Opcode::URem, Width, get(Call.getArgOperand(2)), Whole);
    Register Rest = apply(Opcode::Sub, Width, Whole, Count),
             High = apply(Opcode::Shl, Width, A, IsLeft ? Count : Rest);
    Register Joined =
        apply(Opcode::Or, Width, High,
              apply(Opcode::LShr, Width, B, IsLeft ? Rest : Count));
    return select(Width, apply(Opcode::Eq, Width, Count, Zero), IsLeft ? A : B,
                  Joined);
  }
  case Intrinsic::fabs:
    return apply(Opcode::And, Width, A, number(Sign - 1));
  case Intrinsic::copysign: {
    Register Magnitude = apply(Opcode::And, Width, A, number(Sign - 1));
    return apply(Opcode::Or, Width, Magnitude,
                 apply(Opcode::And, Width, B, number(Sign)));
  }
  case Intrinsic::fmuladd: {
    Register Product = apply(Opcode::FMul, Width, A, B);
    return apply(Opcode::FAdd, Width, Product, get(Call.getArgOperand(2)));
  }
  case Intrinsic::is_fpclass:
    return classify(
        Call.getArgOperand(0),
        static_cast<FPClassTest>(
            cast<ConstantInt>(Call.getArgOperand(1))->getZExtValue()));
  default:
    return std::nullopt;
  }
}

void Translator::intrinsic(const IntrinsicInst &Call) {
  if (const auto *Checked = dyn_cast<WithOverflowInst>(&Call))
    return withOverflow(*Checked);
  if (Call.hasFnAttr(InexactAttribute))
    return;
  switch (Call.getIntrinsicID()) {
  case Intrinsic::lifetime_start:
    return emit({.Op = Opcode::BeginLife, .A = get(Call.getArgOperand(0))});
  case Intrinsic::lifetime_end:
    return emit({.Op = Opcode::EndLife, .A = get(Call.getArgOperand(0))});
  case Intrinsic::vastart:
    return startList(Call.getArgOperand(0));
  case Intrinsic::stacksave:
  case Intrinsic::invariant_start:
    return define(number(0));
  case Intrinsic::vaend:
  case Intrinsic::stackrestore:
  case Intrinsic::prefetch:
    return;
  default:
    if (Call.getType()->isVoidTy() && Call.isAssumeLikeIntrinsic())
      return;
    if (std::optional<Register> Result = arithmetic(Call))
      return define(*Result);
    call(Call);
  }
}
