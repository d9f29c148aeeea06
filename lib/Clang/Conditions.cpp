//===- Conditions.cpp - The tests that the user wrote ---------------------===//

#include "Conditions.h"
#include "refute/Basic/Diagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/IR/Instructions.h"

using namespace clang;
using namespace refute;
using Step = BranchOperands::Step;

/// The first place in the template behind \p Definition from which values or
/// paths may depend on its arguments. None if there is no such place; invalid
/// if it can't be told.
static std::optional<SourceLocation> firstDependence(const Decl &Definition) {
  const auto *F = dyn_cast<FunctionDecl>(&Definition);
  if (!F)
    return std::nullopt;
  const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
  if (!Pattern) {
    for (const DeclContext *Outer = F; Outer; Outer = Outer->getParent())
      if (const auto *Function = dyn_cast<FunctionDecl>(Outer);
          Function && Function->isTemplateInstantiation())
        return SourceLocation();
    return std::nullopt;
  }
  BodyIndex Body(*Pattern);
  for (const StmtNode &N : Body.nodes()) {
    const auto *E = dyn_cast<Expr>(N.S);
    if (E ? !E->isInstantiationDependent() : !isa<LabelStmt>(N.S))
      continue;
    const Stmt *Start = N.S;
    for (const StmtNode *Outer = &N; Outer; Outer = Outer->Parent)
      if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Outer->S))
        Start = Outer->S;
    return Start->getBeginLoc();
  }
  return std::nullopt;
}

/// The statements into which a `goto`, or a `switch` around them, can jump.
static llvm::DenseSet<const Stmt *> jumpedInto(const BodyIndex &Body) {
  llvm::DenseSet<const Stmt *> Found;
  auto MarkUpTo = [&](const StmtNode *N, auto IsLimit) {
    while (N && !IsLimit(N->S) && Found.insert(N->S).second)
      N = N->Parent;
  };
  for (const StmtNode &N : Body.nodes())
    if (isa<LabelStmt>(N.S))
      MarkUpTo(&N, llvm::IsaPred<Expr>);
  for (const StmtNode &N : Body.nodes())
    if (isa<SwitchCase>(N.S))
      MarkUpTo(&N, llvm::IsaPred<Expr, SwitchStmt>);
  return Found;
}

ConditionTable::ConditionTable(const llvm::Function &F, const BodyIndex &Body,
                               ArrayRef<Guard> Asserts,
                               const BranchOperands &Operands)
    : Context(Body.definition().getASTContext()),
      SM(Context.getSourceManager()),
      Dependent(firstDependence(Body.definition())),
      JumpedInto(jumpedInto(Body)) {
  llvm::SmallPtrSet<const StmtNode *, 8> Guards;
  for (const Guard &Assert : Asserts)
    if (Guards.insert(Assert.Test).second)
      addTests({Assert.Test->S, Assert.Condition,
                SM.getFileLoc(Assert.Test->S->getBeginLoc()), true},
               nullptr, nullptr);
  for (const StmtNode &N : Body.nodes())
    if (!isa<Expr>(N.S) && !Guards.contains(&N))
      addStatement(*N.S);

  for (const llvm::BasicBlock &Block : F) {
    const llvm::Instruction *Terminator = Block.getTerminator();
    Match Found;
    if (const auto *Branch = dyn_cast<llvm::BranchInst>(Terminator))
      Found = match(Operands.of(*Branch));
    else if (isa<llvm::SwitchInst>(Terminator))
      Found = {testAt(Terminator->getDebugLoc().get())};
    if (Found.Tested && isa<SwitchStmt>(Found.Tested->In->S) ==
                            isa<llvm::SwitchInst>(Terminator)) {
      ++Found.Tested->Branches;
      Matches[Terminator] = Found;
    }
  }
}

void ConditionTable::addStatement(const Stmt &S) {
  auto Add = [&](const Expr *Condition, SourceLocation Keyword,
                 const Stmt *Then, const Stmt *Else = nullptr) {
    if (Condition && isWritten(SM, Keyword))
      addTests({&S, Condition, Keyword}, Then, Else);
  };
  if (const auto *If = dyn_cast<IfStmt>(&S)) {
    Add(If->getCond(), If->getIfLoc(), If->getThen(), If->getElse());
  } else if (const auto *While = dyn_cast<WhileStmt>(&S)) {
    Add(While->getCond(), While->getWhileLoc(), While->getBody());
  } else if (const auto *For = dyn_cast<ForStmt>(&S)) {
    Add(For->getCond(), For->getForLoc(), For->getBody());
  } else if (const auto *Do = dyn_cast<DoStmt>(&S)) {
    Add(Do->getCond(), Do->getWhileLoc(), nullptr);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(&S);
             Switch && isWritten(SM, Switch->getSwitchLoc())) {
    const Expr *Value = Switch->getCond();
    Statements.push_back({&S, Value, Switch->getSwitchLoc()});
    Tests.push_back({Value, BareCondition(*Value), &Statements.back()});
    addPlace(Switch->getSwitchLoc(), Tests.back());
  }
}

void ConditionTable::addPlace(SourceLocation Loc, Test &T) {
  auto [Slot, IsNew] = Places.try_emplace(Place(SM, Loc), &T);
  if (!IsNew)
    Slot->second = nullptr;
}

void ConditionTable::addTests(Statement In, const Stmt *Then,
                              const Stmt *Else) {
  Statement *Owner = &Statements.emplace_back(std::move(In));
  auto Add = [&](const Expr *E, Test *Parent, const Stmt *WhenTrue,
                 const Stmt *WhenFalse) {
    BareCondition Says(*E);
    if (Says.Negated)
      std::swap(WhenTrue, WhenFalse);
    Tests.push_back({E, Says, Owner, Parent, {WhenFalse, WhenTrue}});
  };
  size_t Next = Tests.size();
  for (Add(Owner->Condition, nullptr, Then, Else); Next < Tests.size();
       ++Next) {
    Test &T = Tests[Next];
    if (const BinaryOperator *Connective = T.Says.connective()) {
      bool IsAnd = Connective->getOpcode() == BO_LAnd;
      Add(Connective->getLHS(), &T, IsAnd ? nullptr : T.Arms[1],
          IsAnd ? T.Arms[0] : nullptr);
      Add(Connective->getRHS(), &T, T.Arms[1], T.Arms[0]);
    } else if (isWritten(SM, T.Says.Core->getExprLoc()) &&
               !isa<AbstractConditionalOperator>(T.Says.Core)) {
      addPlace(T.Says.Core->getExprLoc(), T);
    }
  }
}

ConditionTable::Test *
ConditionTable::testAt(const llvm::DILocation *Location) const {
  auto Found = Places.find(Place(Location));
  return Found == Places.end() ? nullptr : Found->second;
}

ConditionTable::Match ConditionTable::match(ArrayRef<Step> Steps) const {
  const Step *At = llvm::find_if(Steps, [&](const Step &S) {
    return S.Kind == Step::Operand && testAt(S.Location);
  });
  if (At == Steps.end())
    return {};
  Match Found = {testAt(At->Location), At->Inverted};
  for (const Step &S : llvm::reverse(ArrayRef(Steps.begin(), At))) {
    if (S.Kind == Step::Operand)
      continue;
    // Climb to the connective whose outcomes this step joins.
    auto IsJoined = [&](const Test &Operand) {
      const Expr *Right = Operand.Parent->Says.connective()->getRHS();
      return S.Kind == Step::Join
                 ? Operand.Written == Right
                 : isa<StringLiteral>(BareCondition(*Right).Core);
    };
    Test *Operand = Found.Tested;
    while (Operand->Parent && S.Kind == Step::JoinOfLeft && !IsJoined(*Operand))
      Operand = Operand->Parent;
    if (!Operand->Parent || !IsJoined(*Operand))
      return {};
    Found = {Operand->Parent, S.Inverted};
  }
  return Found;
}

/// Whether \p In means the same in every build and instantiation.
bool ConditionTable::isPlain(Statement &In) {
  if (!In.IsPlain)
    In.IsPlain = (!Dependent || (Dependent->isValid() &&
                                 SM.isBeforeInTranslationUnit(
                                     In.Condition->getEndLoc(), *Dependent))) &&
                 !dependsOnBuild(Context, *In.Condition);
  return *In.IsPlain;
}

static bool hasStatements(const Stmt *Arm) {
  while (const auto *Attributed = dyn_cast_or_null<AttributedStmt>(Arm))
    Arm = Attributed->getSubStmt();
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Arm))
    return !llvm::all_of(Block->body(), llvm::IsaPred<NullStmt>);
  return Arm && !isa<NullStmt>(Arm);
}

/// Whether \p Arm has statements that only its test leads to.
bool ConditionTable::isWholeArm(const Stmt *Arm) const {
  return hasStatements(Arm) && !JumpedInto.contains(Arm);
}

ConditionFacts ConditionTable::factsOf(const Statement &In,
                                       const Expr &Shown) const {
  ConditionFacts Facts;
  Facts.Span = spanOf(
      Context, In.InAssert ? In.Keyword : SM.getFileLoc(Shown.getBeginLoc()),
      Shown.getSourceRange());
  Facts.Statement = spanOf(Context, In.Keyword).Caret;
  Facts.InAssert = In.InAssert;
  return Facts;
}

std::optional<ConditionFacts>
ConditionTable::caseCondition(const llvm::SwitchInst &Switch,
                              unsigned Successor, Statement &In) {
  if (In.Cases.empty())
    for (const SwitchCase *Label = cast<SwitchStmt>(In.S)->getSwitchCaseList();
         Label; Label = Label->getNextSwitchCase())
      if (const auto *Case = dyn_cast<CaseStmt>(Label)) {
        // A range is tested by further branches, which have no condition.
        if (Case->caseStmtIsGNURange()) {
          In.IsPlain = false;
          return std::nullopt;
        }
        In.Cases[llvm::APSInt(llvm::APInt(
            Case->getLHS()->EvaluateKnownConstInt(Context)))] = Case;
      }

  const Expr &Value = *In.Condition->IgnoreParenImpCasts();
  std::string Text = textOf(Context, Value);
  if (isa<BinaryOperator, ConditionalOperator>(Value))
    Text = "(" + Text + ")";
  if (Successor == 0) {
    ConditionFacts Facts = factsOf(In, Value);
    Facts.Text = message(refute::diag::MatchesNoCase, Text);
    return Facts;
  }
  auto Found = In.Cases.find(llvm::APSInt(
      (Switch.case_begin() + (Successor - 1))->getCaseValue()->getValue()));
  if (Found == In.Cases.end())
    return std::nullopt;
  const CaseStmt &Case = *Found->second;
  if (!isWritten(SM, Case.getCaseLoc()) ||
      dependsOnBuild(Context, *Case.getLHS()))
    return std::nullopt;

  ConditionFacts Facts = factsOf(In, *Case.getLHS());
  Facts.Text = Text + " == " + textOf(Context, *Case.getLHS());
  const Stmt *Arm = &Case;
  while (const auto *Shared = dyn_cast<CaseStmt>(Arm))
    Arm = Shared->getSubStmt();
  // A lone `break` is there for `-Wswitch`.
  Facts.EntersArm = !isa<DefaultStmt, BreakStmt>(Arm) && isWholeArm(Arm);
  return Facts;
}

std::optional<ConditionFacts>
ConditionTable::condition(const llvm::Instruction &Terminator,
                          unsigned Successor) {
  auto [Tested, Inverted] = Matches.lookup(&Terminator);
  if (!Tested || Tested->Branches != 1 || !isPlain(*Tested->In))
    return std::nullopt;
  if (const auto *Switch = dyn_cast<llvm::SwitchInst>(&Terminator))
    return caseCondition(*Switch, Successor, *Tested->In);
  if (!isWritten(SM, Tested->Says.Core->getExprLoc()))
    return std::nullopt;

  const Expr *Shown = Tested->Written->IgnoreImplicit()->IgnoreParens();
  if (!isWritten(SM, Shown->getExprLoc()))
    Shown = Tested->Says.Core;
  bool Truth = (Successor == 0) != Inverted;
  ConditionFacts Facts = factsOf(*Tested->In, *Shown);
  Facts.Text = Tested->Says.text(Context, Truth);
  Facts.EntersArm = isWholeArm(Tested->Arms[Truth]) &&
                    !isLogicalJoin(*Terminator.getSuccessor(Successor));
  return Facts;
}
