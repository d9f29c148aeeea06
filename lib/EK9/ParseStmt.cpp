//===- ParseStmt.cpp - Parses statements ----------------------------------===//

#include "Parser.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace refute::ek9 {

static std::optional<Operator> assignmentOperator(StringRef Spelling) {
  return StringSwitch<std::optional<Operator>>(Spelling)
      .Cases({":=", "=", ":"}, Operator::Bind)
      .Case(":=?", Operator::BindIfUnset)
      .Case("?=", Operator::BindGuarded)
      .Case("+=", Operator::Add)
      .Case("-=", Operator::Sub)
      .Case("*=", Operator::Mul)
      .Case("/=", Operator::Div)
      .Cases({":=:", ":^:"}, Operator::Copy)
      .Case(":~:", Operator::Merge)
      .Default(std::nullopt);
}

Block Parser::parseBlock() {
  Block Body;
  enterBlock();
  parseStatements(Body);
  return Body;
}

void Parser::parseStatements(Block &Body) {
  finishBlock([&] {
    Body.push_back(parseStatement());
    endLine();
  });
}

Stmt *Parser::parseStatement() {
  Nested Level(*this);
  if (at({"if", "when"}))
    return parseIf();
  if (at({"assert", "throw"}) || atContextual("require")) {
    Stmt::KindType Kind = at("throw") ? Stmt::Throw : Stmt::Require;
    Stmt *S = makeStmt(Kind, take());
    S->Value = parseExpr();
    return S;
  }
  if (Stmt *S = parseCompound())
    return S;
  return parseSimpleStatement();
}

bool Parser::atDeclaration() const {
  return at(TokenKind::Identifier) &&
         (at({"<-", "as"}, 1) || at(TokenKind::Identifier, 1));
}

bool Parser::atAssignment(unsigned Ahead) const {
  return assignmentOperator(peek(Ahead).Text).has_value();
}

bool Parser::atContextual(StringRef Word) const {
  return at(Word) && (atOperand(1) || at({"-", "~", "not"}, 1));
}

Variable *Parser::parseVariable() {
  Variable &Var = Module.Variables.emplace_back();
  Var.Name = parseIdentifier();
  if (accept("<-")) {
    Var.Initialiser = parseAssignedValue();
    return &Var;
  }
  accept("as");
  Var.Written = parseType();
  // The lexer joins the `?` of a type to a `:` or `=` that follows it.
  bool IsInjected = accept("!");
  accept("?");
  if (accept({":=", "=", ":", ":~:", "?:", "?="}))
    Var.Initialiser = parseAssignedValue();
  Var.StartsEmpty = !Var.Initialiser && !IsInjected;
  if (Var.StartsEmpty && accept(":=:")) {
    if (!accept({"PATH", "HEADER", "QUERY", "REQUEST", "CONTENT", "CONTEXT"}))
      expected("a part of a request, such as 'PATH'");
    accept(TokenKind::String);
  }
  return &Var;
}

Stmt *Parser::parseSimpleStatement() {
  if (atDeclaration()) {
    Variable *Var = parseVariable();
    return makeDeclaration(Var, Var->Name);
  }
  if (!atOperand(0) || peek().isLiteral())
    expected("a statement");
  Expr *E = parseExpr(Precedence::Postfix);
  if (atAssignment(0))
    E = parseAssignment(E);
  else if (is_contained({Expr::Name, Expr::Self, Expr::Operation}, E->Kind))
    expected("an assignment or a call");
  return makeEvaluation(E);
}

Expr *Parser::parseAssignment(Expr *Target) {
  StringRef Spelling = take();
  Operator Op = assignmentOperator(Spelling).value_or(Operator::Bind);
  bool Binds = is_contained(
      {Operator::Bind, Operator::BindIfUnset, Operator::BindGuarded}, Op);
  if (!is_contained({Expr::Name, Expr::Member, Expr::Self, Expr::MethodCall},
                    Target->Kind))
    fail(Target->Text, diag::EK9NotAssignable, Target->Text);
  return makeOperation(Binds ? Expr::Assignment : Expr::Mutation, Op, Spelling,
                       Target->Text, {Target, parseAssignedValue()});
}

Expr *Parser::parseAssignedValue() {
  Nested Level(*this);
  if (at("?=", 1))
    return parseAssignment(parsePrimary());
  Stmt *S = parseCompound();
  if (!S)
    return parseExpr();
  if (S->Kind == Stmt::Evaluate && !S->Guard)
    return S->Value;
  Expr *E = makeExpr(Expr::Compound, S->Keyword);
  E->Text = E->Caret = S->Keyword;
  E->Body = S;
  return E;
}

/// Parses a statement that can also give a value, if one is here.
Stmt *Parser::parseCompound() {
  if (at({"switch", "given"}))
    return parseSwitch();
  if (at("while"))
    return parseWhile();
  if (at("do"))
    return parseDoWhile();
  if (at("for"))
    return parseFor();
  if (at("try") ||
      (at("function") && (at(TokenKind::Indent, 2) || at("<-", 2) ||
                          (at(TokenKind::Identifier, 1) && atAssignment(2)))))
    return parseTry();
  if (!atContextual("cat"))
    return nullptr;
  StringRef Start = take();
  SmallVector<Expr *> Sources;
  parseList([&] { Sources.push_back(parseExpr(Precedence::Additive)); });
  return makeEvaluation(parseStream(Start, Sources));
}

Stmt *Parser::parseGuard() {
  unsigned Ahead = 1;
  while (at(".", Ahead))
    Ahead += 2;
  if (!peek().isWord() || !(at({"<-", "as"}, 1) || atAssignment(Ahead)))
    return nullptr;
  bool Checks = at({"<-", "?=", ":=?"}, 1);
  Stmt *Guard = parseSimpleStatement();
  if (!Checks || !Module.File.isValid())
    return Guard;
  Guard->Guarded = Guard->Var ? makeReference(*Guard->Var, Guard->Var->Name)
                              : Guard->Value->Operands.front();
  return Guard;
}

/// Parses a guard, a test, or both. Null if there is no test.
Expr *Parser::parseGuardedTest(Stmt *&Guard) {
  Guard = parseGuard();
  return !Guard || accept({"with", "then"}) ? parseExpr() : nullptr;
}

Expr *Parser::hold(Stmt &S, Expr *Value) {
  if (Value->Kind == Expr::Literal)
    return Value;
  Variable &Var = Module.Variables.emplace_back();
  Var.Initialiser = Value;
  S.Setup.push_back(makeDeclaration(&Var, Value->Text));
  return makeReference(Var, Value->Text);
}

/// Enters the block of \p S, and parses the declarations that lead it.
void Parser::parseSetup(Stmt &S) {
  enterBlock();
  auto Add = [&](Variable *Var) {
    S.Setup.push_back(makeDeclaration(Var, Var->Name));
  };
  if (S.Kind == Stmt::Try)
    parseParameters(Add);
  S.Result = parseResult();
  if (S.Result)
    Add(S.Result);
}

void Parser::parseLoopBody(Stmt &S) {
  parseSetup(S);
  parseStatements(S.Body);
}

Stmt *Parser::parseIf() {
  Stmt *S = makeStmt(Stmt::If, peek().Text);
  do {
    if (!at({"if", "when"})) {
      S->Else = parseBlock();
      break;
    }
    Arm A;
    A.Keyword = take();
    A.Test = parseGuardedTest(A.Guard);
    A.Body = parseBlock();
    S->Arms.push_back(std::move(A));
  } while (accept("else"));
  return S;
}

Stmt *Parser::parseSwitch() {
  Stmt *S = makeStmt(Stmt::Switch, take());
  Expr *Subject = parseGuardedTest(S->Guard);
  if (!Subject)
    Subject = S->Guard->Var ? makeReference(*S->Guard->Var, S->Guard->Var->Name)
              : S->Guard->Value->Operands.empty()
                  ? S->Guard->Value
                  : S->Guard->Value->Operands.front();
  S->Value = Subject->Kind == Expr::Name ? Subject : hold(*S, Subject);
  parseSetup(*S);
  do {
    Arm A;
    if (!at({"case", "when"}))
      expected("'case'");
    A.Keyword = take();
    A.Test = parseCase(*S->Value);
    A.Body = parseBlock();
    S->Arms.push_back(std::move(A));
  } while (at({"case", "when"}));
  if (accept("default"))
    S->Else = parseBlock();
  if (!accept(TokenKind::Dedent))
    expected("the end of the cases");
  return S;
}

Expr *Parser::parseCase(const Expr &Subject) {
  auto ParseValue = [&] { return parseExpr(); };
  Expr *Test = parseComparison(Subject, ParseValue);
  while (at(",")) {
    StringRef Comma = take();
    Test = makeOperation(Expr::Operation, Operator::Or, Comma, Test->Text,
                         {Test, parseComparison(Subject, ParseValue)});
  }
  return Test;
}

Stmt *Parser::parseWhile() {
  Stmt *S = makeStmt(Stmt::While, take());
  S->Value = parseGuardedTest(S->Guard);
  if (!S->Value)
    expected("'with' or 'then' and a condition");
  parseLoopBody(*S);
  return S;
}

Stmt *Parser::parseDoWhile() {
  Stmt *S = makeStmt(Stmt::DoWhile, take());
  S->Guard = parseGuard();
  parseLoopBody(*S);
  expect("while");
  S->Value = parseExpr();
  return S;
}

Stmt *Parser::parseFor() {
  Stmt *S = makeStmt(Stmt::ForEach, take());
  S->Guard = parseGuard();
  if (S->Guard && !accept({"with", "then"}))
    expected("'with' or 'then'");
  S->Var = &Module.Variables.emplace_back();
  S->Var->Name = parseIdentifier();
  expect("in");
  S->Value = parseExpr();
  if (!accept("...")) {
    parseLoopBody(*S);
    return S;
  }
  // A `>` after the range starts the sink of a pipeline.
  SmallVector<Expr *> Range = {S->Value, parseExpr(Precedence::Additive)};
  if (accept("by"))
    Range.push_back(parseExpr(Precedence::Additive));
  if (at({"|", ">", ">>"}, atBlock() ? 2 : 0)) {
    // A guard only declares or assigns, so it can lead the pipeline.
    S->Kind = Stmt::Evaluate;
    S->Var = nullptr;
    S->Value = parseStream(S->Keyword, Range);
    return S;
  }
  S->Kind = Stmt::ForRange;
  S->Value = hold(*S, Range[0]);
  S->Limit = hold(*S, Range[1]);
  S->Step = Range.size() > 2 ? hold(*S, Range[2]) : nullptr;
  parseLoopBody(*S);
  return S;
}

Stmt *Parser::parseTry() {
  Stmt *S = makeStmt(Stmt::Try, take());
  S->Guard = parseGuard();
  parseLoopBody(*S);
  if (at({"catch", "handle"}) && at(TokenKind::Newline, 1)) {
    take();
    enterBlock();
    if (!at("->"))
      expected("'->' and the exception");
    parseParameters([&](Variable *Var) { S->Var = Var; });
    parseStatements(S->Else);
  }
  if (accept("finally"))
    S->Finally = parseBlock();
  return S;
}

Expr *Parser::parseStream(StringRef Start, SmallVector<Expr *> Parts) {
  TypeName Collected;
  if (at(TokenKind::Newline)) {
    parseLines([&] { parseStage(Parts, Collected); });
  } else {
    do
      parseStage(Parts, Collected);
    while (at({"|", ">", ">>"}));
  }
  Expr *E = makeExpr(Expr::Stream, Start, Parts);
  E->Caret = Start;
  E->Written = Collected;
  return E;
}

void Parser::parseStage(SmallVectorImpl<Expr *> &Parts, TypeName &Collected) {
  if (accept({">", ">>"}))
    return Parts.push_back(parsePostfix());
  expect("|");
  if (accept("collect")) {
    expect("as");
    Collected = parseType();
    return;
  }
  if (!accept({"filter", "select", "map", "group", "join", "split", "uniq",
               "sort", "flatten", "call", "async", "tee", "skip", "head",
               "tail"}))
    return expected("a stage of a pipeline, such as 'filter' or 'map'");
  accept({"with", "by", "only"});
  do {
    accept("in");
    if (atOperand(0) || at("-"))
      Parts.push_back(parseExpr(Precedence::Prefix));
  } while (accept("then"));
}

} // namespace refute::ek9
