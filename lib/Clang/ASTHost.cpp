//===- ASTHost.cpp - Answers the engine from Clang's AST ------------------===//

#include "ASTHost.h"
#include "AssertRestorer.h"
#include "ConstantSites.h"
#include "Contracts/Contracts.h"
#include "Rebuild.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Census/Annotation.h"
#include "refute/Models/ModelLibrary.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace refute;

ASTHost::ASTHost(CompilerInstance &CI, const Generator &Lowered,
                 const Definitions &Unit, const Options &Opts)
    : CI(CI), Lowered(Lowered), Unit(Unit), Opts(Opts),
      Context(Lowered.context()),
      Preprocessed(CI.getFrontendOpts().Inputs.front().isPreprocessed()),
      Types(Context, Lowered.classes()), Suppressed(Context) {
  for (const llvm::Function &F : Lowered.module())
    if (!F.empty() && role(F) != FunctionRole::Library)
      Operands.record(F);
}

const VarDecl *ASTHost::initialisedBy(const llvm::Function &F) {
  if (!F.getName().starts_with("__cxx_global_var_init"))
    return nullptr;
  const SourceManager &SM = Context.getSourceManager();
  if (Variables.empty())
    for (const VarDecl *Variable : Unit.Variables) {
      Place End(SM, writtenRange(SM, Variable->getEndLoc()).getEnd());
      Variables.try_emplace({End.File, End.Point}, Variable);
    }
  for (const llvm::Instruction &I : llvm::instructions(F)) {
    Place At(I.getDebugLoc().get());
    auto Found = Variables.lower_bound({At.File, At.Point});
    if (At.Point.Line && Found != Variables.end() &&
        Found->first.first == At.File &&
        !(At < Place(SM, Found->second->getBeginLoc())))
      return Found->second;
  }
  return nullptr;
}

ASTHost::FunctionFacts &ASTHost::factsOf(const llvm::Function &F) {
  std::unique_ptr<FunctionFacts> &Facts = Functions[&F];
  if (Facts)
    return *Facts;
  Facts = std::make_unique<FunctionFacts>();
  if (const auto *D = dyn_cast_or_null<FunctionDecl>(Lowered.declOf(F))) {
    Facts->Declaration = D;
    FunctionRole Role = Unit.roleOf(*D);
    if (Role != FunctionRole::Library && Lowered.symbolOf(*D) == &F &&
        Lowered.errorIn(*D).empty())
      Facts->Role = Role;
  } else if ((Facts->Declaration = initialisedBy(F))) {
    Facts->Role = FunctionRole::Entry;
  }
  return *Facts;
}

FunctionRole ASTHost::role(const llvm::Function &F) { return factsOf(F).Role; }

static SourceFunction::VisibilityType visibilityOf(const FunctionDecl &F) {
  LinkageInfo Linkage = F.getLinkageAndVisibility();
  if (Linkage.getVisibility() == HiddenVisibility)
    return SourceFunction::Hidden;
  return Linkage.isVisibilityExplicit() || F.hasAttr<DLLExportAttr>()
             ? SourceFunction::Exported
             : SourceFunction::Unmarked;
}

/// The headers that declare \p F, or the template that it is made from.
static std::vector<std::string> headersOf(const FunctionDecl &F) {
  const SourceManager &SM = F.getASTContext().getSourceManager();
  const FunctionDecl *Pattern =
      F.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  std::vector<std::string> Paths;
  for (const FunctionDecl *D : (Pattern ? Pattern : &F)->redecls())
    if (OptionalFileEntryRef File = SM.getFileEntryRefForID(
            SM.getFileID(SM.getExpansionLoc(D->getLocation())));
        File && isInHeader(*D))
      Paths.emplace_back(SM.getFileManager().getCanonicalName(*File));
  return Paths;
}

const SourceFunction &ASTHost::function(const llvm::Function &F) {
  FunctionFacts &Facts = factsOf(F);
  if (Facts.Source)
    return *Facts.Source;
  Facts.Source = std::make_unique<SourceFunction>();
  SourceFunction &Source = *Facts.Source;
  if (!Facts.Declaration) {
    Source.Name = llvm::demangle(F.getName());
    return Source;
  }
  Source.Name = displayName(*Facts.Declaration);
  Source.Span = nameSpan(*Facts.Declaration);
  const auto *D = dyn_cast<FunctionDecl>(Facts.Declaration);
  if (!D)
    return Source;
  Source.IsInHeader = isInHeader(*D);
  if (Facts.Role == FunctionRole::Entry && !F.isDeclaration()) {
    Source.Visibility = visibilityOf(*D);
    Source.Headers = headersOf(*D);
    Source.KnowsHeaders = !Preprocessed;
  }
  Source.Parameters = parametersOf(*D, F, Lowered, Types);
  if (!D->getReturnType()->isVoidType())
    Source.Result = Types.get(D->getReturnType());
  if (const auto *Body = dyn_cast_or_null<CompoundStmt>(D->getBody());
      Body && Body->getLBracLoc().isFileID())
    Source.BodyStart = spanOf(Context, Body->getLBracLoc().getLocWithOffset(1));
  return Source;
}

/// The static local of a C function that is emitted as `function.name`.
static const VarDecl *staticLocal(const Generator &Lowered,
                                  const llvm::GlobalVariable &G) {
  auto [Owner, Name] = G.getName().split('.');
  const llvm::Function *F = G.getParent()->getFunction(Owner);
  const auto *D =
      F ? dyn_cast_or_null<FunctionDecl>(Lowered.declOf(*F)) : nullptr;
  if (!D)
    return nullptr;
  for (const Decl *Local : D->decls())
    if (const auto *Variable = dyn_cast<VarDecl>(Local);
        Variable && Variable->isStaticLocal() && Variable->getName() == Name)
      return Variable;
  return nullptr;
}

SourceVariable ASTHost::variable(const llvm::GlobalVariable &G) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Lowered.declOf(G));
  if (!Variable)
    Variable = staticLocal(Lowered, G);
  if (!Variable)
    return {llvm::demangle(G.getName())};
  return {Variable->isStaticLocal() ? Variable->getNameAsString()
                                    : displayName(*Variable),
          Types.get(Variable->getMostRecentDecl()->getType())};
}

BodyIndex *ASTHost::bodyOf(const llvm::Function &F) {
  FunctionFacts &Facts = factsOf(F);
  if (!Facts.Body && Facts.Declaration)
    Facts.Body = std::make_unique<BodyIndex>(
        *Facts.Declaration,
        Lowered.contracts().statementsIn(*Facts.Declaration));
  return Facts.Body.get();
}

const StmtNode *ASTHost::nodeOf(const llvm::Instruction &I, bool *IsExact) {
  BodyIndex *Body = bodyOf(*I.getFunction());
  if (!Body)
    return nullptr;
  const auto *Call = dyn_cast<llvm::CallBase>(&I);
  const auto *Callee =
      Call ? dyn_cast<llvm::GlobalValue>(Call->getCalledOperand()) : nullptr;
  const StmtNode *Exact =
      Body->nodeFor(I, Callee ? Lowered.declOf(*Callee) : nullptr);
  if (IsExact)
    *IsExact = Exact;
  return Exact ? Exact : Body->nodeAt(I);
}

/// The divisor, count or index of \p S, or null.
static const Expr *checkedOperand(const Stmt &S) {
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&S))
    return Subscript->getIdx();
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&S))
    return Call->getOperator() == OO_Subscript && Call->getNumArgs() == 2
               ? Call->getArg(1)
               : nullptr;
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  return Binary ? Binary->getRHS() : nullptr;
}

/// Whether \p E, or a subscript that it indexes, has a constant out of range.
static bool hasBadConstant(const ASTContext &Context, const Expr *E) {
  while (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
    E = Subscript->getBase()->IgnoreParenImpCasts();
    const auto *Array = Context.getAsConstantArrayType(E->getType());
    Expr::EvalResult Index;
    if (Array && Subscript->getIdx()->EvaluateAsInt(Index, Context) &&
        (Index.Val.getInt().isNegative() ||
         Index.Val.getInt().uge(Array->getZExtSize())))
      return true;
  }
  return false;
}

/// Whether Sema finds the fault \p C of \p E by itself, from a constant.
static bool clangWarns(const ASTContext &Context, const Expr &E, Check C) {
  if (C == Check::Bounds)
    return hasBadConstant(Context, &E);
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  Expr::EvalResult Value;
  return (C == Check::DivZero || C == Check::Shift) && Binary &&
         Binary->getRHS()->EvaluateAsInt(Value, Context);
}

SiteFacts ASTHost::site(const llvm::Instruction &I, Check C) {
  const llvm::Function &F = *I.getFunction();
  SiteFacts Facts;
  bool IsExact = false;
  const StmtNode *N = Annotation::is(I, Annotation::ExitInvariant)
                          ? nullptr
                          : nodeOf(I, &IsExact);
  const Expr *E = N ? dyn_cast<Expr>(N->S) : nullptr;
  if (E && isa<llvm::LoadInst, llvm::StoreInst>(I))
    if (const Expr *Element = bodyOf(F)->elementOf(I)) {
      E = Element;
      IsExact = true;
    }

  SourceLocation Loc;
  if (N) {
    const auto *Call = dyn_cast<llvm::CallBase>(&I);
    Loc = E ? E->getExprLoc() : N->S->getBeginLoc();
    Facts.InMacro = !isWritten(Context.getSourceManager(), Loc);
    Facts.Span =
        Call && C == Check::Assert
            ? assertion(*Call).Span
            : spanOf(Context, Loc, E ? E->getSourceRange() : SourceRange());
  } else {
    Facts.Span = function(F).Span;
    Loc = decodeLocation(Facts.Span.HostCaret);
  }
  if (IsExact) {
    if (const Expr *Operand = checkedOperand(*E))
      Facts.OperandText = textOf(Context, *Operand->IgnoreParenImpCasts());
    Facts.HostWarns = clangWarns(Context, *E, C);
  }
  if (const NamedDecl *Declaration = factsOf(F).Declaration)
    Facts.Suppressed = Suppressed.covers(*Declaration, Loc, C);
  if (N && isInRestoredCondition(*N))
    Facts.Suppressed = true;
  return Facts;
}

bool ASTHost::isAssert(const llvm::CallBase &Call, bool Aborts) {
  const llvm::Function *Callee = Call.getCalledFunction();
  // The engine has read a body that is visible, and found another end.
  if (!Aborts && !(Callee && Callee->isDeclaration() &&
                   mayBeHandler(Call, Callee->getName())))
    return false;
  const SourceManager &SM = Context.getSourceManager();
  const StmtNode *N = nodeOf(Call);
  if (!N || isWritten(SM, N->S->getBeginLoc()))
    return false;
  std::optional<Guard> Around = guardOf(SM, *N);
  if (!Around ||
      !(Aborts || isHandler(Context, *N, *Around, Callee->getName())))
    return false;
  Handlers.insert(&Call);
  return true;
}

AssertFacts ASTHost::assertion(const llvm::CallBase &Handler) {
  const StmtNode *N = nodeOf(Handler);
  AssertFacts Facts = N ? describeAssert(Context, Handler, *N)
                        : AssertFacts{function(*Handler.getFunction()).Span,
                                      refute::diag::Unnamed,
                                      {}};
  if (std::optional<Annotation> Stated = Annotation::of(Handler))
    Facts.Text = Stated->Text;
  // Many functions share an invariant, and each gets its own warning.
  if (Annotation::is(Handler, Annotation::ExitInvariant))
    Facts.Span = function(*Handler.getFunction()).Span;
  return Facts;
}

bool ASTHost::callsHandler(const llvm::CallBase &Call) {
  if (Handlers.contains(&Call))
    return true;
  const llvm::Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return false;
  auto Asked = Opts.Models.find(Callee->getName());
  if (Asked == Opts.Models.end() && !Opts.Models.empty())
    Asked = Opts.Models.find(function(*Callee).Name);
  return builtinHas(Asked == Opts.Models.end() ? Callee->getName()
                                               : StringRef(Asked->second.Like),
                    Primitive::FailAssert);
}

ConditionTable *ASTHost::conditionsOf(const llvm::Function &F) {
  FunctionFacts &Facts = factsOf(F);
  if (Facts.Conditions || Facts.Role == FunctionRole::Library || Preprocessed)
    return Facts.Conditions.get();
  SmallVector<Guard> Asserts;
  for (const llvm::Instruction &I : llvm::instructions(F))
    if (const auto *Call = dyn_cast<llvm::CallBase>(&I);
        Call && callsHandler(*Call))
      if (const StmtNode *N = nodeOf(I))
        if (std::optional<Guard> G = guardOf(Context.getSourceManager(), *N))
          Asserts.push_back(*G);
  Facts.Conditions =
      std::make_unique<ConditionTable>(F, *bodyOf(F), Asserts, Operands);
  return Facts.Conditions.get();
}

std::optional<ConditionFacts>
ASTHost::condition(const llvm::Instruction &Terminator, unsigned Successor) {
  const llvm::Function &F = *Terminator.getFunction();
  ConditionTable *Table = conditionsOf(F);
  std::optional<ConditionFacts> Facts =
      Table ? Table->condition(Terminator, Successor) : std::nullopt;
  // `site` can't tell the labels of a switch apart, nor see the line of one
  // operand. A suppressed arm is no arm to report.
  if (Facts && Facts->EntersArm)
    Facts->EntersArm = !Suppressed.covers(*factsOf(F).Declaration,
                                          decodeLocation(Facts->Span.HostCaret),
                                          Check::DeadBranch);
  if (Facts)
    Facts->Section =
        Unit.skippedBefore(Context.getSourceManager().getExpansionLoc(
            decodeLocation(Facts->Span.HostCaret)));
  return Facts;
}

SourceVariable ASTHost::argumentTarget(const llvm::CallBase &Call,
                                       unsigned ArgNo) {
  bool IsExact = false;
  const StmtNode *N = nodeOf(Call, &IsExact);
  if (!IsExact ||
      !llvm::is_contained({Stmt::CallExprClass, Stmt::CXXOperatorCallExprClass},
                          N->S->getStmtClass()) ||
      cast<CallExpr>(N->S)->getNumArgs() != Call.arg_size())
    return {};
  const Expr *Argument = cast<CallExpr>(N->S)->getArg(ArgNo);
  const Expr *Target = Argument->IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Target);
      Address && Address->getOpcode() == UO_AddrOf)
    Target = Address->getSubExpr()->IgnoreParens();
  else if (!Argument->isGLValue() && !Target->getType()->isArrayType())
    return {};
  if (!isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr>(Target))
    return {};
  return {textOf(Context, *Target), Types.get(Target->getType())};
}

std::vector<ConstantSite> ASTHost::constantSites(const llvm::Function &F) {
  BodyIndex *Body = bodyOf(F);
  return Body ? findConstantSites(*Body, F) : std::vector<ConstantSite>();
}

AssertPlace ASTHost::assertPlace(const llvm::Function &F) {
  return assertPlaceAt(CI, function(F).BodyStart);
}

std::optional<BuildFacts> ASTHost::build() { return buildFactsOf(CI); }
