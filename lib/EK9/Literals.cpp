//===- Literals.cpp - Recognises unquoted literals ------------------------===//

#include "Literals.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace refute::ek9 {
namespace {

/// Each function below consumes what it matches. After a failure the text that
/// is left means nothing.
using Matcher = bool (*)(StringRef &);

bool run(StringRef &S, function_ref<bool(char)> Accepts) {
  size_t Before = S.size();
  S = S.drop_while(Accepts);
  return S.size() != Before;
}

bool optionally(StringRef &S, function_ref<bool(StringRef &)> Match) {
  StringRef Rest = S;
  if (!Match(Rest))
    return false;
  S = Rest;
  return true;
}

bool oneOf(StringRef &S, StringRef Characters) {
  return !S.empty() && Characters.contains(S.front()) &&
         S.consume_front(S.take_front());
}

/// In \p Shape, `9` is any digit, `F` any hex digit and `A` any capital.
bool shape(StringRef &S, StringRef Shape) {
  auto Fits = [](char Wanted, char C) {
    return Wanted == '9'   ? isDigit(C)
           : Wanted == 'F' ? isHexDigit(C)
           : Wanted == 'A' ? isUpper(C)
                           : Wanted == C;
  };
  StringRef Front = S.take_front(Shape.size());
  return llvm::equal(Shape, Front, Fits) && S.consume_front(Front);
}

bool digits(StringRef &S) {
  return !S.starts_with("_") &&
         run(S, [](char C) { return isDigit(C) || C == '_'; });
}

bool hexDigits(StringRef &S) {
  return run(S, [](char C) { return isHexDigit(C) || C == '_'; });
}

bool name(StringRef &S) {
  return run(S, [](char C) { return isAlnum(C) || C == '_'; });
}

bool power(StringRef &S, StringRef Marks) {
  if (!oneOf(S, Marks))
    return false;
  oneOf(S, "+-");
  return digits(S);
}

bool fraction(StringRef &S) { return S.consume_front(".") && digits(S); }

bool hexInteger(StringRef &S) {
  return S.consume_front_insensitive("0x") && hexDigits(S);
}

bool decimalFloat(StringRef &S) {
  bool HasWhole = digits(S);
  // The dots of `1...9` are a range.
  bool HasPoint = !S.starts_with("..") && S.consume_front(".");
  bool HasFraction = HasPoint && digits(S);
  bool HasPower = optionally(S, [](StringRef &T) { return power(T, "eE"); });
  return (HasWhole || HasFraction) && (HasPoint || HasPower);
}

bool hexFloat(StringRef &S) {
  if (!S.consume_front_insensitive("0x"))
    return false;
  bool HasWhole = hexDigits(S);
  bool HasFraction = S.consume_front(".") && hexDigits(S);
  return (HasWhole || HasFraction) && power(S, "pP");
}

bool bits(StringRef &S) {
  return S.consume_front_insensitive("0b") &&
         run(S, [](char C) { return C == '0' || C == '1' || C == '_'; });
}

bool dateOrTime(StringRef &S) {
  static constexpr StringLiteral Shapes[] = {"9999-99-99T99:99:99Z",
                                             "9999-99-99T99:99:99+99:99",
                                             "9999-99-99T99:99:99-99:99",
                                             "9999-99-99",
                                             "99:99:99",
                                             "99:99"};
  return any_of(Shapes, [&](StringRef Shape) { return shape(S, Shape); });
}

bool periods(StringRef &S, StringRef Units) {
  auto Period = [&](StringRef &T) {
    T.consume_front("-");
    return run(T, isDigit) && oneOf(T, Units);
  };
  bool Any = false;
  while (optionally(S, Period))
    Any = true;
  return Any;
}

bool duration(StringRef &S) {
  if (!S.consume_front("P"))
    return false;
  bool HasDate = periods(S, "YMWD");
  auto Time = [](StringRef &T) {
    return T.consume_front("T") && periods(T, "HMS");
  };
  return optionally(S, Time) || HasDate;
}

/// A number with a unit or a currency.
bool quantity(StringRef &S) {
  static constexpr StringLiteral Units[] = {
      "#AAA", "mile", "vmin", "vmax", "rem", "dpi", "dpc", "km",
      "cm",   "mm",   "ms",   "in",   "pc",  "pt",  "px",  "em",
      "ex",   "ch",   "vw",   "vh",   "m",   "%"};
  if (!digits(S))
    return false;
  optionally(S, fraction);
  return any_of(Units, [&](StringRef Unit) { return shape(S, Unit); });
}

bool version(StringRef &S) {
  if (!digits(S) || !fraction(S) || !fraction(S) || !S.consume_front("-"))
    return false;
  return digits(S) || (name(S) && S.consume_front("-") && digits(S));
}

bool colour(StringRef &S) {
  return shape(S, "#FFFFFFFF") || shape(S, "#FFFFFF");
}

bool path(StringRef &S) {
  auto Step = [](StringRef &T) {
    if (T.consume_front("["))
      return digits(T) && T.consume_front("]");
    return T.consume_front(".") &&
           run(T, [](char C) { return isAlnum(C) || C == '_' || C == '-'; });
  };
  if (!S.consume_front("$?") || !optionally(S, Step))
    return false;
  while (optionally(S, Step))
    ;
  return true;
}

bool uri(StringRef &S) {
  return !S.starts_with("://") && S.consume_front(":") && S.starts_with("/") &&
         run(S, [](char C) {
           return isAlnum(C) || StringRef("/_-.{}").contains(C);
         });
}

} // namespace

Token matchLiteral(StringRef Text) {
  using enum TokenKind;
  static constexpr std::pair<Matcher, TokenKind> Forms[] = {
      {digits, Integer},        {hexInteger, Integer},
      {decimalFloat, Float},    {hexFloat, Float},
      {bits, OtherLiteral},     {dateOrTime, OtherLiteral},
      {duration, OtherLiteral}, {quantity, OtherLiteral},
      {version, OtherLiteral},  {colour, OtherLiteral},
      {path, OtherLiteral},     {uri, URI}};
  Token Longest;
  if (!isDigit(Text.front()) && !StringRef(".P#$:").contains(Text.front()))
    return Longest;
  for (auto [Match, Kind] : Forms) {
    StringRef Rest = Text;
    if (Match(Rest) && Text.size() - Rest.size() > Longest.Text.size())
      Longest = {Kind, 0, Text.drop_back(Rest.size())};
  }
  return Longest;
}

} // namespace refute::ek9
