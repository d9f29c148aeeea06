//===- Parser.cpp - Tokens, names and nodes -------------------------------===//

#include "Parser.h"

using namespace llvm;

namespace refute::ek9 {

void parse(ParsedModule &Module) {
  std::vector<Token> Tokens = lex(Module.File);
  if (Module.File.isValid())
    Parser(Module, std::move(Tokens)).parseModule();
}

Parser::Nested::Nested(Parser &P) : P(P) {
  if (++P.Depth > NestingLimit)
    P.fail(P.peek().Text, diag::EK9TooDeep, NestingLimit);
}

StringRef Parser::take() {
  StringRef Text = peek().Text;
  if (!Text.empty())
    Last = Text;
  Next += !at(TokenKind::End);
  return Text;
}

static std::string describe(const Token &T) {
  switch (T.Kind) {
  case TokenKind::End:
    return "the end of the file";
  case TokenKind::Newline:
    return "the end of the line";
  case TokenKind::Indent:
    return "an indented line";
  case TokenKind::Dedent:
    return "the end of the block";
  case TokenKind::String:
    return "a string";
  default:
    return "'" + T.Text.str() + "'";
  }
}

void Parser::expected(StringRef What) {
  fail(peek().Text, diag::EK9Expected, What, describe(peek()));
}

void Parser::expect(StringRef Text) {
  if (!accept(Text))
    expected("'" + Text.str() + "'");
}

StringRef Parser::since(StringRef Start) const {
  return Last.empty() ? Start : between(Start, Last);
}

unsigned Parser::afterBracket(unsigned Ahead) const {
  return peek(Ahead).Partner + 1 - Next;
}

void Parser::endLine() {
  // A line that ends in a block has ended with that block's last line.
  if (Next && Tokens[Next - 1].Kind == TokenKind::Dedent)
    return;
  if (!accept(TokenKind::Newline))
    expected("the end of the line");
}

void Parser::enterBlock() {
  if (at(TokenKind::Newline) && !atBlock())
    return fail(Last, diag::EK9NoBlock, Last);
  endLine();
  accept(TokenKind::Indent);
}

void Parser::finishBlock(function_ref<void()> Item) {
  while (!accept(TokenKind::Dedent) && !at(TokenKind::End))
    Item();
}

void Parser::parseLines(function_ref<void()> Item) {
  enterBlock();
  finishBlock([&] {
    Item();
    endLine();
  });
}

void Parser::parseList(function_ref<void()> Item) {
  do
    Item();
  while (accept(","));
}

void Parser::skipEmptyParentheses() {
  if (at("(") && at(")", 1)) {
    take();
    take();
  }
}

StringRef Parser::parseIdentifier() {
  if (!at(TokenKind::Identifier))
    expected("a name");
  return take();
}

StringRef Parser::parseModuleName() {
  StringRef Start = peek().Text;
  do {
    if (!peek().isWord())
      expected("the name of a module");
    take();
  } while (accept("."));
  return since(Start);
}

bool Parser::atQualifiedName() {
  if (Next < PlainUntil || !peek().isWord())
    return false;
  unsigned Ahead = 1;
  while (at(".", Ahead) && peek(Ahead + 1).isWord())
    Ahead += 2;
  if (at("::", Ahead))
    return true;
  PlainUntil = Next + Ahead;
  return false;
}

QualifiedName Parser::parseName() {
  QualifiedName Result;
  if (atQualifiedName()) {
    Result.Module = parseModuleName();
    take();
  }
  Result.Name = parseIdentifier();
  return Result;
}

TypeName Parser::parseType() {
  Nested Level(*this);
  TypeName Result = {parseName(), {}};
  if (at("(") && at("of", afterBracket(0)))
    skipEmptyParentheses();
  if (at("of"))
    Result.Element = parseTypeArguments();
  return Result;
}

QualifiedName Parser::parseTypeArguments() {
  expect("of");
  if (!accept("("))
    return parseType().Name;
  parseList([&] { parseType(); });
  expect(")");
  return {};
}

Expr *Parser::makeExpr(Expr::KindType Kind, StringRef Start,
                       ArrayRef<Expr *> Operands) {
  Expr &E = Module.Expressions.emplace_back();
  E.Kind = Kind;
  E.Text = E.Caret = since(Start);
  E.Operands.assign(Operands);
  for (const Expr *Operand : Operands)
    E.Height = std::max(E.Height, Operand->Height + 1);
  if (E.Height > NestingLimit)
    fail(Last, diag::EK9TooDeep, NestingLimit);
  return &E;
}

Expr *Parser::makeOperation(Expr::KindType Kind, Operator Op,
                            StringRef Spelling, StringRef Start,
                            ArrayRef<Expr *> Operands) {
  Expr *E = makeExpr(Kind, Start, Operands);
  E->Op = Op;
  E->Caret = E->Id.Name = Spelling;
  return E;
}

Expr *Parser::makeReference(Variable &Var, StringRef Text) {
  Expr *E = makeExpr(Expr::Name, Text);
  E->Text = E->Caret = Text;
  E->Var = &Var;
  return E;
}

Stmt *Parser::makeStmt(Stmt::KindType Kind, StringRef Keyword) {
  Stmt &S = Module.Statements.emplace_back();
  S.Kind = Kind;
  S.Keyword = Keyword;
  return &S;
}

Stmt *Parser::makeEvaluation(Expr *Value) {
  Stmt *S = makeStmt(Stmt::Evaluate, Value->Text);
  S->Value = Value;
  return S;
}

Stmt *Parser::makeDeclaration(Variable *Var, StringRef Start) {
  Stmt *S = makeStmt(Stmt::Declare, Start);
  S->Var = Var;
  return S;
}

Construct &Parser::makeConstruct(Construct::KindType Kind, StringRef Name) {
  Construct &C = Module.Constructs.emplace_back();
  C.Kind = Kind;
  C.Name = Name;
  C.Module = &Module;
  return C;
}

Routine &Parser::makeRoutine(Construct &Owner, StringRef Name) {
  Routine &R = Module.Routines.emplace_back();
  R.Name = Name;
  R.Owner = &Owner;
  R.HasBody = !IsExtern;
  Owner.Routines.push_back(&R);
  return R;
}

} // namespace refute::ek9
