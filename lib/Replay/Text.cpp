//===- Text.cpp - Library functions that read text ------------------------===//
//
// Where the program fixes the text, the result is computed, so that no witness
// assumes what can't be. Where inputs fill it, a parsed number is spelled out
// in them, so that the text and the number agree wherever the program reads
// both.
//
//===----------------------------------------------------------------------===//

#include "Library.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <cerrno>
#include <cstdlib>

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// Reads at most \p Limit bytes. None if one of them is unknown, or is up to
/// the inputs and not \p MayBeOpen.
std::optional<std::string> LibraryCall::readText(const Scalar &Start,
                                                 uint64_t Limit,
                                                 bool EndsAtNull,
                                                 bool MayBeOpen) {
  Leaf Character{Type::getInt8Ty(Call.getContext()), 0, 8};
  std::string Text;
  while (Text.size() < Limit) {
    Scalar Pointer = Start.advanced(Text.size());
    if (auto Open = M.Objects.openByte(Pointer); Open && !MayBeOpen) {
      std::optional<unsigned> Index = M.Around.find(*Open->From, Open->Offset);
      if (!Index || !M.Spelled.contains(*Index)) {
        M.Consulted.insert(Open->From);
        HasOpenText = true;
        return std::nullopt;
      }
      HasSpelledText = true;
    }
    std::optional<Scalar> Byte = M.Objects.load(Pointer, Character);
    if (!M.expect(Byte && M.Work.spend()) || !Byte->isNumber())
      return std::nullopt;
    TextTaint = M.Flow.join(TextTaint, Byte->From);
    if (EndsAtNull && Byte->isNull())
      break;
    Text.push_back(Byte->Bits.getZExtValue());
  }
  return Text;
}

std::optional<std::string>
LibraryCall::knownText(unsigned ArgNo, uint64_t Limit, bool EndsAtNull) {
  if (ArgNo >= Arguments.size() ||
      !Call.getArgOperand(ArgNo)->getType()->isPointerTy())
    return std::nullopt;
  return readText(argument(ArgNo), Limit, EndsAtNull, /*MayBeOpen=*/false);
}

/// Makes the inputs at \p Start hold \p Text, as far as they are free to.
void LibraryCall::spell(const Scalar &Start, StringRef Text) {
  for (auto [Position, Character] : enumerate(Text)) {
    std::optional<OpenByte> Byte = M.Objects.openByte(Start.advanced(Position));
    if (!Byte)
      return;
    APInt Wanted(8, static_cast<uint8_t>(Character));
    std::optional<unsigned> Index = M.Around.find(*Byte->From, Byte->Offset);
    if (!Index)
      Index = M.Around.add(*Byte->From, Byte->Offset, Wanted);
    APInt &Held = M.Around[*Index].Value;
    if (Held.getBitWidth() != 8 || !M.Spelled.insert(*Index).second)
      return;
    M.IsStale |= (Held != Wanted && M.Objects.wasRead(*Index)) ||
                 M.Consulted.contains(Byte->From);
    Held = Wanted;
  }
}

static std::string spelling(const APInt &Number, Type *T, unsigned Base) {
  SmallString<32> Text;
  if (T->isFloatingPointTy())
    APFloat(T->getFltSemantics(), Number).toString(Text);
  else
    Number.toString(Text, Base, /*Signed=*/true);
  Text.push_back('\0');
  return std::string(Text);
}

/// The number at the start of \p Text, unless it is out of range, and its
/// length.
static std::pair<std::optional<APInt>, size_t>
parseNumber(const std::string &Text, const Leaf &Result, unsigned Base) {
  char *End = nullptr;
  errno = 0;
  std::optional<APInt> Number;
  if (Result.Type->isDoubleTy())
    Number = APInt::doubleToBits(std::strtod(Text.c_str(), &End));
  else if (Result.Type->isFloatTy())
    Number = APInt::floatToBits(std::strtof(Text.c_str(), &End));
  else if (int64_t Integer = std::strtoll(Text.c_str(), &End, Base);
           Result.Type->isIntegerTy() && isIntN(Result.Width, Integer))
    Number = Scalar::number(Result.Width, Integer).Bits;
  return {errno ? std::nullopt : Number, End - Text.c_str()};
}

Datum LibraryCall::parse() {
  bool HasBase =
      Arguments.size() > 2 && Call.getArgOperand(2)->getType()->isIntegerTy();
  uint64_t Base = HasBase ? amount(2) : 10;
  if (!M.expect(Result.size() == 1 &&
                is_contained<uint64_t>({0, 2, 8, 10, 16, 36}, Base)))
    return {};

  const Scalar &Start = argument(Model->Text);
  std::optional<Scalar> Chosen;
  if (M.Objects.openByte(Start)) {
    M.Around.markOutside(result());
    Chosen = chosenResult()[0];
    spell(Start, spelling(Chosen->Bits, Result[0].Type, Base ? Base : 10));
    M.expect(!M.IsStale);
  }

  Scalar Parsed = Scalar::unknown(Result[0].Width);
  Scalar End = Scalar::unknown(Start.width());
  if (auto Text = readText(Start, UINT64_MAX, true, /*MayBeOpen=*/true)) {
    auto [Number, Length] = parseNumber(*Text, Result[0], Base);
    End = Start.advanced(Length);
    if (Number)
      Parsed = Scalar::number(*Number, Chosen ? Chosen->From : TextTaint);
  }
  if (Model->Buffer >= 0 && !argument(Model->Buffer).isNull())
    M.expect(M.Objects.store(argument(Model->Buffer), End));
  return Parsed.isNumber() ? computedResult(Parsed) : Datum{Parsed};
}

std::optional<Scalar> LibraryCall::measureText(StringRef Name) {
  std::optional<std::string> Text =
      knownText(0, Name == "strnlen" ? amount(Model->Count) : UINT64_MAX);
  if (!Text)
    return std::nullopt;
  size_t Length = Text->size();
  if (Name.ends_with("spn")) {
    std::optional<std::string> Set = knownText(1);
    if (!Set)
      return std::nullopt;
    Length = std::min(Length, Name == "strspn" ? Text->find_first_not_of(*Set)
                                               : Text->find_first_of(*Set));
  }
  return Scalar::number(Result[0].Width, Length);
}

std::optional<Scalar> LibraryCall::compareTexts(StringRef Name) {
  uint64_t Limit = Arguments.size() > 2 ? amount(2) : UINT64_MAX;
  bool EndsAtNull = Name.starts_with("str");
  std::optional<std::string> A = knownText(0, Limit, EndsAtNull);
  std::optional<std::string> B = knownText(1, Limit, EndsAtNull);
  // Texts that are to be equal are made so, for the run's next start.
  std::optional<unsigned> Given = M.Around.find(result(), 0);
  if (HasOpenText && (A || B) && Given && M.Around[*Given].Value.isZero()) {
    std::string Known = A ? *A : *B;
    if (Known.size() < Limit)
      Known.push_back('\0');
    spell(argument(A ? 1 : 0), Known);
    M.expect(!M.IsStale);
  }
  if (!A || !B)
    return std::nullopt;
  return Scalar::number(Result[0].Width,
                        Name.contains("case")
                            ? StringRef(*A).compare_insensitive(*B)
                            : StringRef(*A).compare(*B));
}

std::optional<Scalar> LibraryCall::searchText(StringRef Name) {
  bool IsString = Name != "memchr";
  if (Arguments.size() != (IsString ? 2 : 3) || !Call.getType()->isPointerTy())
    return std::nullopt;
  std::optional<std::string> Text =
      knownText(0, IsString ? UINT64_MAX : amount(2), IsString);
  std::optional<std::string> Sought =
      Name.ends_with("chr") ? std::string(1, static_cast<char>(amount(1)))
                            : knownText(1);
  if (!Text || !Sought)
    return std::nullopt;
  if (IsString)
    Text->push_back('\0');
  size_t Found = Name == "strrchr"   ? Text->rfind(*Sought)
                 : Name == "strpbrk" ? Text->find_first_of(*Sought)
                                     : Text->find(*Sought);
  if (Found == std::string::npos)
    return Scalar::number(Result[0].Width, 0);
  return argument(0).advanced(Found);
}

/// Does what `strcpy` or `strcat` does, if it is that and the text is fixed.
bool LibraryCall::copyText() {
  StringRef Name = Callee->getName();
  bool Appends = Name.contains("strcat");
  if (!Appends && !Name.contains("strcpy"))
    return false;
  std::optional<std::string> Before = Appends ? knownText(0) : "";
  std::optional<std::string> Text = knownText(1);
  return Before && Text &&
         M.expect(M.Objects.copy(argument(0).advanced(Before->size()),
                                 argument(1), Text->size() + 1));
}

/// The result of a pure function of `string.h` or `ctype.h`, if it is settled.
std::optional<Scalar> LibraryCall::computeOnText() {
  using Evaluator = std::optional<Scalar> (LibraryCall::*)(StringRef);
  StringRef Name = Callee->getName();
  Evaluator Evaluate =
      StringSwitch<Evaluator>(Name)
          .Cases({"strlen", "strnlen", "strspn", "strcspn"},
                 &LibraryCall::measureText)
          .Cases({"strcmp", "strncmp", "strcasecmp", "strncasecmp", "memcmp",
                  "bcmp"},
                 &LibraryCall::compareTexts)
          .Cases({"strchr", "strrchr", "memchr", "strstr", "strpbrk"},
                 &LibraryCall::searchText)
          .Default(&LibraryCall::classify);
  std::optional<Scalar> Computed = (this->*Evaluate)(Name);
  if (!Computed)
    return std::nullopt;
  // Spelled bytes follow from results, so it is the result that is assumed.
  if (HasSpelledText && Call.getType()->isIntegerTy())
    TextTaint = M.Objects.take(result(), Result[0]).From;
  Computed->From = TextTaint;
  for (const Datum &Argument : Arguments)
    for (const Scalar &Part : Argument)
      Computed->From = M.Flow.join(Computed->From, Part.From);
  return Computed;
}
