//===- PrintNatives.cpp - printf and its like -----------------------------===//

#include "Natives.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cstdio>
#include <ctime>

using namespace llvm;
using namespace refute;
using namespace refute::machine;

namespace {

/// Formats text. Unlike the models, it takes formats that are no constants, and
/// arguments from a `va_list`. The host converts each number.
class Printer {
public:
  Printer(Machine &M, Word List)
      : M(M), Next(M.load(plain(List.Bits + M.listAreaOffset()), 8)) {}

  std::vector<Word> print(StringRef Format);

  /// Whether the length is known: no undefined number has been printed.
  bool IsExact = true;
  /// Whether only the texts are looked at, for their checks.
  bool SkipsNumbers = false;

private:
  Word take();
  std::optional<int> amount(StringRef &Format);
  void convert(StringRef &Format);
  template <typename T>
  void number(const std::string &Spec, int Precision, T Value);

  Machine &M;
  Word Next;
  std::vector<Word> Text;
};

} // namespace

/// A wider field is not worth printing.
static constexpr int MaxField = 1 << 12;

Word Printer::take() {
  return M.load(std::exchange(Next, plain(Next.Bits + 8)), 8);
}

/// A width or a precision.
std::optional<int> Printer::amount(StringRef &Format) {
  int Number = 0;
  if (Format.consume_front("*")) {
    Word Given = M.Values.extract(take(), 0, 32);
    return M.use(Given) ? static_cast<int>(Given.Bits) : 0;
  }
  return Format.consumeInteger(10, Number) ? std::nullopt
                                           : std::optional(Number);
}

template <typename T>
void Printer::number(const std::string &Spec, int Precision, T Value) {
  std::array<char, 3 * MaxField> Digits;
  int Length = std::snprintf(Digits.data(), Digits.size(), Spec.c_str(),
                             Precision, Value);
  M.charge(std::is_floating_point_v<T> ? 100 : 30);
  for (char Digit : StringRef(Digits.data(), Length))
    Text.push_back(plain(Digit));
}

/// Prints the conversion whose `%` has been taken from \p Format.
void Printer::convert(StringRef &Format) {
  auto TakeAnyOf = [&](StringRef Set) {
    StringRef Taken = Format.take_front(Format.find_first_not_of(Set));
    Format = Format.drop_front(Taken.size());
    return Taken;
  };
  StringRef Flags = TakeAnyOf("-+ #0'");
  int64_t Width = amount(Format).value_or(0);
  int Precision = Format.consume_front(".") ? amount(Format).value_or(0) : -1;
  StringRef Size = TakeAnyOf("hljztq");
  char Letter = Format.empty() ? '$' : Format.front();
  Format = Format.substr(1);
  if (!StringRef("%csdiouxXpaefgAEFG").contains(Letter) ||
      (Letter == 's' && !Size.empty()) ||
      (!SkipsNumbers &&
       (std::abs(Width) > MaxField || (Letter != 's' && Precision > MaxField))))
    return M.abandon("printf");
  if (Letter == '%')
    return Text.push_back(plain('%'));

  Word Given = take();
  if (Letter == 's' || Letter == 'c') {
    // What glibc prints for a null pointer is not worth relying on.
    if (Letter == 's' && !Given.Bits)
      return M.abandon("printf");
    std::vector<Word> Part =
        Letter == 'c'
            ? std::vector{M.Values.extract(Given, 0, 8)}
            : M.loadText(Given, Precision < 0 ? UINT64_MAX : Precision);
    if (SkipsNumbers)
      return;
    int64_t Padding = std::max<int64_t>(
        0, std::abs(Width) - static_cast<int64_t>(Part.size()));
    Part.insert(Width < 0 || Flags.contains('-') ? Part.end() : Part.begin(),
                Padding, plain(' '));
    return append_range(Text, Part);
  }
  if (SkipsNumbers)
    return;
  std::string Spec = "%" + Flags.str() + (Width ? itostr(Width) : "") + ".*";
  bool IsFloating = StringRef("aefgAEFG").contains(Letter);
  unsigned Bits = IsFloating || Letter == 'p' ? 64
                  : Size.empty()              ? 32
                  : Size == "h"               ? 16
                  : Size == "hh"              ? 8
                                              : 64;
  Given = M.Values.extract(Given, 0, Bits);
  IsExact &= M.Values.isDefined(Given) && Letter != 'p';
  if (IsFloating)
    number(Spec + Letter, Precision, bit_cast<double>(Given.Bits));
  else
    number<long long>(Spec + "ll" + (Letter == 'p' ? 'x' : Letter), Precision,
                      Letter == 'd' || Letter == 'i'
                          ? SignExtend64(Given.Bits, Bits)
                          : Given.Bits);
}

std::vector<Word> Printer::print(StringRef Format) {
  while (!Format.empty() && M.isRunning()) {
    auto Character = static_cast<uint8_t>(Format.front());
    Format = Format.drop_front();
    if (Character == '%')
      convert(Format);
    else
      Text.push_back(plain(Character));
  }
  M.charge(2 * Text.size());
  return std::move(Text);
}

static Word printToFile(const NativeCall &C) {
  Printer Out(C.M, C[2]);
  const Instruction *Caller = C.M.userInstruction();
  Out.SkipsNumbers =
      C.M.Disk.isShown(C.integer(0)) && Caller && Caller->use_empty();
  std::vector<Word> Text = Out.print(C.text(1));
  int64_t Done = C.M.Disk.write(C.integer(0), Text.size(), [&](uint64_t I) {
    return Out.IsExact ? Text[I] : UnknownWord;
  });
  return Out.IsExact ? plain(std::max<int64_t>(Done, -1)) : UnknownWord;
}

/// Into the buffer that the first two arguments give. Returns the whole length.
static Word storeText(const NativeCall &C, ArrayRef<Word> Text) {
  uint64_t Stored = std::min<uint64_t>(Text.size() + 1, C[1].Bits);
  if (Object *Into = C.M.reach(C[0], plain(Stored), /*Writes=*/true))
    for (uint64_t I : seq(Stored))
      AddressSpace::write(*Into, Into->offsetOf(C[0].Bits) + I, 1,
                          I + 1 == Stored ? plain(0) : Text[I]);
  return plain(Text.size());
}

static Word printToText(const NativeCall &C) {
  Printer Out(C.M, C[3]);
  std::vector<Word> Text = Out.print(C.text(2));
  if (!Out.IsExact)
    C.M.abandon("undefined value");
  return storeText(C, Text);
}

static Word printDate(const NativeCall &C) {
  std::tm Date = {};
  uint64_t Address = C[3].Bits;
  // Each field that every format may use, and the most that it can be.
  for (auto [Field, Most] : {std::pair(&Date.tm_sec, 61),
                             {&Date.tm_min, 59},
                             {&Date.tm_hour, 23},
                             {&Date.tm_mday, 31},
                             {&Date.tm_mon, 11},
                             {&Date.tm_year, 8099},
                             {&Date.tm_wday, 6},
                             {&Date.tm_yday, 365}}) {
    Word Value = C.M.load(plain(std::exchange(Address, Address + 4)), 4);
    *Field = static_cast<int>(Value.Bits);
    if (!C.M.Values.isDefined(Value) ||
        Value.Bits > static_cast<uint64_t>(Most))
      C.M.abandon("strftime");
  }
  Date.tm_zone = "UTC";
  std::string Format = C.text(2);
  std::array<char, MaxField> Text;
  // The seconds since 1970 would depend on the zone of this process.
  size_t Length =
      C.M.isRunning() && !StringRef(Format).contains("%s")
          ? std::strftime(Text.data(), Text.size(), Format.c_str(), &Date)
          : 0;
  if (!Length || Length >= C[1].Bits)
    C.M.abandon("strftime");
  C.M.charge(100);
  return storeText(
      C, map_to_vector(arrayRefFromStringRef(StringRef(Text.data(), Length)),
                       plain));
}

ArrayRef<Native> machine::printNatives() {
  static constexpr Native Table[] = {{"vdprintf", 3, printToFile},
                                     {"vsnprintf", 4, printToText},
                                     {"__refute_print_date", 4, printDate}};
  return Table;
}
