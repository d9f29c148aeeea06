//===- Format.cpp - The formats of printf and scanf -----------------------===//

#include "refute/Models/Format.h"
#include "TargetLibrary.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace refute;

static StringRef consumeAnyOf(StringRef &Text, StringRef Characters) {
  StringRef Taken = Text.take_front(Text.find_first_not_of(Characters));
  Text = Text.drop_front(Taken.size());
  return Taken;
}

/// Negative if there is none; the largest `int` if it is too large.
static int consumeNumber(StringRef &Text) {
  StringRef Digits = consumeAnyOf(Text, "0123456789");
  int Number = -1;
  return !Digits.empty() && Digits.getAsInteger(10, Number) ? INT_MAX : Number;
}

/// The width of an integer with the modifier \p Length, or zero.
static unsigned integerBits(StringRef Length, const Module &M) {
  unsigned Pointer = M.getDataLayout().getPointerSizeInBits();
  return StringSwitch<unsigned>(Length)
      .Case("hh", 8)
      .Case("h", 16)
      .Case("", intBits(M))
      .Case("l", longBits(M))
      .Cases({"ll", "j", "q", "L"}, 64)
      .Cases({"z", "t"}, Pointer)
      .Default(0);
}

namespace {

/// Reads one format, and deals out the arguments that follow it.
class FormatParser {
public:
  FormatParser(const CallBase &Call, unsigned ArgNo)
      : Call(Call), Next(ArgNo + 1) {
    IsValid = getConstantStringInfo(Call.getArgOperand(ArgNo), Text);
  }

  /// \p Convert reads what follows a `%`.
  std::optional<Format> parse(void (FormatParser::*Convert)(Directive &));
  void printConversion(Directive &D);
  void scanConversion(Directive &D);

private:
  int takeArgument(Type::TypeID Kind);
  StringRef letter(Directive &D);

  const CallBase &Call;
  unsigned Next;
  StringRef Text;
  bool IsValid;
};

} // namespace

std::optional<Format>
FormatParser::parse(void (FormatParser::*Convert)(Directive &)) {
  Format Result(1);
  while (IsValid && !Text.empty()) {
    if (Text.consume_front("%%"))
      Result.back().Literal += '%';
    else if (!Text.consume_front("%"))
      Result.back().Literal += std::exchange(Text, Text.drop_front()).front();
    else {
      (this->*Convert)(Result.back());
      Result.emplace_back();
    }
  }
  return IsValid ? std::optional(std::move(Result)) : std::nullopt;
}

int FormatParser::takeArgument(Type::TypeID Kind) {
  const Type *Given =
      Next < Call.arg_size() ? Call.getArgOperand(Next)->getType() : nullptr;
  IsValid &=
      Given && Given->getTypeID() == Kind && Given->getScalarSizeInBits() <= 64;
  return static_cast<int>(Next++);
}

/// Reads the conversion's letter, and returns the modifier before it.
StringRef FormatParser::letter(Directive &D) {
  StringRef Length = consumeAnyOf(Text, "hljztqL");
  IsValid &= !Text.empty();
  if (IsValid)
    D.Conversion = std::exchange(Text, Text.drop_front()).front();
  if (D.isInteger())
    D.Bits = integerBits(Length, *Call.getModule());
  return Length;
}

void FormatParser::printConversion(Directive &D) {
  auto Amount = [&](int &Number, int &ArgNo) {
    if (Text.consume_front("*"))
      ArgNo = takeArgument(Type::IntegerTyID);
    else
      Number = consumeNumber(Text);
  };
  D.Flags = consumeAnyOf(Text, "-+ #0");
  Amount(D.Width, D.WidthArgNo);
  if (Text.consume_front(".")) {
    Amount(D.Precision, D.PrecisionArgNo);
    if (D.PrecisionArgNo < 0)
      D.Precision = std::max(D.Precision, 0);
  }
  StringRef Length = letter(D);
  if (D.isFloat()) {
    D.ArgNo = takeArgument(Type::DoubleTyID);
  } else if (D.isInteger()) {
    D.ArgNo = takeArgument(Type::IntegerTyID);
    IsValid =
        IsValid && D.Bits &&
        D.Bits <= Call.getArgOperand(D.ArgNo)->getType()->getIntegerBitWidth();
  } else {
    IsValid &= Length.empty() && StringRef("csp").contains(D.Conversion);
    D.ArgNo = takeArgument(D.Conversion == 'c' ? Type::IntegerTyID
                                               : Type::PointerTyID);
  }
}

void FormatParser::scanConversion(Directive &D) {
  bool IsSkipped = Text.consume_front("*");
  D.Width = consumeNumber(Text);
  StringRef Length = letter(D);
  if (D.Conversion == '[') {
    size_t Last = Text.find(']', Text.starts_with("^") ? 2 : 1);
    IsValid &= Last != StringRef::npos;
    D.Set = StringRef(Text.data() - 1, Last + 2);
    Text = Text.substr(Last + 1);
  }
  if (D.isFloat())
    D.Bits =
        StringSwitch<unsigned>(Length).Case("", 32).Case("l", 64).Default(0);
  IsValid &=
      D.Width != 0 &&
      (D.Bits || (Length.empty() && (D.isText() || D.Conversion == 'c')));
  if (!IsSkipped)
    D.ArgNo = takeArgument(Type::PointerTyID);
}

std::optional<Format> refute::parsePrintFormat(const CallBase &Call,
                                               unsigned ArgNo) {
  return FormatParser(Call, ArgNo).parse(&FormatParser::printConversion);
}

std::optional<Format> refute::parseScanFormat(const CallBase &Call,
                                              unsigned ArgNo) {
  return FormatParser(Call, ArgNo).parse(&FormatParser::scanConversion);
}

/// Whether \p V is the address of an integer, and not that of a text.
static bool pointsToInteger(const Value *V) {
  if (const auto *Local = dyn_cast<AllocaInst>(V))
    return Local->getAllocatedType()->isIntegerTy();
  if (const auto *Global = dyn_cast<GlobalVariable>(V))
    return Global->getValueType()->isIntegerTy();
  const auto *Part = dyn_cast<GEPOperator>(V);
  return Part && Part->getResultElementType()->isIntegerTy() &&
         !Part->getResultElementType()->isIntegerTy(8);
}

bool refute::mayStoreCount(const CallBase &Call, unsigned ArgNo) {
  StringRef Text;
  if (!getConstantStringInfo(Call.getArgOperand(ArgNo), Text))
    return any_of(drop_begin(Call.args(), ArgNo + 1), pointsToInteger);
  while ((Text = Text.substr(Text.find('%'))).consume_front("%"))
    if (!Text.consume_front("%") &&
        Text.ltrim("0123456789$#-+ .*'IhlLqjzt").starts_with("n"))
      return true;
  return false;
}
