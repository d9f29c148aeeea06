//===- Parser.h - The recursive-descent parser of EK9 -----------*- C++ -*-===//

#ifndef REFUTE_LIB_EK9_PARSER_H
#define REFUTE_LIB_EK9_PARSER_H

#include "refute/EK9/Lexer.h"
#include "refute/EK9/Phases.h"

namespace refute::ek9 {

/// How tightly an operator binds, from loosest to tightest.
enum class Precedence : uint8_t {
  Ternary,
  Logical,
  Membership,
  Contains,
  Matches,
  Extremum,
  Equality,
  Relational,
  Compare,
  Shift,
  Additive,
  Multiplicative,
  Power,
  Not,
  Empty,
  Negate,
  Coalesce,
  Prefix,
  Postfix
};

/// Never backtracks. After an error it sees only the end of the file, so every
/// rule returns at once with nodes that are well-formed but mean nothing.
class Parser {
public:
  Parser(ParsedModule &Module, std::vector<Token> Tokens)
      : Module(Module), Tokens(std::move(Tokens)) {}

  void parseModule();

private:
  using Spellings = std::initializer_list<llvm::StringRef>;

  /// Counts a level of nesting while it lives.
  class Nested {
  public:
    explicit Nested(Parser &P);
    ~Nested() { --P.Depth; }

  private:
    Parser &P;
  };

  // Tokens and names: Parser.cpp.
  const Token &peek(unsigned Ahead = 0) const {
    return Tokens[std::min(Next + Ahead, Tokens.size() - 1)];
  }
  bool at(TokenKind Kind, unsigned Ahead = 0) const {
    return peek(Ahead).Kind == Kind;
  }
  bool at(llvm::StringRef Text, unsigned Ahead = 0) const {
    return peek(Ahead).Text == Text;
  }
  bool at(Spellings Texts, unsigned Ahead = 0) const {
    return llvm::is_contained(Texts, peek(Ahead).Text);
  }
  llvm::StringRef take();
  template <typename T = Spellings> bool accept(const T &Wanted) {
    bool Found = at(Wanted);
    if (Found)
      take();
    return Found;
  }
  void expect(llvm::StringRef Text);
  void expected(llvm::StringRef What);
  template <typename... Ts>
  void fail(llvm::StringRef At, const char *Format, const Ts &...Arguments) {
    if (Module.File.isValid())
      Module.File.error(At, Format, Arguments...);
    Next = Tokens.size() - 1;
  }
  /// The text from \p Start to the end of the last token taken.
  llvm::StringRef since(llvm::StringRef Start) const;
  /// How far ahead the token after the bracket at \p Ahead is.
  unsigned afterBracket(unsigned Ahead) const;
  bool atBlock() const {
    return at(TokenKind::Newline) && at(TokenKind::Indent, 1);
  }
  void endLine();
  void enterBlock();
  /// Calls \p Item until the block ends.
  void finishBlock(llvm::function_ref<void()> Item);
  /// Parses an indented block of which each line is an \p Item.
  void parseLines(llvm::function_ref<void()> Item);
  void parseList(llvm::function_ref<void()> Item);
  void skipEmptyParentheses();
  llvm::StringRef parseIdentifier();
  llvm::StringRef parseModuleName();
  bool atQualifiedName();
  QualifiedName parseName();
  TypeName parseType();
  QualifiedName parseTypeArguments();

  // Nodes: Parser.cpp.
  Expr *makeExpr(Expr::KindType Kind, llvm::StringRef Start,
                 llvm::ArrayRef<Expr *> Operands = {});
  Expr *makeOperation(Expr::KindType Kind, Operator Op,
                      llvm::StringRef Spelling, llvm::StringRef Start,
                      llvm::ArrayRef<Expr *> Operands);
  Expr *makeReference(Variable &Var, llvm::StringRef Text);
  Stmt *makeStmt(Stmt::KindType Kind, llvm::StringRef Keyword);
  Stmt *makeEvaluation(Expr *Value);
  Stmt *makeDeclaration(Variable *Var, llvm::StringRef Start);
  Construct &makeConstruct(Construct::KindType Kind, llvm::StringRef Name);
  Routine &makeRoutine(Construct &Owner, llvm::StringRef Name);

  // Declarations: ParseDecl.cpp.
  void parseSection();
  Construct &define(Construct::KindType Kind);
  void parseConstant();
  void parseTypeDefinition();
  Expr *parseConstraint();
  Expr *parseConstraintTerm();
  void parseFunction();
  void parseApplication();
  Stmt *parseRegistration();
  void parseAggregate(bool IsTrait);
  void parseText();
  void parseService();
  void parseTypeParameters(Construct &C);
  bool acceptTraitPreamble();
  void parseTraits(Construct &C);
  void parseMembers(Construct &C);
  void parseMethod(Construct &C);
  void parseQualifiers(Routine &R);
  void parseRoutineBody(Routine &R);
  void parseParameters(llvm::function_ref<void(Variable *)> Add);
  Variable *parseResult();
  bool atClosure() const;
  Expr *parseClosure();
  void parseDynamicFunction(Construct &C);

  // Statements: ParseStmt.cpp.
  Block parseBlock();
  void parseStatements(Block &Body);
  Stmt *parseStatement();
  bool atDeclaration() const;
  bool atAssignment(unsigned Ahead) const;
  /// Whether \p Word is here, and is not the name of a variable.
  bool atContextual(llvm::StringRef Word) const;
  Variable *parseVariable();
  Stmt *parseSimpleStatement();
  Expr *parseAssignment(Expr *Target);
  Expr *parseAssignedValue();
  Stmt *parseCompound();
  Stmt *parseGuard();
  Expr *parseGuardedTest(Stmt *&Guard);
  /// A reference to \p Value, which \p S evaluates once.
  Expr *hold(Stmt &S, Expr *Value);
  void parseSetup(Stmt &S);
  void parseLoopBody(Stmt &S);
  Stmt *parseIf();
  Stmt *parseSwitch();
  Expr *parseCase(const Expr &Subject);
  Stmt *parseWhile();
  Stmt *parseDoWhile();
  Stmt *parseFor();
  Stmt *parseTry();
  Expr *parseStream(llvm::StringRef Start, llvm::SmallVector<Expr *> Parts);
  void parseStage(llvm::SmallVectorImpl<Expr *> &Parts, TypeName &Collected);

  // Expressions: ParseExpr.cpp.
  Expr *parseExpr(Precedence Least = Precedence::Ternary);
  /// Null if no operator that binds at least as \p Least does follows.
  Expr *parseInfix(Expr *Left, Precedence Least);
  Expr *parseWordTest(Expr *Left, Precedence Least);
  Expr *parseTernary(Expr *Condition);
  /// Compares \p Subject by the operator that is here, or else by `==`.
  Expr *parseComparison(const Expr &Subject,
                        llvm::function_ref<Expr *()> ParseValue);
  bool atOperand(unsigned Ahead) const;
  Expr *parsePrefix();
  Expr *parsePostfix();
  Expr *parseMember(Expr *Object);
  void parseArguments(llvm::SmallVectorImpl<Expr *> &Arguments);
  Expr *parsePrimary();
  Expr *parseLiteral();
  Expr *parseCollection();
  Expr *parseInterpolation();

  ParsedModule &Module;
  std::vector<Token> Tokens;
  size_t Next = 0;
  /// The last token taken that has text.
  llvm::StringRef Last;
  /// Where the last dotted name that no `::` follows ends.
  size_t PlainUntil = 0;
  unsigned Depth = 0;
  bool IsExtern = false;
};

} // namespace refute::ek9

#endif // REFUTE_LIB_EK9_PARSER_H
