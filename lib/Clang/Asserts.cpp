//===- Asserts.cpp - Finds the assert around a failing call ---------------===//

#include "Asserts.h"
#include "AssertMacros.h"
#include "BareCondition.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace refute;

/// The test that the parent of \p Arm makes before it runs \p Arm, if any.
static std::optional<Guard> testBefore(const StmtNode &Arm) {
  const StmtNode *Test = Arm.Parent;
  if (const auto *If = dyn_cast<IfStmt>(Test->S)) {
    if (If->getCond() && (Arm.S == If->getThen() || Arm.S == If->getElse()))
      return Guard{Test, If->getCond(), Arm.S == If->getThen()};
  } else if (const auto *While = dyn_cast<WhileStmt>(Test->S)) {
    if (Arm.S == While->getBody())
      return Guard{Test, While->getCond(), true};
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Test->S)) {
    if (Arm.S != Choice->getCond())
      return Guard{Test, Choice->getCond(), Arm.S == Choice->getTrueExpr()};
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(Test->S)) {
    if (Binary->isLogicalOp() && Arm.S == Binary->getRHS())
      return Guard{Test, Binary->getLHS(), Binary->getOpcode() == BO_LAnd};
  }
  return std::nullopt;
}

/// The keyword or operator of a test, or the start of anything else.
static SourceLocation ownToken(const Stmt &S) {
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&S))
    return Choice->getQuestionLoc();
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return Binary->getOperatorLoc();
  return S.getBeginLoc();
}

bool refute::usesArgument(const SourceManager &SM, const Expr &Condition) {
  std::deque<StmtNode> Nodes;
  appendNodes(&Condition, Nodes);
  return llvm::any_of(Nodes, [&](const StmtNode &N) {
    return N.S->children().empty() &&
           SM.isMacroArgExpansion(N.S->getBeginLoc());
  });
}

std::optional<Guard> refute::guardOf(const SourceManager &SM,
                                     const StmtNode &Call) {
  SourceLocation Own = Call.S->getBeginLoc();
  std::optional<Guard> Nearest;
  for (const StmtNode *Arm = &Call; Arm->Parent; Arm = Arm->Parent) {
    std::optional<Guard> Found = testBefore(*Arm);
    if (!Found)
      continue;
    // A test that was made up for the call has its location.
    if (isWritten(SM, Own) || ownToken(*Found->Test->S) == Own)
      return Found;
    if (SM.getFileLoc(ownToken(*Found->Test->S)) != SM.getFileLoc(Own))
      break;
    // Tests further in only choose how to report the failure.
    if (usesArgument(SM, *Found->Condition))
      return Found;
    if (!Nearest)
      Nearest = Found;
  }
  return Nearest;
}

bool refute::mayBeHandler(const llvm::CallBase &Call, StringRef CalleeName) {
  // A caller may count on such an end, so the test before it is a guard.
  if (isListed(CalleeName, AssertName::Escape))
    return false;
  return isListed(CalleeName, AssertName::Handler) ||
         (!isListed(CalleeName, AssertName::ErrorReport) &&
          llvm::any_of(Call.args(), llvm::IsaPred<llvm::GlobalVariable>));
}

bool refute::isHandler(const ASTContext &Context, const StmtNode &Call,
                       const Guard &Around, StringRef CalleeName) {
  if (isListed(CalleeName, AssertName::Handler))
    return true;
  const SourceManager &SM = Context.getSourceManager();
  auto IsQuotedArgument = [&](SourceLocation Token) {
    return SM.isWrittenInScratchSpace(SM.getSpellingLoc(Token)) &&
           *SM.getCharacterData(SM.getSpellingLoc(
               SM.getImmediateExpansionRange(Token).getBegin())) == '#';
  };
  return usesArgument(SM, *Around.Condition) &&
         llvm::any_of(Call.S->children(), [&](const Stmt *Operand) {
           const auto *Text =
               dyn_cast<StringLiteral>(cast<Expr>(Operand)->IgnoreParenCasts());
           return Text && std::any_of(Text->tokloc_begin(), Text->tokloc_end(),
                                      IsQuotedArgument);
         });
}

/// At most how many branches the code of \p Around takes up to \p Call.
static unsigned countBranches(const ASTContext &Context, const Guard &Around,
                              const StmtNode &Call) {
  if (Around.Condition->isEvaluatable(Context))
    return 0;
  std::deque<StmtNode> Nodes;
  appendNodes(Around.Test->S, Nodes);
  unsigned Count = 0;
  for (const StmtNode &N : Nodes) {
    if (N.S == Call.S)
      break;
    const auto *Binary = dyn_cast<BinaryOperator>(N.S);
    Count += Binary ? Binary->isLogicalOp()
                    : isa<IfStmt, WhileStmt, AbstractConditionalOperator>(N.S);
  }
  return Count;
}

/// The last \p Limit branches before \p Handler that lie in \p Range. Blocks
/// stand in the order of the source.
static SmallVector<const llvm::Instruction *, 2>
branchesBefore(const SourceManager &SM, const llvm::CallBase &Handler,
               SourceRange Range, unsigned Limit) {
  Place First(SM, Range.getBegin()), Last(SM, Range.getEnd());
  SmallVector<const llvm::Instruction *, 2> Branches;
  for (const llvm::BasicBlock *Block = Handler.getParent()->getPrevNode();
       Block && Branches.size() < Limit; Block = Block->getPrevNode()) {
    const auto *Branch = dyn_cast<llvm::BranchInst>(Block->getTerminator());
    if (!Branch || !Branch->isConditional() || !Branch->getDebugLoc())
      continue;
    Place At(Branch->getDebugLoc().get());
    if (At.File != First.File || At < First || Last < At)
      break;
    Branches.push_back(Branch);
  }
  std::reverse(Branches.begin(), Branches.end());
  return Branches;
}

AssertFacts refute::describeAssert(const ASTContext &Context,
                                   const llvm::CallBase &Handler,
                                   const StmtNode &Call) {
  const SourceManager &SM = Context.getSourceManager();
  std::optional<Guard> Around = guardOf(SM, Call);
  SourceRange Range = writtenRange(SM, Call.S->getBeginLoc());
  if (isWritten(SM, Call.S->getBeginLoc()))
    Range = (Around ? Around->Test->S : Call.S)->getSourceRange();
  AssertFacts Facts{
      spanOf(Context, SM.getFileLoc(Range.getBegin()), Range), "0", {}};
  if (!Around)
    return Facts;

  BareCondition Asserted(*Around->Condition);
  bool Truth = Asserted.Negated == Around->CallsWhen;
  // A macro may write `!(x)` as `(x) == 0`.
  if (const Expr *Operand = Asserted.comparedWithZero();
      Operand && !isWritten(SM, Asserted.Core->getExprLoc())) {
    Asserted = BareCondition(*Operand);
    Truth = Truth == Asserted.Negated;
  }
  Facts.Text = Asserted.text(Context, Truth);
  // A larger macro around the assert gives its own branches the same place.
  Facts.Tests =
      branchesBefore(SM, Handler, Range, countBranches(Context, *Around, Call));
  return Facts;
}
