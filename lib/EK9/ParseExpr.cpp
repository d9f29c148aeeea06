//===- ParseExpr.cpp - Parses expressions ---------------------------------===//

#include "Parser.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace refute::ek9 {
namespace {

struct OperatorInfo {
  Operator Op;
  Precedence Level;
};

std::optional<OperatorInfo> infixOperator(StringRef Spelling) {
  using O = Operator;
  using P = Precedence;
  using I = OperatorInfo;
  return StringSwitch<std::optional<I>>(Spelling)
      .Case("??", I{O::IfNull, P::Coalesce})
      .Case("?:", I{O::IfUnset, P::Coalesce})
      .Case("^", I{O::Other, P::Power})
      .Case("*", I{O::Mul, P::Multiplicative})
      .Case("/", I{O::Div, P::Multiplicative})
      .Case("mod", I{O::Mod, P::Multiplicative})
      .Case("rem", I{O::Rem, P::Multiplicative})
      .Case("+", I{O::Add, P::Additive})
      .Case("-", I{O::Sub, P::Additive})
      .Cases({"<<", ">>"}, I{O::Other, P::Shift})
      .Cases({"<=>", "<~>"}, I{O::Compare, P::Compare})
      .Case("<", I{O::Lt, P::Relational})
      .Case("<=", I{O::Le, P::Relational})
      .Case(">", I{O::Gt, P::Relational})
      .Case(">=", I{O::Ge, P::Relational})
      .Case("==", I{O::Eq, P::Equality})
      .Cases({"<>", "!="}, I{O::Ne, P::Equality})
      .Cases({"<?", "<=?"}, I{O::Least, P::Extremum})
      .Cases({">?", ">=?"}, I{O::Greatest, P::Extremum})
      .Case("and", I{O::And, P::Logical})
      .Case("or", I{O::Or, P::Logical})
      .Case("xor", I{O::Xor, P::Logical})
      .Default(std::nullopt);
}

std::optional<OperatorInfo> prefixOperator(StringRef Spelling) {
  using I = OperatorInfo;
  return StringSwitch<std::optional<I>>(Spelling)
      .Cases({"not", "~"}, I{Operator::Not, Precedence::Not})
      .Case("-", I{Operator::Negate, Precedence::Negate})
      .Case("abs", I{Operator::Abs, Precedence::Prefix})
      .Case("#^", I{Operator::Promote, Precedence::Prefix})
      .Cases({"$", "$$", "#<", "#>", "#?", "length", "sqrt"},
             I{Operator::Other, Precedence::Prefix})
      .Default(std::nullopt);
}

/// The operators that are words, and that `is` or `not` may precede.
std::optional<Precedence> wordTestLevel(StringRef Spelling) {
  return StringSwitch<std::optional<Precedence>>(Spelling)
      .Case("empty", Precedence::Empty)
      .Case("matches", Precedence::Matches)
      .Case("contains", Precedence::Contains)
      .Case("in", Precedence::Membership)
      .Default(std::nullopt);
}

Precedence tighter(Precedence Level) {
  return static_cast<Precedence>(to_underlying(Level) + 1);
}

/// The bits of a number, or none if its type can't hold it.
std::optional<uint64_t> numberBits(const Token &T, bool IsNegative) {
  std::string Digits = T.Text.str();
  erase(Digits, '_');
  if (T.Kind == TokenKind::Float) {
    APFloat Value(APFloat::IEEEdouble());
    if (errorToBool(
            Value.convertFromString(Digits, APFloat::rmNearestTiesToEven)
                .takeError()) ||
        !Value.isFinite())
      return std::nullopt;
    return (IsNegative ? -Value : Value).bitcastToAPInt().getZExtValue();
  }
  StringRef Text = Digits;
  unsigned Radix = Text.consume_front_insensitive("0x") ? 16 : 10;
  uint64_t Value = 0;
  if (Text.getAsInteger(Radix, Value) ||
      Value > uint64_t(INT64_MAX) + IsNegative)
    return std::nullopt;
  return IsNegative ? -Value : Value;
}

} // namespace

Expr *Parser::parseExpr(Precedence Least) {
  Nested Level(*this);
  Expr *Left = parsePrefix();
  while (Expr *Larger = parseInfix(Left, Least))
    Left = Larger;
  return Left;
}

Expr *Parser::parseInfix(Expr *Left, Precedence Least) {
  // What follows a block belongs to the next line.
  if (Tokens[Next - 1].Kind == TokenKind::Dedent)
    return nullptr;
  if (at({"++", "--"})) {
    Operator Op = at("++") ? Operator::Increment : Operator::Decrement;
    return makeOperation(Expr::Mutation, Op, take(), Left->Text, Left);
  }
  if (at({"?", "!"})) {
    Operator Op = at("?") ? Operator::IsSet : Operator::Other;
    return makeOperation(Expr::Operation, Op, take(), Left->Text, Left);
  }
  if (at("<-") && Least == Precedence::Ternary)
    return parseTernary(Left);
  std::optional<OperatorInfo> Info = infixOperator(peek().Text);
  if (!Info)
    return parseWordTest(Left, Least);
  if (Info->Level < Least)
    return nullptr;
  StringRef Spelling = take();
  if (!atBlock())
    accept(TokenKind::Newline);
  bool GroupsRight = Info->Level == Precedence::Coalesce ||
                     Info->Level == Precedence::Extremum;
  Expr *Right = parseExpr(GroupsRight ? Info->Level : tighter(Info->Level));
  return makeOperation(Expr::Operation, Info->Op, Spelling, Left->Text,
                       {Left, Right});
}

Expr *Parser::parseWordTest(Expr *Left, Precedence Least) {
  unsigned Ahead = at("is");
  std::optional<Precedence> Level =
      wordTestLevel(peek(Ahead + at("not", Ahead)).Text);
  if (!Level || *Level < Least)
    return nullptr;
  accept("is");
  StringRef Not = at("not") ? take() : "";
  StringRef Spelling = take();
  Operator Op = Spelling == "empty" ? Operator::IsEmpty : Operator::Other;
  SmallVector<Expr *, 3> Operands = {Left};
  if (Op != Operator::IsEmpty)
    Operands.push_back(parseExpr(tighter(*Level)));
  if (Spelling == "in" && accept("...")) {
    Op = Operator::InRange;
    Operands.push_back(parseExpr(tighter(*Level)));
  }
  Expr *E = makeOperation(Expr::Operation, Op, Spelling, Left->Text, Operands);
  return Not.empty()
             ? E
             : makeOperation(Expr::Operation, Operator::Not, Not, E->Text, E);
}

Expr *Parser::parseTernary(Expr *Condition) {
  take();
  Expr *Then = parseExpr();
  if (!accept({":", "else"}))
    expected("':' or 'else'");
  return makeExpr(Expr::Ternary, Condition->Text,
                  {Condition, Then, parseExpr()});
}

Expr *Parser::parseComparison(const Expr &Subject,
                              function_ref<Expr *()> ParseValue) {
  StringRef Start = peek().Text, Spelling = "==";
  if (at({"==", "<>", "!=", "<", "<=", ">", ">=", "matches", "contains"}))
    Spelling = take();
  std::optional<OperatorInfo> Info = infixOperator(Spelling);
  Expr *Left = &Module.Expressions.emplace_back(Subject);
  Expr *E = makeOperation(Expr::Operation, Info ? Info->Op : Operator::Other,
                          Spelling, Start, {Left, ParseValue()});
  E->Caret = Start;
  return E;
}

/// Whether the token can start an operand, and can't continue one.
bool Parser::atOperand(unsigned Ahead) const {
  if (at(TokenKind::Identifier, Ahead) || peek(Ahead).isLiteral())
    return true;
  return at(
      {"(", "[", "{", "`", "this", "super", "$", "$$", "#^", "#?", "#<", "#>"},
      Ahead);
}

Expr *Parser::parsePrefix() {
  std::optional<OperatorInfo> Info = prefixOperator(peek().Text);
  if (!Info || (at("-") && peek(1).isLiteral()))
    return parsePostfix();
  // `abs`, `sqrt` and `length` are also names.
  bool IsWord = at(TokenKind::Identifier);
  if (IsWord && !at("of", 1) &&
      (!(atOperand(1) || at("-", 1)) || at({"is", "with", "by"}, 1) ||
       (at("(", 1) && at(")", 2))))
    return parsePostfix();
  StringRef Spelling = take();
  if (IsWord)
    accept("of");
  return makeOperation(Expr::Operation, Info->Op, Spelling, Spelling,
                       parseExpr(Info->Level));
}

Expr *Parser::parsePostfix() {
  Expr *E = parsePrimary();
  while (at({".", "(", "of"}) && Tokens[Next - 1].Kind != TokenKind::Dedent) {
    if (accept(".")) {
      E = parseMember(E);
      continue;
    }
    SmallVector<Expr *> Operands = {E};
    if (at("("))
      parseArguments(Operands);
    QualifiedName Element = at("of") ? parseTypeArguments() : QualifiedName();
    E = makeExpr(Expr::Call, E->Text, Operands);
    E->Written.Element = Element;
  }
  return E;
}

Expr *Parser::parseMember(Expr *Object) {
  // An operator can be called by its spelling.
  StringRef Name =
      at("(", 1) && !at({"(", "[", "{", "`"}) ? take() : parseIdentifier();
  SmallVector<Expr *> Operands = {Object};
  bool IsCall = at("(");
  if (IsCall)
    parseArguments(Operands);
  return makeOperation(IsCall ? Expr::MethodCall : Expr::Member,
                       Operator::Other, Name, Object->Text, Operands);
}

void Parser::parseArguments(SmallVectorImpl<Expr *> &Arguments) {
  expect("(");
  if (accept(")"))
    return;
  parseList([&] {
    StringRef Label;
    if (at({":", ":=", "="}, 1)) {
      Label = parseIdentifier();
      take();
    }
    Arguments.emplace_back(parseExpr())->Label = Label;
  });
  expect(")");
}

Expr *Parser::parsePrimary() {
  StringRef Start = peek().Text;
  if (atClosure())
    return parseClosure();
  if (at(TokenKind::Identifier) || atQualifiedName()) {
    QualifiedName Id = parseName();
    Expr *E = makeExpr(Expr::Name, Start);
    E->Id = Id;
    return E;
  }
  if (accept({"this", "super"}))
    return makeExpr(Expr::Self, Start);
  if (at({"[", "{"}))
    return parseCollection();
  if (at("`"))
    return parseInterpolation();
  if (!accept("("))
    return parseLiteral();
  Expr *Inner = parseExpr();
  expect(")");
  Inner->Text = since(Start);
  return Inner;
}

Expr *Parser::parseLiteral() {
  StringRef Start = peek().Text;
  bool IsNegative = accept("-");
  if (!peek().isLiteral())
    expected("a value");
  Token T = peek();
  take();
  Expr *E = makeExpr(Expr::Literal, Start);
  E->Ty.Kind = T.Kind == TokenKind::Integer   ? TypeKind::Integer
               : T.Kind == TokenKind::Float   ? TypeKind::Float
               : T.Kind == TokenKind::Boolean ? TypeKind::Boolean
                                              : TypeKind::Plain;
  if (!E->Ty.isNumber())
    E->Bits = T.Text == "true";
  else if (std::optional<uint64_t> Bits = numberBits(T, IsNegative))
    E->Bits = *Bits;
  else
    fail(E->Text, diag::EK9BadNumber, E->Text);
  return E;
}

Expr *Parser::parseCollection() {
  StringRef Start = take();
  bool IsDictionary = Start == "{";
  SmallVector<Expr *> Elements;
  parseList([&] {
    Elements.push_back(parseExpr());
    if (IsDictionary) {
      expect(":");
      Elements.push_back(parseExpr());
    }
  });
  expect(IsDictionary ? "}" : "]");
  return makeExpr(Expr::Collection, Start, Elements);
}

Expr *Parser::parseInterpolation() {
  StringRef Start = take();
  SmallVector<Expr *> Parts;
  while (accept("${")) {
    Parts.push_back(parseExpr());
    expect("}");
  }
  expect("`");
  return makeExpr(Expr::Interpolation, Start, Parts);
}

} // namespace refute::ek9
