//===- AssertRestorer.cpp - Puts switched-off asserts back ----------------===//

#include "AssertRestorer.h"
#include "BodyIndex.h"
#include "LateParser.h"
#include "NamedValues.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace refute;

/// Whether \p A expands to a node of its own, such as `(void)0` or a `do`
/// statement. The others are placed by their position among the statements.
static bool leavesNode(const DisabledAssert &A) {
  ArrayRef<Token> Body = A.Macro->tokens();
  if (Body.empty())
    return false;
  return A.Name->isStr("assert") || Body.front().is(tok::kw_do) ||
         (Body.front().isOneOf(tok::l_paren, tok::kw_static_cast) &&
          llvm::any_of(Body.take_front(3),
                       [](const Token &T) { return T.is(tok::kw_void); }));
}

/// One pass over a body, which keeps the parser's scopes in step.
class AssertRestorer::Walk {
public:
  Walk(AssertRestorer &Owner, FunctionDecl &F,
       ArrayRef<DisabledAssert> Asserts);

  /// What takes the place of \p S; itself if at most its children change.
  Stmt *rewrite(Stmt *S);

private:
  bool holdsAssert(const Stmt &S) const;
  const DisabledAssert *assertBehind(const Stmt &S) const;
  Expr *codeFor(const DisabledAssert &A, bool MayTest);
  Expr *atRunTime(Expr *Code, SourceLocation Loc);
  void takePlaced(SourceLocation Limit, const Stmt *Next,
                  SmallVectorImpl<Stmt *> &Out);
  Stmt *rewriteStatement(Stmt *S);
  Stmt *rewriteBlock(CompoundStmt &Block, bool HasValue);
  Stmt *rewriteChildren(Stmt &S);

  AssertRestorer &Owner;
  ASTContext &Context;
  SourceManager &SM;
  FunctionDecl &F;
  LateParser Parser;
  /// The asserts that leave a node, by the location of their names.
  llvm::DenseMap<SourceLocation, const DisabledAssert *> ByName;
  /// The others that are yet to come, the next one last.
  SmallVector<const DisabledAssert *> Unplaced;
  /// The nodes of the template. Its instances share those that depend on
  /// nothing, so these must be copied to be changed.
  llvm::DenseSet<const Stmt *> Shared;
};

AssertRestorer::Walk::Walk(AssertRestorer &Owner, FunctionDecl &F,
                           ArrayRef<DisabledAssert> Asserts)
    : Owner(Owner), Context(F.getASTContext()), SM(Context.getSourceManager()),
      F(F), Parser(Owner.Actions, F) {
  for (const DisabledAssert &A : llvm::reverse(Asserts))
    if (leavesNode(A))
      ByName[A.Use.getBegin()] = &A;
    else
      Unplaced.push_back(&A);

  std::deque<StmtNode> Nodes;
  for (const DeclContext *Outer = &F; Outer; Outer = Outer->getParent())
    if (const auto *Instance = dyn_cast<FunctionDecl>(Outer))
      if (const auto *Pattern = Instance->getTemplateInstantiationPattern())
        appendNodes(Pattern->getBody(), Nodes);
  for (size_t Next = 0; Next < Nodes.size(); ++Next) {
    Shared.insert(Nodes[Next].S);
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Nodes[Next].S))
      appendNodes(Lambda->getBody(), Nodes);
  }
}

bool AssertRestorer::Walk::holdsAssert(const Stmt &S) const {
  CharSourceRange Range = SM.getExpansionRange(S.getSourceRange());
  return !Owner.Disabled.between(Range.getBegin(), Range.getEnd()).empty();
}

const DisabledAssert *AssertRestorer::Walk::assertBehind(const Stmt &S) const {
  if (!isa<DoStmt>(S) && !(isa<ParenExpr, ExplicitCastExpr>(S) &&
                           cast<Expr>(S).getType()->isVoidType()))
    return nullptr;
  for (SourceLocation Loc = S.getBeginLoc(); Loc.isMacroID();) {
    if (SM.isMacroArgExpansion(Loc)) {
      Loc = SM.getImmediateSpellingLoc(Loc);
      continue;
    }
    Loc = SM.getImmediateExpansionRange(Loc).getBegin();
    if (const DisabledAssert *A = ByName.lookup(Loc))
      return A;
  }
  return nullptr;
}

/// Keeps \p Code out of constant evaluation, which must go as it did.
Expr *AssertRestorer::Walk::atRunTime(Expr *Code, SourceLocation Loc) {
  if (!F.isConstexpr())
    return Code;
  Token Call[3];
  for (auto [T, Kind] : llvm::zip(
           Call, std::array{tok::identifier, tok::l_paren, tok::r_paren})) {
    T.startToken();
    T.setKind(Kind);
    T.setLocation(Loc);
  }
  Call[0].setIdentifierInfo(
      &Context.Idents.get("__builtin_is_constant_evaluated"));
  Expr *IsConstant = Parser.parseCondition(Call, SM.getFileLoc(Loc));
  return IsConstant ? makeUnless(Context, IsConstant, Code, Loc) : nullptr;
}

/// Null if \p A has nothing to test or to name.
Expr *AssertRestorer::Walk::codeFor(const DisabledAssert &A, bool MayTest) {
  // As a token of the macro's body, it is reported like one of a live assert.
  SourceLocation Loc = SM.createExpansionLoc(
      A.Macro->getDefinitionLoc(), A.Use.getBegin(), A.Use.getEnd(), 1);
  ArrayRef<Token> First = ArrayRef(A.Arguments).take_until([](const Token &T) {
    return T.is(tok::eof);
  });
  if (MayTest && A.IsContract && Owner.ReadsConditions)
    if (Expr *Condition = Parser.parseCondition(First, A.InFile);
        Condition && !Owner.Effects.mayOccurIn(Condition))
      return atRunTime(
          makeUnless(Context, Condition,
                     makeCall(Context, Marker::SwitchedOffFailure, Loc), Loc),
          Loc);
  SmallVector<Expr *> Values = namedValues(A.Arguments, A.InFile, Parser);
  if (Values.empty())
    return nullptr;
  return atRunTime(makeCall(Context, Marker::UncheckedAssert, Loc, Values),
                   Loc);
}

/// Appends the code of the asserts up to \p Limit. One is tested only if \p
/// Next is its own semicolon, as nothing else makes its place certain.
void AssertRestorer::Walk::takePlaced(SourceLocation Limit, const Stmt *Next,
                                      SmallVectorImpl<Stmt *> &Out) {
  while (!Unplaced.empty() && Unplaced.back()->InFile <= SM.getFileLoc(Limit)) {
    const DisabledAssert &A = *Unplaced.pop_back_val();
    std::optional<Token> After;
    if (A.Use.getBegin().isFileID() && isa_and_present<NullStmt>(Next))
      After = Lexer::findNextToken(A.Use.getEnd(), SM, Context.getLangOpts());
    if (Expr *Code = codeFor(A, After && After->getLocation() == Limit))
      Out.push_back(Code);
  }
}

/// Skips a statement without asserts, and notes what it declares.
Stmt *AssertRestorer::Walk::rewriteStatement(Stmt *S) {
  Stmt *Inner = S;
  while (isa<LabelStmt, SwitchCase, AttributedStmt>(Inner))
    Inner =
        *std::next(Inner->child_begin(),
                   std::distance(Inner->child_begin(), Inner->child_end()) - 1);
  if (auto *Declarations = dyn_cast<DeclStmt>(Inner))
    for (Decl *D : Declarations->decls())
      Parser.declare(*D);
  if (!isa<NullStmt>(Inner) && !holdsAssert(*S))
    return S;
  Stmt *New = rewrite(S);
  // What is left stands in a lambda, or where no statement can go.
  SourceLocation End = SM.getFileLoc(S->getEndLoc());
  while (!Unplaced.empty() && Unplaced.back()->InFile < End)
    Unplaced.pop_back();
  return New;
}

/// \p HasValue tells that the last statement must stay the last.
Stmt *AssertRestorer::Walk::rewriteBlock(CompoundStmt &Block, bool HasValue) {
  SmallVector<Stmt *> Body;
  Parser.enterBlock();
  for (Stmt *S : Block.body()) {
    takePlaced(S->getBeginLoc(), S, Body);
    Body.push_back(rewriteStatement(S));
  }
  if (!HasValue)
    takePlaced(Block.getRBracLoc(), nullptr, Body);
  Parser.leaveBlock();
  if (llvm::equal(Body, Block.body()))
    return &Block;
  return CompoundStmt::Create(Context, Body,
                              Block.getStoredFPFeaturesOrDefault(),
                              Block.getLBracLoc(), Block.getRBracLoc());
}

Stmt *AssertRestorer::Walk::rewriteChildren(Stmt &S) {
  bool HasScope = isa<IfStmt, SwitchStmt, WhileStmt, ForStmt, CXXForRangeStmt,
                      CXXCatchStmt>(S);
  if (HasScope)
    Parser.enterBlock();
  if (auto *Catch = dyn_cast<CXXCatchStmt>(&S);
      Catch && Catch->getExceptionDecl())
    Parser.declare(*Catch->getExceptionDecl());
  Stmt *Result = &S;
  for (Stmt *&Child : S.children()) {
    if (!Child)
      continue;
    Stmt *New = isa<StmtExpr>(S)
                    ? rewriteBlock(*cast<CompoundStmt>(Child), true)
                : HasScope || isa<DoStmt>(S) ? rewriteStatement(Child)
                                             : rewrite(Child);
    if (New == Child)
      continue;
    if (!Shared.contains(&S))
      Owner.Edits.replace(Child, New);
    else if (auto *Do = dyn_cast<DoStmt>(&S); Do && Child == Do->getBody())
      Result = new (Context) DoStmt(New, Do->getCond(), Do->getDoLoc(),
                                    Do->getWhileLoc(), Do->getRParenLoc());
  }
  if (HasScope)
    Parser.leaveBlock();
  return Result;
}

Stmt *AssertRestorer::Walk::rewrite(Stmt *S) {
  SmallVector<Stmt *, 2> Sequence;
  if (const DisabledAssert *A = assertBehind(*S)) {
    Expr *Code = codeFor(*A, /*MayTest=*/true);
    if (!Code)
      return S;
    if (auto *E = dyn_cast<Expr>(S))
      return makeComma(Context, Code, E, E->getBeginLoc());
    Sequence.push_back(Code);
  } else if (isa<NullStmt>(S)) {
    takePlaced(S->getBeginLoc(), S, Sequence);
  } else if (auto *Block = dyn_cast<CompoundStmt>(S)) {
    return rewriteBlock(*Block, /*HasValue=*/false);
  } else if (!isa<LambdaExpr, BlockExpr, CapturedStmt, CoroutineBodyStmt,
                  ConstantExpr, UnaryExprOrTypeTraitExpr, PseudoObjectExpr>(
                 S)) {
    return rewriteChildren(*S);
  }
  if (Sequence.empty())
    return S;
  Sequence.push_back(S);
  return CompoundStmt::Create(Context, Sequence, {}, S->getBeginLoc(),
                              S->getEndLoc());
}

void AssertRestorer::restore(FunctionDecl &F) {
  const SourceManager &SM = Actions.getSourceManager();
  Stmt *Body = F.getBody();
  if (!Body)
    return;
  ArrayRef<DisabledAssert> Asserts =
      Disabled.between(SM.getFileLoc(Body->getBeginLoc()),
                       writtenRange(SM, Body->getEndLoc()).getEnd());
  if (Asserts.empty())
    return;
  if (Stmt *New = Walk(*this, F, Asserts).rewrite(Body); New != Body)
    Edits.replaceBody(F, New);
}

bool refute::isInRestoredCondition(const StmtNode &N) {
  for (const StmtNode *Part = &N; Part->Parent; Part = Part->Parent)
    if (const auto *Test = dyn_cast<ConditionalOperator>(Part->Parent->S);
        Test && Test->getCond() == Part->S &&
        isCallOf(*Test->getFalseExpr(), Marker::SwitchedOffFailure))
      return true;
  return false;
}
