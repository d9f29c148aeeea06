//===- LateParser.cpp - Parses in a function that is complete -------------===//

#include "LateParser.h"
#include "BodyIndex.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/Template.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace refute;

/// The parser lives until the consumers are done. A second one would take over
/// its handlers of pragmas.
static Parser &parserOf(Sema &Actions) {
  return *static_cast<Parser *>(
      Actions.getPreprocessor().getCodeCompletionHandler());
}

/// The type of the lambda whose body is \p F, or null.
static const CXXRecordDecl *closureOf(const FunctionDecl &F) {
  return isLambdaCallOperator(&F) ? cast<CXXMethodDecl>(F).getParent()
                                  : nullptr;
}

LateParser::LateParser(Sema &Actions, FunctionDecl &F)
    : Actions(Actions), Reader(parserOf(Actions)), F(F),
      InFunction(Actions, &F) {
  const CXXRecordDecl *Closure = closureOf(F);
  if (Closure) {
    // Sema expects to be instantiating, and notes the init-captures there.
    LocalInstantiationScope Unused(Actions);
    Actions.RebuildLambdaScopeInfo(cast<CXXMethodDecl>(&F));
  } else {
    Actions.PushFunctionScope();
  }
  Actions.PushCompoundScope(/*IsStmtExpr=*/false);
  Reader.EnterScope(Scope::FnScope | Scope::DeclScope);
  Reader.getCurScope()->setEntity(&F);
  hideOuterLocals();
  declareTemplateParameters();
  enterBlock();
  if (Closure)
    for (const LambdaCapture &Capture : Closure->captures())
      if (Capture.capturesVariable())
        declare(*Capture.getCapturedVar());
  enterBlock();
  for (ParmVarDecl *P : F.parameters())
    declare(*P);
}

LateParser::~LateParser() {
  while (Reader.getCurScope()->getParent())
    leaveBlock();
  Actions.PopCompoundScope();
  Actions.PopFunctionScopeInfo();
}

void LateParser::enterBlock() { Reader.EnterScope(Scope::DeclScope); }

void LateParser::leaveBlock() {
  // Sema would look the declarations over for warnings.
  Scope &Block = *Reader.getCurScope();
  for (Decl *D : llvm::to_vector(Block.decls())) {
    Actions.IdResolver.RemoveDecl(cast<NamedDecl>(D));
    Block.RemoveDecl(D);
  }
  Reader.ExitScope();
}

void LateParser::declare(Decl &D) {
  Scope &Block = *Reader.getCurScope();
  if (auto *Directive = dyn_cast<UsingDirectiveDecl>(&D))
    return Block.PushUsingDirective(Directive);
  if (auto *Using = dyn_cast<BaseUsingDecl>(&D)) {
    for (Decl *Shadow : Using->shadows())
      declare(*Shadow);
    return;
  }
  if (auto *Enum = dyn_cast<EnumDecl>(&D); Enum && !Enum->isScoped())
    for (Decl *Enumerator : Enum->enumerators())
      declare(*Enumerator);
  if (auto *Parts = dyn_cast<DecompositionDecl>(&D))
    for (Decl *Binding : Parts->bindings())
      declare(*Binding);
  // The members of an anonymous union belong to the function.
  if (auto *Variable = dyn_cast<VarDecl>(&D);
      Variable && !Variable->getDeclName())
    for (Decl *Local : F.decls())
      if (auto *Member = dyn_cast<IndirectFieldDecl>(Local);
          Member && Member->getVarDecl() == Variable)
        declare(*Member);
  if (auto *Named = dyn_cast<NamedDecl>(&D);
      Named && Named->getDeclName() && !Block.isDeclScope(Named)) {
    Block.AddDecl(Named);
    Actions.IdResolver.AddDecl(Named);
  }
}

/// Hides the locals of the functions around this one.
void LateParser::hideOuterLocals() {
  for (const DeclContext *Outer = F.getLexicalParent(); Outer;
       Outer = Outer->getLexicalParent()) {
    const auto *Function = dyn_cast<FunctionDecl>(Outer);
    if (!Function)
      continue;
    for (const Decl *D : Function->decls())
      if (const auto *Named = dyn_cast<NamedDecl>(D))
        Hidden.insert(Named->getIdentifier());
    for (const ParmVarDecl *P : Function->parameters())
      Hidden.insert(P->getIdentifier());
  }
}

/// The lists of template parameters that the definition \p Pattern can name.
static SmallVector<const TemplateParameterList *>
parameterListsOf(const FunctionDecl &Pattern) {
  SmallVector<const TemplateParameterList *> Lists;
  auto AddOuter = [&](const auto *D) {
    for (unsigned I = 0; D && I < D->getNumTemplateParameterLists(); ++I)
      Lists.push_back(D->getTemplateParameterList(I));
  };
  for (const DeclContext *Outer = &Pattern; Outer;
       Outer = Outer->getLexicalParent()) {
    if (const auto *Own = cast<Decl>(Outer)->getDescribedTemplateParams())
      Lists.push_back(Own);
    AddOuter(dyn_cast<FunctionDecl>(Outer));
    AddOuter(dyn_cast<TagDecl>(Outer));
  }
  return Lists;
}

/// A declaration of \p Name that means \p Argument, or null.
static NamedDecl *aliasOf(Sema &Actions, const NamedDecl &Name,
                          const TemplateArgument &Argument) {
  ASTContext &Context = Actions.getASTContext();
  DeclContext *Unit = Context.getTranslationUnitDecl();
  SourceLocation Loc = Name.getLocation();
  if (Argument.getKind() == TemplateArgument::Type)
    return TypedefDecl::Create(
        Context, Unit, Loc, Loc, Name.getIdentifier(),
        Context.getTrivialTypeSourceInfo(Argument.getAsType(), Loc));
  if (Argument.getKind() != TemplateArgument::Integral)
    return nullptr;
  VarDecl *Constant = VarDecl::Create(
      Context, Unit, Loc, Loc, Name.getIdentifier(),
      Argument.getIntegralType().withConst(), nullptr, SC_Static);
  Constant->setConstexpr(true);
  Constant->setInit(
      Actions.BuildExpressionFromNonTypeTemplateArgument(Argument, Loc).get());
  return Constant;
}

void LateParser::declareTemplateParameters() {
  const FunctionDecl *Instance = &F, *Pattern = nullptr;
  // A lambda has no pattern of its own.
  while (Instance && !(Pattern = Instance->getTemplateInstantiationPattern()))
    Instance =
        dyn_cast_or_null<FunctionDecl>(Instance->getParentFunctionOrMethod());
  if (!Instance)
    return;
  MultiLevelTemplateArgumentList Arguments =
      Actions.getTemplateInstantiationArgs(Instance, Instance->getDeclContext(),
                                           /*Final=*/false, std::nullopt,
                                           /*RelativeToPrimary=*/false,
                                           Pattern);
  for (const TemplateParameterList *List : parameterListsOf(*Pattern))
    for (auto [Index, P] : llvm::enumerate(*List)) {
      Hidden.insert(P->getIdentifier());
      unsigned Depth = List->getDepth();
      if (Depth < Arguments.getNumLevels() &&
          Arguments.hasTemplateArgument(Depth, Index))
        if (NamedDecl *Alias = aliasOf(Actions, *P, Arguments(Depth, Index)))
          declare(*Alias);
    }
}

/// Gives the macros that \p Tokens lead to the definitions that they had at
/// \p Loc. Fails if they lead to a name that can't have the meaning it had.
bool LateParser::rewindMacros(ArrayRef<Token> Tokens, SourceLocation Loc) {
  Preprocessor &PP = Actions.getPreprocessor();
  const SourceManager &SM = PP.getSourceManager();
  // A directive at the end changes no answer about an earlier place.
  SourceLocation End = SM.getLocForEndOfFile(SM.getMainFileID());
  llvm::SmallSetVector<IdentifierInfo *, 16> Names;
  auto Collect = [&](ArrayRef<Token> From) {
    for (const Token &T : From)
      if (IdentifierInfo *Name = T.getIdentifierInfo())
        Names.insert(Name);
  };
  auto IsDeclared = [&](IdentifierInfo *Name) {
    auto Innermost = Actions.IdResolver.begin(Name);
    for (Scope *S = Reader.getCurScope();
         S->getParent() && Innermost != Actions.IdResolver.end();
         S = S->getParent())
      if (S->isDeclScope(*Innermost))
        return true;
    return false;
  };
  Collect(Tokens);
  for (size_t Next = 0; Next < Names.size(); ++Next) {
    IdentifierInfo *Name = Names[Next];
    if ((Hidden.contains(Name) && !IsDeclared(Name)) ||
        Name->isStr("_Pragma") || Name->isStr("__COUNTER__"))
      return false;
    MacroInfo *Then = PP.getMacroDefinitionAtLoc(Name, Loc).getMacroInfo();
    if (Then)
      Collect(Then->tokens());
    if (Then == PP.getMacroInfo(Name))
      continue;
    if (Then)
      PP.appendDefMacroDirective(Name, Then, End);
    else
      PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator())
                                        UndefMacroDirective(End));
  }
  return true;
}

Scope *refute::fileScope(Sema &Actions) {
  Scope *Outermost = parserOf(Actions).getCurScope();
  while (Outermost->getParent())
    Outermost = Outermost->getParent();
  return Outermost;
}

void refute::readLate(Sema &Actions, ArrayRef<Token> Tokens, bool ExpandsMacros,
                      llvm::function_ref<void(Parser &)> Read) {
  Parser &Reader = parserOf(Actions);
  // The parser stops at an `eof`, but may look one token past it.
  constexpr tok::TokenKind Ending[] = {tok::semi, tok::eof, tok::eof};
  size_t Count = Tokens.size() + std::size(Ending);
  auto Stream = std::make_unique<Token[]>(Count);
  Token *Next = llvm::copy(Tokens, Stream.get());
  for (tok::TokenKind Kind : Ending) {
    Next->startToken();
    Next->setKind(Kind);
    Next++->setLocation(Tokens.back().getLocation());
  }
  Actions.getPreprocessor().EnterTokenStream(std::move(Stream), Count,
                                             !ExpandsMacros,
                                             /*IsReinject=*/true);
  Reader.ConsumeAnyToken();
  Read(Reader);
  while (Reader.getCurToken().isNot(tok::eof))
    Reader.ConsumeAnyToken();
  Reader.ConsumeAnyToken();
}

ExprResult LateParser::read(ArrayRef<Token> Tokens) {
  ExprResult Result;
  readLate(Actions, Tokens, /*ExpandsMacros=*/true, [&](Parser &) {
    Result = Reader.ParseExpression();
    if (Reader.getCurToken().isNot(tok::semi))
      Result = ExprError();
  });
  return Result;
}

/// Whether code at \p Loc could have used what \p S names.
bool LateParser::isAvailable(const Stmt &S, SourceLocation Loc) const {
  if (const CXXRecordDecl *Closure = closureOf(F);
      Closure && isa<CXXThisExpr>(S))
    return llvm::any_of(Closure->captures(),
                        std::mem_fn(&LambdaCapture::capturesThis));
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  if (!Name)
    return true;
  const Decl *First = Name->getDecl()->getCanonicalDecl();
  // A template finds functions that are declared after it.
  if (First->isImplicit() || First->getLocation().isInvalid() ||
      Name->getDecl()->isCXXClassMember() ||
      First->getParentFunctionOrMethod() ||
      (isa<FunctionDecl>(First) && F.isTemplateInstantiation()))
    return true;
  const SourceManager &SM = Actions.getSourceManager();
  return !SM.isBeforeInTranslationUnit(Loc,
                                       SM.getFileLoc(First->getLocation()));
}

Expr *LateParser::parse(ArrayRef<Token> Tokens, SourceLocation Loc,
                        bool IsCondition) {
  if (Tokens.empty() || !rewindMacros(Tokens, Loc))
    return nullptr;
  llvm::SaveAndRestore FileScope(Actions.TUScope, fileScope(Actions));
  llvm::SaveAndRestore NoGuesses(Actions.DisableTypoCorrection, true);
  EnterExpressionEvaluationContext Evaluated(
      Actions, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  DiagnosticErrorTrap Errors(Actions.getDiagnostics());
  ExprResult Result = read(Tokens);
  if (Result.isUsable() && IsCondition)
    Result = Actions.CheckBooleanCondition(Loc, Result.get());
  if (Result.isUsable() && IsCondition)
    Result =
        Actions.ActOnFinishFullExpr(Result.get(), /*DiscardedValue=*/false);
  Actions.DiscardCleanupsInEvaluationContext();
  if (!Result.isUsable() || Errors.hasErrorOccurred() ||
      Result.get()->containsErrors() ||
      Result.get()->isInstantiationDependent())
    return nullptr;
  std::deque<StmtNode> Nodes;
  appendNodes(Result.get(), Nodes);
  return llvm::all_of(Nodes, [&](auto &N) { return isAvailable(*N.S, Loc); })
             ? Result.get()
             : nullptr;
}

Expr *LateParser::parse(ArrayRef<Token> Tokens, SourceLocation Loc) {
  return parse(Tokens, Loc, /*IsCondition=*/false);
}

Expr *LateParser::parseCondition(ArrayRef<Token> Tokens, SourceLocation Loc) {
  return parse(Tokens, Loc, /*IsCondition=*/true);
}
