//===- ParseDecl.cpp - Parses what a module defines -----------------------===//

#include "Parser.h"

using namespace llvm;

namespace refute::ek9 {

void Parser::parseModule() {
  expect("defines");
  IsExtern = accept("extern");
  expect("module");
  Module.Name = parseModuleName();
  if (atBlock())
    parseLines([&] { parseSection(); });
  endLine();
  if (!at(TokenKind::End))
    expected("the end of the file");
}

void Parser::parseSection() {
  if (accept("references"))
    return parseLines([&] {
      if (!atQualifiedName())
        expected("a name of the form 'module::name'");
      Module.References.push_back(parseName());
    });
  expect("defines");
  if (accept("constant"))
    return parseLines([&] { parseConstant(); });
  if (accept("type"))
    return parseLines([&] { parseTypeDefinition(); });
  if (accept({"function", "program"}))
    return parseLines([&] { parseFunction(); });
  if (accept({"class", "record", "component"}))
    return parseLines([&] { parseAggregate(/*IsTrait=*/false); });
  if (accept("trait"))
    return parseLines([&] { parseAggregate(/*IsTrait=*/true); });
  if (accept("package"))
    return parseLines([&] { parseVariable(); });
  if (accept("service"))
    return parseLines([&] { parseService(); });
  if (accept("application"))
    return parseLines([&] { parseApplication(); });
  if (!accept("text"))
    return expected("a kind of construct, such as 'function' or 'class'");
  expect("for");
  if (!accept(TokenKind::String))
    expected("a language in quotes");
  parseLines([&] { parseText(); });
}

Construct &Parser::define(Construct::KindType Kind) {
  return *Module.Definitions.emplace_back(
      &makeConstruct(Kind, parseIdentifier()));
}

void Parser::parseConstant() {
  Construct &C = define(Construct::Constant);
  expect("<-");
  C.Value = at("`") ? parseInterpolation() : parseLiteral();
}

void Parser::parseTypeDefinition() {
  // A generic type alone only asks for its instantiation.
  if (at("of", 1) || at("(", 1) || atQualifiedName()) {
    parseType();
    return;
  }
  Construct &C = define(Construct::Aggregate);
  accept("as");
  if (at(TokenKind::Newline))
    return parseLines([&] {
      parseIdentifier();
      accept(",");
    });
  C.Kind = Construct::Alias;
  C.Base = parseType();
  if (!accept("constrain"))
    return;
  accept({"by", "as"});
  enterBlock();
  C.Value = parseConstraint();
  endLine();
  if (!accept(TokenKind::Dedent))
    expected("the end of the constraint");
}

Expr *Parser::parseConstraint() {
  Nested Level(*this);
  Expr *Left = parseConstraintTerm();
  while (at({"and", "or"})) {
    Operator Op = at("and") ? Operator::And : Operator::Or;
    StringRef Spelling = take();
    Left = makeOperation(Expr::Operation, Op, Spelling, Left->Text,
                         {Left, parseConstraintTerm()});
  }
  return Left;
}

Expr *Parser::parseConstraintTerm() {
  if (accept("(")) {
    Expr *Inner = parseConstraint();
    expect(")");
    return Inner;
  }
  return parseComparison(*makeExpr(Expr::Self, peek().Text),
                         [&] { return parseLiteral(); });
}

void Parser::parseFunction() {
  accept({"override", "default"});
  accept({"public", "protected", "private"});
  Construct &C = define(Construct::Function);
  Routine &R = makeRoutine(C, C.Name);
  skipEmptyParentheses();
  parseTypeParameters(C);
  if (accept({"extends", "is"})) {
    C.Base = parseType();
    skipEmptyParentheses();
  }
  parseQualifiers(R);
  parseRoutineBody(R);
}

void Parser::parseApplication() {
  Construct &C = define(Construct::Function);
  Routine &R = makeRoutine(C, C.Name);
  skipEmptyParentheses();
  accept("as");
  if (atBlock())
    parseLines([&] {
      R.Body.push_back(atContextual("register") ? parseRegistration()
                                                : parseStatement());
    });
}

Stmt *Parser::parseRegistration() {
  StringRef Start = take();
  SmallVector<Expr *> Objects = {parsePostfix()};
  if (accept("as")) {
    accept("isolated");
    parseName();
    skipEmptyParentheses();
  }
  accept("with");
  if (accept("aspect")) {
    expect("of");
    parseList([&] { Objects.push_back(parsePostfix()); });
  }
  return makeEvaluation(makeExpr(Expr::Collection, Start, Objects));
}

void Parser::parseAggregate(bool IsTrait) {
  Construct &C = define(Construct::Aggregate);
  C.IsTrait = IsTrait;
  parseTypeParameters(C);
  if (accept({"extends", "is"})) {
    if (IsTrait)
      parseTraits(C);
    else
      C.Base = parseType();
  }
  if (acceptTraitPreamble())
    parseTraits(C);
  accept("allow");
  if (accept("only"))
    parseList([&] { parseName(); });
  accept("as");
  C.IsOpen = accept({"abstract", "open"}) || IsTrait;
  parseMembers(C);
}

void Parser::parseText() {
  Construct &C = define(Construct::Aggregate);
  C.IsText = C.IsOpen = true;
  accept("as");
  parseLines([&] {
    Routine &R = makeRoutine(C, parseIdentifier());
    R.IsPure = true;
    skipEmptyParentheses();
    enterBlock();
    parseParameters([&](Variable *V) { R.Parameters.push_back(V); });
    finishBlock([&] {
      if (!at("`") && !at(TokenKind::String))
        expected("a string");
      R.Body.push_back(makeEvaluation(parsePrimary()));
      endLine();
    });
  });
}

void Parser::parseService() {
  Construct &C = define(Construct::Aggregate);
  accept("for");
  if (!accept(TokenKind::URI))
    expected("a path, such as ':/items'");
  accept("as");
  parseMembers(C);
}

void Parser::parseTypeParameters(Construct &C) {
  if (!accept("of") && !at("type"))
    return;
  expect("type");
  auto ParseOne = [&] {
    C.TypeParameters.push_back(parseIdentifier());
    if (accept("constrain")) {
      expect("by");
      parseType();
    }
  };
  if (!accept("("))
    return ParseOne();
  parseList(ParseOne);
  expect(")");
}

bool Parser::acceptTraitPreamble() {
  if (!at("trait", at("with")))
    return false;
  accept("with");
  take();
  accept("of");
  return true;
}

void Parser::parseTraits(Construct &C) {
  bool InParentheses = accept("(");
  parseList([&] {
    C.Traits.push_back(parseName());
    if (accept("by"))
      parseIdentifier();
  });
  if (InParentheses)
    expect(")");
}

void Parser::parseMembers(Construct &C) {
  if (!atBlock())
    return;
  parseLines([&] {
    bool IsQualifier = at({"pure", "abstract", "dispatcher", "with", "GET",
                           "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"},
                          1 + at("as", 1));
    if (IsQualifier || !atDeclaration() || at(TokenKind::Newline, 2))
      return parseMethod(C);
    C.Fields.emplace_back(parseVariable())->Kind = Variable::Field;
  });
}

void Parser::parseMethod(Construct &C) {
  bool IsDefault = at("default");
  accept({"override", "default"});
  bool IsPrivate = at("private");
  accept({"public", "protected", "private"});
  bool IsOperator = accept("operator");
  if (IsOperator && at(TokenKind::Newline))
    return IsDefault ? void() : expected("an operator");
  Routine &R = makeRoutine(C, IsOperator ? take() : parseIdentifier());
  R.IsPrivate = IsPrivate;
  R.HasBody &= !IsDefault;
  skipEmptyParentheses();
  parseQualifiers(R);
  parseRoutineBody(R);
}

void Parser::parseQualifiers(Routine &R) {
  if (accept("with")) {
    expect("application");
    accept("of");
    parseName();
    skipEmptyParentheses();
  }
  accept("as");
  R.IsPure = accept("pure");
  R.HasBody &= !accept("abstract");
  R.IsDispatcher = accept("dispatcher");
  accept("open");
  // What follows binds an operation of a service to a request.
  accept({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"});
  accept("for");
  accept(TokenKind::URI);
}

void Parser::parseRoutineBody(Routine &R) {
  if (!atBlock())
    return;
  enterBlock();
  parseParameters([&](Variable *V) { R.Parameters.push_back(V); });
  R.Result = parseResult();
  parseStatements(R.Body);
  if (R.Result && R.Result->StartsEmpty && R.Body.empty())
    R.HasBody = false;
}

void Parser::parseParameters(function_ref<void(Variable *)> Add) {
  if (!accept("->"))
    return;
  auto ParseLine = [&] { parseList([&] { Add(parseVariable()); }); };
  if (at(TokenKind::Newline))
    parseLines(ParseLine);
  else
    ParseLine();
  endLine();
}

Variable *Parser::parseResult() {
  if (!accept("<-"))
    return nullptr;
  bool IsIndented = at(TokenKind::Newline);
  if (IsIndented)
    enterBlock();
  Variable *Result = parseVariable();
  endLine();
  if (IsIndented && !accept(TokenKind::Dedent))
    expected("only one result");
  return Result;
}

/// A dynamic class or function starts as a call or as parentheses do; only what
/// follows the captures tells them apart.
bool Parser::atClosure() const {
  unsigned Ahead = at(TokenKind::Identifier);
  if (!at("(", Ahead))
    return false;
  Ahead = afterBracket(Ahead);
  if (at("is", Ahead))
    return !at({"not", "in", "empty"}, Ahead + 1);
  return at("extends", Ahead) || at("trait", Ahead + at("with", Ahead)) ||
         at("class", Ahead + at("as", Ahead));
}

Expr *Parser::parseClosure() {
  StringRef Start = peek().Text;
  Construct &C = at("(") ? makeConstruct(Construct::Aggregate, {})
                         : define(Construct::Aggregate);
  SmallVector<Expr *> Captures;
  parseArguments(Captures);
  for (const Expr *Capture : Captures) {
    Variable &Field = *C.Fields.emplace_back(&Module.Variables.emplace_back());
    Field.Kind = Variable::Field;
    Field.Name = Capture->Label.empty() ? Capture->Text : Capture->Label;
  }
  Expr *E = makeExpr(Expr::Closure, Start, Captures);
  E->Dynamic = &C;

  bool HasTraits = acceptTraitPreamble();
  if (HasTraits)
    parseTraits(C);
  else if (accept({"extends", "is"}))
    C.Base = parseType();
  skipEmptyParentheses();
  accept("as");
  if (accept("class") || HasTraits)
    parseMembers(C);
  else
    parseDynamicFunction(C);
  return E;
}

void Parser::parseDynamicFunction(Construct &C) {
  C.Kind = Construct::DynamicFunction;
  Routine &R = makeRoutine(C, C.Base.Name.Name);
  R.IsPure = accept("pure");
  accept("function");
  if (accept("(")) {
    R.Body = {parseStatement()};
    expect(")");
  } else if (atBlock()) {
    R.Body = parseBlock();
  } else {
    R.HasBody = false;
  }
}

} // namespace refute::ek9
