//===- Characters.cpp - The classes of characters -------------------------===//
//
// All is as in the locale that a program starts in. Were it left to the inputs,
// a witness could assume that the zero byte is a digit.
//
//===----------------------------------------------------------------------===//

#include "ModelCall.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// In the order of the bits in glibc's table.
static constexpr bool (*Classes[])(char) = {
    isUpper,
    isLower,
    isAlpha,
    isDigit,
    isHexDigit,
    isSpace,
    isPrint,
    [](char C) { return isPrint(C) && C != ' '; },
    [](char C) { return C == ' ' || C == '\t'; },
    [](char C) { return !isPrint(C); },
    isPunct,
    isAlnum};

static bool isInClass(int64_t Code, unsigned Class) {
  return isUInt<7>(Code) && Classes[Class](static_cast<char>(Code));
}

static int64_t withCase(int64_t Code, bool IsUpper) {
  auto C = static_cast<char>(Code);
  return !isUInt<7>(Code) ? Code : IsUpper ? toUpper(C) : toLower(C);
}

Scalar ModelCall::classify(const ModelStep &S) {
  Scalar Character = evaluate(S[0]);
  if (!Character.isNumber())
    return Scalar::unknown(64);
  int64_t Code = Character.Bits.getSExtValue();
  return Scalar::number(64,
                        S.Op == Primitive::Classify
                            ? isInClass(Code, S[1].Value)
                            : withCase(Code, S[1].Value),
                        Character.From);
}

/// The classes of \p Code. The table holds them in network byte order.
static uint16_t classesOf(int Code, bool IsBigEndian) {
  uint16_t Bits = 0;
  for (unsigned Class : seq(std::size(Classes)))
    Bits |= isInClass(Code, Class) << Class;
  return IsBigEndian ? Bits : byteswap(Bits);
}

Scalar ModelCall::characterTable(unsigned Which) {
  unsigned Width = M.P.layout().getPointerSizeInBits();
  ObjectId &Slot = M.CharacterTables[Which];
  if (Slot)
    return Scalar::pointer(Slot, Width);

  // Either signedness of `char` can index the table.
  constexpr int First = -128, End = 256;
  int Size = Which ? 4 : 2;
  Scalar Table =
      Scalar::pointer(M.Objects.allocate((End - First) * Size), Width)
          .advanced(int64_t(-First) * Size);
  for (int Code : seq(First, End)) {
    int64_t Entry = Which ? withCase(Code < -1 ? Code + 256 : Code, Which == 2)
                          : classesOf(Code, M.P.layout().isBigEndian());
    M.Objects.store(Table.advanced(int64_t(Code) * Size),
                    Scalar::number(Size * 8, Entry));
  }
  Slot = M.Objects.allocate(Width / 8);
  M.Objects.store(Scalar::pointer(Slot, Width), Table);
  return Scalar::pointer(Slot, Width);
}
