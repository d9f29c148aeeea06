//===- ModelFacts.cpp - What a library model says of one call -------------===//

#include "refute/Census/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace refute;

ConstantRange refute::resultRange(const LibraryModel &Model, unsigned Width) {
  // Bounds beyond the signed type, as for a source of bytes, are unsigned.
  if (Model.Min >= 0 && Model.Max && isUIntN(Width, *Model.Min) &&
      isUIntN(Width, *Model.Max))
    return ConstantRange::getNonEmpty(APInt(Width, *Model.Min),
                                      APInt(Width, *Model.Max) + 1);
  auto Bound = [&](std::optional<int64_t> Given, APInt Otherwise) {
    return Given && isIntN(Width, *Given) ? APInt(Width, *Given, true)
                                          : Otherwise;
  };
  return ConstantRange::getNonEmpty(
      Bound(Model.Min, APInt::getSignedMinValue(Width)),
      Bound(Model.Max, APInt::getSignedMaxValue(Width)) + 1);
}

/// The width of the number that a conversion stores, or zero.
static unsigned scannedBits(StringRef Length, char Conversion,
                            const Module &M) {
  unsigned Pointer = M.getDataLayout().getPointerSizeInBits();
  unsigned Long = M.getTargetTriple().isOSWindows() ? 32 : Pointer;
  if (StringRef("diouxX").contains(Conversion))
    return StringSwitch<unsigned>(Length)
        .Case("hh", 8)
        .Case("h", 16)
        .Case("", std::min(Pointer, 32U))
        .Case("l", std::max(Long, 32U))
        .Cases({"ll", "j", "q", "L"}, 64)
        .Cases({"z", "t"}, Pointer)
        .Default(0);
  if (StringRef("aefgAEFG").contains(Conversion))
    return StringSwitch<unsigned>(Length).Case("", 32).Case("l", 64).Default(0);
  return Conversion == 'c' && Length.empty() ? 8 : 0;
}

static StringRef consumeAnyOf(StringRef &Text, StringRef Characters) {
  StringRef Taken = Text.take_front(Text.find_first_not_of(Characters));
  Text = Text.drop_front(Taken.size());
  return Taken;
}

/// Consumes the letter of a conversion, or its whole `[set]`.
static std::optional<char> consumeConversion(StringRef &Format) {
  if (Format.empty() || !StringRef("diouxXaefgAEFGcspn[").contains(Format[0]))
    return std::nullopt;
  char Conversion = Format.front();
  size_t Last = 0;
  if (Conversion == '[')
    Last = Format.find(']', Format.starts_with("[^") ? 3 : 2);
  if (Last == StringRef::npos)
    return std::nullopt;
  Format = Format.drop_front(Last + 1);
  return Conversion;
}

std::optional<SmallVector<ScanTarget>>
refute::scanTargets(const CallBase &Call, const LibraryModel &Model) {
  StringRef Format;
  if (Model.Text < 0 ||
      !getConstantStringInfo(Call.getArgOperand(Model.Text), Format))
    return std::nullopt;

  SmallVector<ScanTarget> Targets;
  // After white space in the format, not every character can be read.
  bool LimitsCharacters = Format.contains(" %c") || Format.contains("\n%c");
  unsigned ArgNo = Model.Text + 1;
  while ((Format = Format.substr(Format.find('%'))).consume_front("%")) {
    if (Format.consume_front("%"))
      continue;
    bool IsSkipped = Format.consume_front("*");
    bool IsLimited = !consumeAnyOf(Format, "0123456789").empty();
    StringRef Length = consumeAnyOf(Format, "hljztqLm");
    std::optional<char> Conversion = consumeConversion(Format);
    // `%n` stores a position, and does not count in the result.
    if (!Conversion || Conversion == 'n')
      return std::nullopt;
    IsLimited |= LimitsCharacters && Conversion == 'c';
    if (IsSkipped)
      continue;
    if (ArgNo >= Call.arg_size() ||
        !Call.getArgOperand(ArgNo)->getType()->isPointerTy())
      return std::nullopt;
    Targets.push_back(
        {ArgNo++,
         IsLimited ? 0 : scannedBits(Length, *Conversion, *Call.getModule())});
  }
  return Targets;
}
