//===- Text.cpp - Library functions that read text ------------------------===//
//
// Each result is computed from the bytes, so that no witness assumes what can't
// be. Where inputs fill a text and ask for a result, the text is first made to
// spell that result.
//
//===----------------------------------------------------------------------===//

#include "Containers.h"
#include "ModelCall.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/SaveAndRestore.h"
#include <cerrno>
#include <cstdlib>

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// None if the byte is unknown. The run ends if it can't be read.
std::optional<char> ModelCall::readByte(const Scalar &Pointer) {
  HasOpenText |= M.Objects.openByte(Pointer).has_value();
  std::optional<Scalar> Byte =
      M.Objects.load(Pointer, {Type::getInt8Ty(Call.getContext()), 0, 8});
  if (!M.expect(Byte && M.Work.spend(Pointer.Bits.countr_zero() > 1)) ||
      !Byte->isNumber())
    return std::nullopt;
  TextTaint = M.Flow.join(TextTaint, Byte->From);
  return static_cast<char>(Byte->Bits.getZExtValue());
}

/// Reads up to a zero, or \p Limit bytes.
std::optional<std::string> ModelCall::readText(const Scalar &Start,
                                               uint64_t Limit) {
  std::string Text;
  while (Text.size() < Limit) {
    std::optional<char> Byte = readByte(Start.advanced(Text.size()));
    if (!Byte)
      return std::nullopt;
    if (!*Byte)
      break;
    Text.push_back(*Byte);
  }
  return Text;
}

/// The bytes at \p Start, with a text's zero, unless they are up to the inputs.
std::optional<std::string> ModelCall::fixedText(const Scalar &Start,
                                                uint64_t Limit, bool IsText) {
  std::string Text;
  while (Text.size() < Limit && !(IsText && Text.ends_with('\0'))) {
    Scalar Pointer = Start.advanced(Text.size());
    std::optional<char> Byte =
        M.Objects.openByte(Pointer) || !M.Objects.room(Pointer)
            ? std::nullopt
            : readByte(Pointer);
    if (!Byte)
      return std::nullopt;
    Text.push_back(*Byte);
  }
  return Text;
}

/// Makes the inputs at \p Start hold \p Text, as far as they are free to. The
/// first \p Filler characters only go where no input says anything.
void ModelCall::spell(const Scalar &Start, StringRef Text, size_t Filler) {
  fitString(M, Start, Text.rtrim('\0').size());
  for (auto [Position, Character] : enumerate(Text)) {
    std::optional<OpenByte> Byte = M.Objects.openByte(Start.advanced(Position));
    if (!Byte || !M.Work.spend())
      break;
    std::optional<unsigned> Index = M.Around.find(*Byte->From, Byte->Offset);
    bool IsInText = M.Around.findText(*Byte->From, Byte->Offset).has_value();
    if (Position < Filler &&
        (Index ? !M.Around[*Index].Value.isZero() : IsInText))
      continue;
    APInt Wanted(8, static_cast<uint8_t>(Character));
    if (!Index) {
      M.IsStale |= IsInText && Byte->From->WasFillerRead;
      Index = M.Around.add(*Byte->From, Byte->Offset, Wanted);
    }
    APInt &Held = M.Around[*Index].Value;
    if (Held.getBitWidth() != 8 || !M.Spelled.insert(*Index).second)
      continue;
    M.IsStale |= Held != Wanted && M.Objects.wasRead(*Index);
    Held = Wanted;
  }
  M.expect(!M.IsStale);
}

/// The result that an input asks for, if one does.
std::optional<int64_t> ModelCall::wish() {
  std::optional<unsigned> Given = M.Around.find(result(), 0);
  return Given ? M.Around[*Given].Value.trySExtValue() : std::nullopt;
}

/// \p Answer as the value of a primitive. Spelled bytes follow from the result
/// that was asked for, so it is that which is assumed.
Scalar ModelCall::found(std::optional<int64_t> Answer) {
  if (!Answer)
    return Scalar::unknown(64);
  Taint From = TextTaint;
  if (std::optional<unsigned> Given = M.Around.find(result(), 0);
      Given && HasOpenText) {
    APInt &Asked = M.Around[*Given].Value;
    Asked = APInt(64, *Answer, true).trunc(Asked.getBitWidth());
    From = M.Objects.valueOf(*Given).From;
  }
  for (const Datum &Argument : Arguments)
    for (const Scalar &Part : Argument)
      From = M.Flow.join(From, Part.From);
  return Scalar::number(64, *Answer, From);
}

/// A text that does not end in its object is taken to end just after it.
Scalar ModelCall::length(const Scalar &Start) {
  SaveAndRestore Own(TextTaint, Start.From);
  std::optional<std::string> Text = M.expect(Start.Base)
                                        ? readText(Start, M.Objects.room(Start))
                                        : std::nullopt;
  return Text ? Scalar::number(64, Text->size(), TextTaint)
              : Scalar::unknown(64);
}

Scalar ModelCall::compare(const ModelStep &S) {
  Scalar A = evaluate(S[0]), B = evaluate(S[1]);
  uint64_t Limit = number(S[2]);
  bool IsText = S[3].Value;
  if (std::optional<int64_t> Wished = wish(); Wished && Limit) {
    std::optional<std::string> Other = fixedText(A, Limit, IsText);
    const Scalar &Open = Other ? B : A;
    if (!Other)
      Other = fixedText(B, Limit, IsText);
    if (Other && *Wished == 0)
      spell(Open, *Other);
    else if (*Wished && (!Other || !Other->front()))
      spell(Open, "b", /*Filler=*/1);
  }

  for (uint64_t I = 0; I != Limit; ++I) {
    std::optional<char> Left = readByte(A.advanced(I)),
                        Right = readByte(B.advanced(I));
    if (!Left || !Right)
      return found(std::nullopt);
    auto Code = [&](char C) {
      return static_cast<uint8_t>(S[4].Value ? toLower(C) : C);
    };
    if (Code(*Left) != Code(*Right))
      return found(Code(*Left) < Code(*Right) ? -1 : 1);
    if (IsText && !*Left)
      break;
  }
  return found(0);
}

/// No text is spelled that is longer than this.
static constexpr int64_t MaxSpelled = 4096;

static bool isPosition(std::optional<int64_t> Wished) {
  return Wished >= 0 && Wished < MaxSpelled;
}

Scalar ModelCall::find(const ModelStep &S) {
  Scalar Start = evaluate(S[0]);
  auto Sought = static_cast<char>(number(S[1]));
  // The result of another primitive is no position.
  bool GivesResult = Call.getType()->isPointerTy();
  if (std::optional<int64_t> Wished = wish();
      GivesResult && Wished && isPosition(Wished))
    spell(Start, std::string(*Wished, Sought == 'a' ? 'b' : 'a') + Sought,
          *Wished);
  if (!evaluate(S[2]).isNumber())
    return Scalar::unknown(64);

  int64_t Position = -1;
  for (uint64_t I = 0, Limit = number(S[2]);
       I != Limit && (Position < 0 || S.Op == Primitive::FindLast); ++I) {
    std::optional<char> Byte = readByte(Start.advanced(I));
    if (!Byte)
      return Scalar::unknown(64);
    if (*Byte == Sought)
      Position = static_cast<int64_t>(I);
  }
  return GivesResult ? found(Position) : Scalar::number(64, Position);
}

Scalar ModelCall::findText(const ModelStep &S) {
  Scalar Start = evaluate(S[0]);
  std::optional<std::string> Part = readText(evaluate(S[1]));
  if (std::optional<int64_t> Wished = wish();
      Part && Wished && isPosition(Wished))
    spell(Start, std::string(*Wished, 'a') + *Part, *Wished);
  std::optional<std::string> Text = readText(Start);
  return found(Text && Part
                   ? std::optional(static_cast<int64_t>(Text->find(*Part)))
                   : std::nullopt);
}

Scalar ModelCall::span(const ModelStep &S) {
  Scalar Start = evaluate(S[0]);
  std::optional<std::string> Set = readText(evaluate(S[1]));
  bool IsInSet = S[2].Value;
  if (std::optional<int64_t> Wished = wish();
      Set && !Set->empty() && Wished && isPosition(Wished)) {
    if (IsInSet)
      spell(Start, std::string(*Wished, Set->front()));
    else
      spell(Start, std::string(*Wished, 'a') + Set->front(), *Wished);
  }
  std::optional<std::string> Text = readText(Start);
  if (!Text || !Set)
    return found(std::nullopt);
  return found(std::min(Text->size(), IsInSet ? Text->find_first_not_of(*Set)
                                              : Text->find_first_of(*Set)));
}

std::string concrete::spelling(const APInt &Number, Type *T, unsigned Base,
                               bool IsSigned) {
  SmallString<32> Text;
  if (T->isFloatingPointTy())
    APFloat(T->getFltSemantics(), Number).toString(Text);
  else
    Number.toString(Text, Base, IsSigned);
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

Scalar ModelCall::parse(const ModelStep &S) {
  uint64_t Base = number(S[1]);
  if (!M.expect(Result.size() == 1 &&
                is_contained<uint64_t>({0, 2, 8, 10, 16, 36}, Base)))
    return Scalar::unknown(64);
  Scalar Start = evaluate(S[0]);
  std::optional<Scalar> Chosen;
  fitString(M, Start, 1);
  if (M.IsStale)
    M.stop(ReplayResult::Abandoned);
  else if (M.Objects.openByte(Start)) {
    Chosen = chosenResult()[0];
    // The real function reads what is spelled.
    Made.IsChosen = false;
    spell(Start,
          spelling(Chosen->Bits, Result[0].Type, Base ? Base : 10) + '\0');
  }

  Scalar Parsed = Scalar::unknown(Result[0].Width);
  Scalar End = Scalar::unknown(Start.width());
  if (std::optional<std::string> Text =
          M.IsRunning ? readText(Start) : std::nullopt) {
    auto [Number, Length] = parseNumber(*Text, Result[0], Base);
    End = Start.advanced(Length);
    if (Number)
      Parsed = Scalar::number(*Number, Chosen ? Chosen->From : TextTaint);
  }
  if (Scalar To = evaluate(S[2]); !To.isNull())
    M.expect(M.Objects.store(To, End));
  return Parsed;
}
