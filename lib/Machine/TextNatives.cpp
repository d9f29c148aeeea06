//===- TextNatives.cpp - Comparisons and numerals as a whole --------------===//

#include "Natives.h"
#include "llvm/ADT/StringExtras.h"
#include <cerrno>
#include <cstdlib>

using namespace llvm;
using namespace refute;
using namespace refute::machine;

/// No longer text is solved for.
static constexpr uint64_t MaxSolved = 64;

/// Marks the choice that \p Condition has just made, if it was recorded.
static void markMatch(Machine &M, Word Condition) {
  if (Condition.Node && !M.Path.Choices.empty() &&
      M.Path.Choices.back().Subject == Condition.Node)
    M.Path.Choices.back().IsMatch = true;
}

namespace {

/// `memcmp`, `strcmp` and their like.
class Comparison {
public:
  Comparison(const NativeCall &C, uint64_t Limit, bool IsText, bool IgnoresCase)
      : M(C.M), Sides{C[0], C[1]}, Limit(Limit), IsText(IsText),
        IgnoresCase(IgnoresCase) {}

  Word run();

private:
  uint64_t folded(Word Byte) const {
    return IgnoresCase ? static_cast<uint8_t>(toLower(Byte.Bits)) : Byte.Bits;
  }
  bool isConstant(Word Side) const {
    const Object *O = M.Objects.find(Side.Bits);
    return O && O->IsReadOnly;
  }
  int order();
  Word equality();
  uint64_t fixedText();

  Machine &M;
  std::array<Word, 2> Sides;
  uint64_t Limit;
  bool IsText, IgnoresCase;
  bool DependsOnInput = false;
};

} // namespace

int Comparison::order() {
  for (uint64_t I = 0; I != Limit; ++I) {
    std::array<uint64_t, 2> Codes;
    for (auto [Side, Code] : zip(Sides, Codes)) {
      std::optional<Word> Byte = M.peek(Side.Bits + I);
      if (!Byte) {
        M.reach(Side, plain(I + 1), /*Writes=*/false);
        M.abandon("undefined value");
        return 0;
      }
      DependsOnInput |= Byte->Node != 0;
      Code = folded(*Byte);
    }
    if (Codes[0] != Codes[1])
      return Codes[0] < Codes[1] ? -1 : 1;
    if (IsText && !Codes[0])
      break;
  }
  return 0;
}

/// What it takes for the two to be equal. A text from the input may go on past
/// the end that it has in this run.
Word Comparison::equality() {
  Tape &Values = M.Values;
  Word All = plain(1);
  std::array<Word, 2> Bytes = {};
  for (uint64_t I = 0; I != std::min(Limit, MaxSolved); ++I) {
    std::array<std::optional<Word>, 2> Next = {M.peek(Sides[0].Bits + I),
                                               M.peek(Sides[1].Bits + I)};
    for (unsigned Side : {0, 1}) {
      bool IsCutShort = Next[!Side] && Next[!Side]->Bits && Next[Side] &&
                        !Next[Side]->Node && !Next[Side]->Bits;
      // A reader of words gives an empty one if it meets a zero at once.
      if (IsCutShort && !I && M.Disk.LastByte.Node && !M.Disk.LastByte.Bits &&
          !isConstant(Sides[Side]))
        Next[Side] = M.Disk.LastByte;
      else if (!Next[Side] || IsCutShort || (IsText && I && !Bytes[Side].Bits))
        if (std::optional<Word> After = M.Disk.variableAfter(Bytes[Side]))
          Next[Side] = After;
      if (!Next[Side])
        return plain(0);
    }
    Bytes = {*Next[0], *Next[1]};
    auto [Open, Fixed] = Bytes[0].Node ? std::pair(Bytes[0], Bytes[1])
                                       : std::pair(Bytes[1], Bytes[0]);
    // Of the two cases of a letter, the search is to ask for the one it sees.
    Word Same =
        IgnoresCase && folded(Open) == folded(Fixed) && Open.Bits != Fixed.Bits
            ? Values.binary(Opcode::Eq, Open, plain(Open.Bits), 8)
            : Values.binary(Opcode::Eq, Open, Fixed, 8);
    All = Values.both(All, Same);
    if (IsText && !Fixed.Bits && (!Fixed.Node || !Open.Bits))
      break;
  }
  return All;
}

/// Stands for the side that is a constant, so that each entry of a table of
/// names has a way of its own. Zero if neither is.
uint64_t Comparison::fixedText() {
  for (const Word &Side : reverse(Sides))
    if (isConstant(Side)) {
      const Object *O = M.Objects.find(Side.Bits);
      uint64_t Hash = 1;
      for (uint64_t
               At = O->offsetOf(Side.Bits),
               End = std::min(O->Readable, At + std::min(Limit, MaxSolved));
           At < End && (O->Bytes[At] || !IsText); ++At)
        Hash = Hash * 257 + O->Bytes[At];
      return Hash;
    }
  return 0;
}

Word Comparison::run() {
  int Order = order();
  if (!M.isRunning())
    return {};
  Word IsEqual = plain(Order == 0);
  if (DependsOnInput || (Order && M.Disk.LastByte.Node &&
                         isConstant(Sides[0]) != isConstant(Sides[1])))
    if (Word Wished = equality(); Wished.Bits == IsEqual.Bits)
      IsEqual = Wished;
  PlaceId Here = M.place();
  M.decide(IsEqual,
           wayFrom(Here, IsEqual.Bits || IsEqual.Node ? fixedText() : 0),
           wayFrom(Here, -1), M.context());
  markMatch(M, IsEqual);
  return plain(Order);
}

static Word compareBytes(const NativeCall &C) {
  C.M.reach(C[0], C[2], /*Writes=*/false);
  C.M.reach(C[1], C[2], /*Writes=*/false);
  return Comparison(C, C[2].Bits, /*IsText=*/false, /*IgnoresCase=*/false)
      .run();
}

template <bool IgnoresCase, bool HasLimit>
static Word compareTexts(const NativeCall &C) {
  return Comparison(C, HasLimit ? C[2].Bits : UINT64_MAX, /*IsText=*/true,
                    IgnoresCase)
      .run();
}

/// The length of a text is a plain number, but the search may ask for none.
static Word measureText(const NativeCall &C) {
  std::optional<StringRef> Plain = C.M.plainText(C[0]);
  size_t Length = Plain ? Plain->size() : C.M.loadText(C[0]).size();
  if (std::optional<Word> First =
          C.M.isRunning() ? C.M.peek(C[0].Bits) : std::nullopt) {
    PlaceId Here = C.M.place() | 1;
    C.M.decide(C.M.Values.binary(Opcode::Eq, *First, plain(0), 8),
               wayFrom(Here, 0), wayFrom(Here, 1), C.M.context());
  }
  return plain(Length);
}

/// See Runtime/Natives.h. If the input spells the number, the search can ask
/// for its value, and need not work out digits.
static Word parseNumber(const NativeCall &C) {
  constexpr uint64_t MaxLength = 400;
  enum { Floating = -1 };
  Machine &M = C.M;
  int Base = C.integer(2);
  std::string Text;
  SmallVector<Word, 32> Bytes;
  while (Text.size() < std::min(C[1].Bits, MaxLength)) {
    std::optional<Word> Byte = M.peek(C[0].Bits + Text.size());
    if (!Byte)
      break;
    Bytes.push_back(*Byte);
    Text += static_cast<char>(Byte->Bits);
    if (!isAlnum(Text.back()) && !StringRef("+-.").contains(Text.back()))
      break;
  }
  char *End = nullptr;
  errno = 0;
  uint64_t Value = Base == Floating
                       ? bit_cast<uint64_t>(std::strtod(Text.c_str(), &End))
                   : C[3].Bits ? std::strtoll(Text.c_str(), &End, Base)
                               : std::strtoull(Text.c_str(), &End, Base);
  // With a bad base, the end is not stored.
  uint64_t Problem = errno, Length = errno == EINVAL ? 0 : End - Text.c_str();
  if (Length == Text.size() && Length < C[1].Bits) {
    M.reach(C[0], plain(Length + 1), /*Writes=*/false);
    M.abandon("undefined value");
  }
  M.store(C[5], 8, plain(Problem << 32 | Length));
  M.charge(30);
  if (Bytes.empty())
    return {};
  Word IsDigit = M.Values.binary(
      Opcode::Ult, M.Values.binary(Opcode::Sub, Bytes[0], plain('0'), 8),
      plain(10), 8);
  PlaceId Here = wayFrom(M.place(), C[4].Bits);
  M.decide(IsDigit.Bits == (Length != 0) ? IsDigit : plain(Length != 0),
           wayFrom(Here, 0), wayFrom(Here, 1), M.context());
  markMatch(M, IsDigit);
  VariableId First = M.Values[Bytes[0].Node].Low;
  bool IsSpelled = Length && all_of(seq(Length), [&](uint64_t I) {
                     const Node &N = M.Values[Bytes[I].Node];
                     return N.Op == Opcode::Variable && N.Low == First + I;
                   });
  int64_t Whole = 0;
  if (!IsSpelled ||
      (Base == Floating &&
       StringRef(Text).take_front(Length).getAsInteger(10, Whole)))
    return plain(Value);
  if (Base != Floating)
    return M.Values.numeral(First, First + Length - 1, Base ? Base : 10, Value);
  return M.Values.apply(Opcode::SIToFP, 64, 64,
                        M.Values.numeral(First, First + Length - 1, 10, Whole));
}

ArrayRef<Native> machine::textNatives() {
  static constexpr Native Table[] = {
      {"memcmp", 3, compareBytes},
      {"bcmp", 3, compareBytes},
      {"strcmp", 2, compareTexts<false, false>},
      {"strcoll", 2, compareTexts<false, false>},
      {"strncmp", 3, compareTexts<false, true>},
      {"strcasecmp", 2, compareTexts<true, false>},
      {"strncasecmp", 3, compareTexts<true, true>},
      {"strlen", 1, measureText},
      {"__refute_parse", 6, parseNumber}};
  return Table;
}
