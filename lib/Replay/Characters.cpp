//===- Characters.cpp - The classes of characters -------------------------===//
//
// All is as in the locale that a program starts in. Were it left to the inputs,
// a witness could assume that the zero byte is a digit.
//
//===----------------------------------------------------------------------===//

#include "Library.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

namespace {
struct CharacterClass {
  StringLiteral Name;
  bool (*Has)(char);
};
} // namespace

/// In the order of the bits in glibc's table.
static constexpr CharacterClass Classes[] = {
    {"isupper", isUpper},
    {"islower", isLower},
    {"isalpha", isAlpha},
    {"isdigit", isDigit},
    {"isxdigit", isHexDigit},
    {"isspace", isSpace},
    {"isprint", isPrint},
    {"isgraph", [](char C) { return isPrint(C) && C != ' '; }},
    {"isblank", [](char C) { return C == ' ' || C == '\t'; }},
    {"iscntrl", [](char C) { return !isPrint(C); }},
    {"ispunct", isPunct},
    {"isalnum", isAlnum}};

/// What the function \p Name of `ctype.h` gives for \p Code, if it is one.
static std::optional<int64_t> answer(StringRef Name, int64_t Code) {
  bool IsAscii = isUInt<7>(Code);
  auto C = static_cast<char>(Code);
  if (Name == "tolower" || Name == "toupper")
    return !IsAscii ? Code : Name == "tolower" ? toLower(C) : toUpper(C);
  for (const CharacterClass &Class : Classes)
    if (Class.Name == Name)
      return IsAscii && Class.Has(C);
  return std::nullopt;
}

std::optional<Scalar> LibraryCall::classify(StringRef Name) {
  if (Arguments.size() != 1 || !Call.getType()->isIntegerTy() ||
      !argument(0).isNumber())
    return std::nullopt;
  std::optional<int64_t> Answer =
      answer(Name, argument(0).Bits.trySExtValue().value_or(-1));
  if (!Answer)
    return std::nullopt;
  return Scalar::number(Result[0].Width, *Answer);
}

/// The classes of \p Code. The table holds them in network byte order.
static uint16_t classesOf(int Code, bool IsBigEndian) {
  uint16_t Bits = 0;
  for (auto [Bit, Class] : enumerate(Classes))
    Bits |= (answer(Class.Name, Code) == 1) << Bit;
  return IsBigEndian ? Bits : byteswap(Bits);
}

std::optional<Scalar> LibraryCall::characterTable() {
  StringRef Name = Callee ? Callee->getName() : "";
  if (!Name.consume_front("__ctype_") || !Name.consume_back("_loc") ||
      !is_contained({"b", "tolower", "toupper"}, Name) ||
      !Call.getType()->isPointerTy())
    return std::nullopt;
  unsigned Width = Result[0].Width;
  ObjectId &Slot = M.CharacterTables[Name];
  if (Slot)
    return Scalar::pointer(Slot, Width);

  // Either signedness of `char` can index the table.
  constexpr int First = -128, End = 256;
  int Size = Name == "b" ? 2 : 4;
  Scalar Table =
      Scalar::pointer(M.Objects.allocate((End - First) * Size), Width)
          .advanced(int64_t(-First) * Size);
  for (int Code : seq(First, End)) {
    int64_t Entry =
        Name == "b" ? classesOf(Code, M.P.layout().isBigEndian())
                    : answer(Name, Code < -1 ? Code + 256 : Code).value_or(0);
    M.Objects.store(Table.advanced(int64_t(Code) * Size),
                    Scalar::number(Size * 8, Entry));
  }
  Slot = M.Objects.allocate(Width / 8);
  M.Objects.store(Scalar::pointer(Slot, Width), Table);
  return Scalar::pointer(Slot, Width);
}
