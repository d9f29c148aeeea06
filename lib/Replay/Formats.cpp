//===- Formats.cpp - printf and scanf on concrete values ------------------===//
//
// The host's own functions do the conversions, one at a time.
//
//===----------------------------------------------------------------------===//

#include "ModelCall.h"
#include <cstdio>
#include <cstring>

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// A wider field is not worth printing.
static constexpr int MaxField = 1 << 16;

template <typename T>
static std::string printOne(const std::string &Spec, int Width, int Precision,
                            T Value) {
  std::string Text(
      std::snprintf(nullptr, 0, Spec.c_str(), Width, Precision, Value), ' ');
  std::snprintf(Text.data(), Text.size() + 1, Spec.c_str(), Width, Precision,
                Value);
  return Text;
}

/// None if it is not known.
std::optional<std::string> ModelCall::print(const Directive &D) {
  bool IsKnown = true;
  auto Given = [&](int ArgNo) {
    IsKnown &= argument(ArgNo).isNumber();
    TextTaint = M.Flow.join(TextTaint, argument(ArgNo).From);
    return argument(ArgNo).Bits;
  };
  auto Amount = [&](int Number, int ArgNo) {
    return ArgNo < 0 ? Number : Given(ArgNo).sextOrTrunc(32).getSExtValue();
  };
  int64_t Width = Amount(std::max(D.Width, 0), D.WidthArgNo),
          Precision = Amount(D.Precision, D.PrecisionArgNo);
  if (D.Conversion == 'p' || std::abs(Width) > MaxField ||
      (Precision > MaxField && !D.isText()))
    return std::nullopt;

  std::string Spec = ("%" + D.Flags + (D.isInteger() ? "*.*ll" : "*.*") +
                      Twine(D.Conversion))
                         .str(),
              Text;
  if (D.isFloat()) {
    Text = printOne(Spec, Width, Precision, Given(D.ArgNo).bitsToDouble());
  } else if (D.isInteger()) {
    APInt Number = Given(D.ArgNo).trunc(D.Bits);
    Text = printOne<long long>(
        Spec, Width, Precision,
        (D.isSigned() ? Number.sext(64) : Number.zext(64)).getSExtValue());
  } else {
    std::optional<std::string> Plain =
        D.isText()
            ? readText(argument(D.ArgNo),
                       Precision < 0 ? UINT64_MAX : Precision)
            : std::string(1,
                          static_cast<char>(Given(D.ArgNo).getLimitedValue()));
    if (!Plain)
      return std::nullopt;
    std::string Padding(
        std::max<int64_t>(0, std::abs(Width) -
                                 static_cast<int64_t>(Plain->size())),
        ' ');
    Text = Width < 0 || D.Flags.contains('-') ? *Plain + Padding
                                              : Padding + *Plain;
  }
  return IsKnown ? std::optional(Text) : std::nullopt;
}

Scalar ModelCall::printed() {
  std::string Text;
  for (const Directive &D : Model.CallFormat.value_or(Format())) {
    std::optional<std::string> Part = D.Conversion ? print(D) : "";
    if (!Part)
      return Scalar::unknown(64);
    Text += D.Literal + *Part;
  }
  M.Work.spend(Text.size() / 16);
  return Scalar::number(64, Printed.emplace(std::move(Text)).size(), TextTaint);
}

/// A character that the text conversion \p D takes.
static char fillerFor(const Directive &D) {
  std::string Spec = "%*" + (D.Set.empty() ? "s" : D.Set.str()) + "%n";
  for (char Candidate : StringRef("aA0 ._-")) {
    std::array<char, 2> Text = {Candidate};
    int Taken = 0;
    if (std::sscanf(Text.data(), Spec.c_str(), &Taken) != EOF && Taken)
      return Candidate;
  }
  return D.Set.size() > 2 ? D.Set[1] : 'a';
}

/// The input for the length of the word that is stored in \p Data.
Input &ModelCall::wordLength(InputRegion &Data) {
  if (!Data.Texts.contains(0))
    M.Around.addText(Data, APInt(M.P.layout().getPointerSizeInBits(), 1));
  return M.Around[Data.Texts[0]];
}

/// What has to be there for \p D to store what the inputs say.
std::string ModelCall::scannedText(const Directive &D) {
  if (D.ArgNo < 0)
    return D.Bits ? "0"
                  : std::string(D.isText() ? 1 : std::max(D.Width, 1),
                                D.isText() ? fillerFor(D) : 'a');
  InputRegion &Data = output(D.ArgNo);
  LLVMContext &Context = Call.getContext();
  auto CharacterAt = [&](uint64_t Offset) {
    return static_cast<char>(
        M.Objects.take(Data, {Type::getInt8Ty(Context), Offset, 8})
            .Bits.getZExtValue());
  };
  if (D.isText()) {
    Input &Length = wordLength(Data);
    Length.Value =
        Length.Value.getLimitedValue(D.Width > 0 ? D.Width : INT_MAX);
    Length.Filler = fillerFor(D);
    Data.WasFillerRead = true;
    uint64_t Count = Length.Value.getZExtValue();
    if (!M.expect(M.Work.spend(Count / 64)))
      return "";
    std::string Text(Count, Length.Filler);
    for (int64_t Offset : make_first_range(Data.Inputs))
      if (static_cast<uint64_t>(Offset) < Text.size())
        Text[Offset] = CharacterAt(Offset);
    return Text.substr(0, Text.find('\0'));
  }
  if (!D.Bits) {
    std::string Characters;
    for (int I : seq(std::max(D.Width, 1))) {
      if (!M.Around.find(Data, I))
        M.Around.add(Data, I, APInt(8, 'a'));
      Characters += CharacterAt(I);
    }
    return Characters;
  }
  Type *T = D.isInteger()  ? Type::getIntNTy(Context, D.Bits)
            : D.Bits == 64 ? Type::getDoubleTy(Context)
                           : Type::getFloatTy(Context);
  return spelling(M.Objects.take(Data, {T, 0, D.Bits}).Bits, T, D.base(),
                  D.isSigned());
}

/// \p D as the host's `sscanf` takes it, with integers as wide as they get.
static std::string scanSpec(const Directive &D, size_t TextSize) {
  // ASan takes a word to fill its width, however short the text is.
  bool IsLimited = D.Width > 0 && (!D.isText() || size_t(D.Width) < TextSize);
  std::string Spec = IsLimited ? "%" + utostr(D.Width) : "%";
  if (D.Bits)
    Spec += D.isInteger() ? "ll" : D.Bits == 64 ? "l" : "";
  return D.Set.empty() ? Spec + D.Conversion : Spec + D.Set.str();
}

/// What the host's `sscanf` stores for \p D, which follows \p Literal at the
/// start of \p Text. None if it fails; else \p Text is moved past it.
static std::optional<std::string> scanOne(const Directive &D, StringRef Literal,
                                          StringRef &Text) {
  std::string Spec;
  for (char C : Literal)
    Spec += C == '%' ? "%%" : std::string(1, C);
  std::string Stored(Text.size() + sizeof(long long) + 1, '\0');
  int Used = -1;
  if (std::sscanf(Text.str().c_str(),
                  (Spec + scanSpec(D, Text.size()) + "%n").c_str(),
                  Stored.data(), &Used) != 1 ||
      Used < 0)
    return std::nullopt;
  Stored.resize(D.Bits ? sizeof(long long) : std::strlen(Stored.c_str()));
  Text = Text.substr(Used);
  return Stored;
}

/// If an input says how long the text at \p Start is, makes it say \p Length.
void ModelCall::fitLength(const Scalar &Start, uint64_t Length) {
  std::optional<OpenByte> First = M.Objects.openByte(Start);
  if (!First || !First->From->Texts.contains(First->Offset))
    return;
  unsigned Index = First->From->Texts[First->Offset];
  APInt &Held = M.Around[Index].Value;
  if (Held != Length && M.Spelled.insert(Index).second) {
    M.IsStale |= M.Objects.wasRead(Index);
    Held = Length;
  }
  M.steer(M.Objects.valueOf(Index).From);
}

/// Makes the inputs say which words the call takes from \p Text, which is not
/// up to them.
void ModelCall::adoptWords(StringRef Text) {
  for (const Directive &D : drop_end(*Model.CallFormat)) {
    std::optional<std::string> Word = scanOne(D, D.Literal, Text);
    if (!Word || !M.Work.spend(Word->size()))
      return;
    if (D.ArgNo < 0 || !D.isText())
      continue;
    InputRegion &Data = output(D.ArgNo);
    wordLength(Data).Value = Word->size();
    for (auto [Offset, Character] : enumerate(*Word)) {
      std::optional<unsigned> Given = M.Around.find(Data, Offset);
      APInt &Held =
          M.Around[Given ? *Given : M.Around.add(Data, Offset, APInt(8, 0))]
              .Value;
      Held = static_cast<uint8_t>(Character);
    }
  }
}

/// Whether a scan that converts nothing stops at a character of \p Text. If it
/// meets the end instead, it returns EOF and not zero.
static bool mismatchesAtOnce(StringRef Text, const Directive &First) {
  StringRef Start = Text.ltrim().take_front();
  return !Start.empty() && Start != "-" && Start != "+" &&
         !StringRef(First.Literal).ltrim().starts_with(Start);
}

/// Makes sure that some text gives what the inputs say, and then stores that.
/// A store may be the failure, so it has to come last.
void ModelCall::scan(const ModelStep &S) {
  checkScan(S);
  evaluate(S[0]);
  // The real function reads what is spelled.
  Made.IsChosen &= S.Operands.size() == 1;
}

void ModelCall::checkScan(const ModelStep &S) {
  bool IsFromText = S.Operands.size() > 1;
  auto Count = static_cast<int64_t>(number(S[0][0][0]));
  ArrayRef<Directive> All = *Model.CallFormat;
  if (IsFromText)
    if (std::optional<std::string> Fixed =
            fixedText(evaluate(S[1]), UINT64_MAX, /*IsText=*/true)) {
      adoptWords(StringRef(*Fixed).drop_back());
      M.steer(TextTaint);
    }

  std::string Text;
  SmallVector<std::string> Parts;
  for (int64_t Left = Count; Left > 0;) {
    const Directive &D = All[Parts.size()];
    std::string &Part = Parts.emplace_back(scannedText(D));
    // A stream may hold a zero, which the host's `sscanf` would stop at.
    if (!IsFromText)
      replace(Part, '\0', 'a');
    bool NeedsGap =
        D.Literal.empty() && !Text.empty() && (D.Bits || D.Conversion == 's');
    Text += (NeedsGap ? " " : D.Literal) + Part;
    Left -= D.ArgNo >= 0;
  }
  if (IsFromText) {
    if (any_of(All.take_front(Parts.size()), std::mem_fn(&Directive::isText)))
      fitLength(evaluate(S[1]), Text.size());
    spell(evaluate(S[1]), (Count ? Text : "?") + '\0');
    std::optional<std::string> Real =
        M.IsRunning ? readText(evaluate(S[1])) : std::nullopt;
    if (!M.expect(Real && (Count > 0 ||
                           (Count < 0 ? Real->empty()
                                      : mismatchesAtOnce(*Real, All.front())))))
      return;
    Text = Real.value_or("");
  }

  StringRef Rest = Text;
  for (auto [D, Part] : zip(All, Parts)) {
    StringRef Alone = Part;
    std::optional<std::string> Taken = scanOne(D, D.Literal, Rest);
    M.expect(Taken && (D.ArgNo < 0 ||
                       (Taken == scanOne(D, "", Alone) && Alone.empty())));
  }
  // A text must not give more than the inputs say.
  if (const Directive &Next = All[Parts.size()]; IsFromText && Next.Conversion)
    M.expect(!scanOne(Next, Next.Literal, Rest));
}
