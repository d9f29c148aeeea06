//===- DeadBranches.cpp - Arms that contradict earlier tests --------------===//
//
// Only path conditions take part: what follows from the absence of overflow, or
// from invariants, makes no branch dead.
//
//===----------------------------------------------------------------------===//

#include "DeadBranches.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Limits.h"
#include "refute/Logic/Traversal.h"
#include "refute/Policy/DeadBranchRules.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;

namespace {

class DeadBranchFinder {
public:
  DeadBranchFinder(SummaryCache &Summaries, Policy &Rules, Survey &S)
      : Summaries(Summaries), Rules(Rules), S(S), Run(S.Run),
        F(*Run.root().Function), Facts(Summaries.program().host(F)),
        Limit(F.size() <= MaxBlocksForZ3 ? Effort::Full : Effort::Search) {}

  std::vector<Finding> run();

private:
  bool isOwnTest(Path Node) const {
    return Node->In == &Run.root() && isa<BranchInst, SwitchInst>(Node->Branch);
  }
  /// Whether the merge \p Node may be the `||` of a few of the function's
  /// tests. Each is then made where the ones before it are false.
  bool isDisjunction(Path Node) const {
    constexpr unsigned MaxOperands = 4;
    return Node->Arms.size() <= MaxOperands &&
           all_of(Node->Arms, [&](Path Arm) {
             return isOwnTest(Arm) &&
                    Arm->Depth - Node->Parent->Depth <= Node->Arms.size();
           });
  }
  const LoopRecord *loopEnteredBy(Path Node) const;
  Term firstLiteral(Path Node);
  SmallVector<Path> relatedTests(Path Node, Term Literal);
  std::optional<ConditionFacts> describe(Path Node);
  std::optional<Contradiction> contradiction(Path Node);
  Answer check(Term Own, ArrayRef<Premise> Earlier);
  bool isDead(const BasicBlock &Block, unsigned Depth = 0);
  const BasicBlock *deadArm(const Instruction &Test, unsigned Successor,
                            SourcePoint Statement, unsigned Depth = 0);
  Finding report(const Contradiction &C);

  SummaryCache &Summaries;
  Policy &Rules;
  Survey &S;
  Trace &Run;
  const Function &F;
  Host &Facts;
  /// In a long function, the few tests that need Z3 nearly always can hold.
  static constexpr unsigned MaxBlocksForZ3 = 16;
  Effort Limit;
  DenseSet<std::pair<const Instruction *, unsigned>> DeadEdges;
  DenseMap<const BasicBlock *, bool> DeadBlocks;
  DenseMap<const BasicBlock *, const LoopRecord *> Loops;
};

} // namespace

bool refute::mayHaveDeadBranch(const Function &F) {
  return count_if(F, [](const BasicBlock &Block) {
           return succ_size(&Block) > 1 && !isa<InvokeInst>(Block.back());
         }) > 1;
}

/// The loop that goes on only by \p Node, the first test in it; may be null.
const LoopRecord *DeadBranchFinder::loopEnteredBy(Path Node) const {
  const LoopRecord *Loop = Loops.lookup(Node->Branch->getParent());
  return Loop && Loop->Reached == Node->Parent && Loop->Back &&
                 extends(Loop->Back, Node)
             ? Loop
             : nullptr;
}

/// The literal of \p Node. A loop that can't start never gets any further, so
/// its test is taken with the first values of its variables.
Term DeadBranchFinder::firstLiteral(Path Node) {
  const LoopRecord *Loop = loopEnteredBy(Node);
  if (!Loop)
    return Node->Literal;
  return Rewriter(Run.Arena, [&](Term T) -> Term {
    if (T->birth() < Loop->Time)
      return T;
    return is_contained(Loop->Phis, T) ? Run.Variables[T].First : nullptr;
  })(Node->Literal);
}

/// The function's own tests before \p Node that have to do with its \p Literal.
SmallVector<Path> DeadBranchFinder::relatedTests(Path Node, Term Literal) {
  constexpr unsigned MaxReach = 96;
  // Nobody would see a contradiction between values with so long a history.
  auto IsSimple = [&](Path T) {
    auto Variables = Run.Variables.support(T->Literal);
    return Variables && Variables->size() <= limit::DeadBranchInputs;
  };
  if (!IsSimple(Node))
    return {};
  // A repeated test stays on the path after its arm. The first one is the
  // cause.
  auto IsRepeated = [](Path T) {
    return T->Outcomes == 1 && isa<BranchInst>(T->Branch);
  };
  SmallVector<Path> Others, Related = {Node};
  for (Path T = Node->Parent; T->Parent && Node->Depth - T->Depth < MaxReach;
       T = T->Parent)
    if ((T->Arms.empty() ? isOwnTest(T) && !IsRepeated(T) : isDisjunction(T)) &&
        IsSimple(T))
      Others.push_back(T);
  for (unsigned I = 0; I != Related.size(); ++I)
    for (Path &Other : Others)
      if (Other && Related.size() <= limit::DeadBranchTests &&
          Run.Variables.overlap(Other->Literal,
                                I ? Related[I]->Literal : Literal))
        Related.push_back(std::exchange(Other, nullptr));
  Related.erase(Related.begin());
  return Related;
}

/// How the user wrote \p Node: one test, or the `||` of a few in one statement.
std::optional<ConditionFacts> DeadBranchFinder::describe(Path Node) {
  if (Node->Arms.empty())
    return Facts.condition(*Node->Branch, Node->Successor);
  std::optional<ConditionFacts> Whole;
  for (Path Arm : Node->Arms) {
    std::optional<ConditionFacts> Part = describe(Arm);
    if (!Part || (Whole && Whole->Statement != Part->Statement))
      return std::nullopt;
    if (Whole)
      Whole->Text += " || " + Part->Text;
    else
      Whole = std::move(Part);
  }
  return Whole;
}

Answer DeadBranchFinder::check(Term Own, ArrayRef<Premise> Earlier) {
  auto Conjuncts =
      map_to_vector(Earlier, [](const Premise &E) { return E.Node->Literal; });
  if (Own)
    Conjuncts.push_back(Own);
  return S.Proofs.check(Conjuncts, Limit);
}

std::optional<Contradiction> DeadBranchFinder::contradiction(Path Node) {
  Term Tested = firstLiteral(Node);
  SmallVector<Path> Related = relatedTests(Node, Tested);
  if (Related.empty())
    return std::nullopt;
  auto Conjuncts = map_to_vector(Related, std::mem_fn(&PathNode::Literal));
  Conjuncts.push_back(Tested);
  std::reverse(Conjuncts.begin(), Conjuncts.end());
  Budget Glance(/*Units=*/4000, S.Work);
  Answer A = S.Proofs.solver().check(Conjuncts, Effort::Search, Glance);
  if (A.isSatisfiable() || (A.isUnknown() && Limit != Effort::Full))
    return std::nullopt;

  std::optional<ConditionFacts> Own = describe(Node);
  if (!Own && A.isUnsatisfiable())
    Rules.record(Rule::UnwrittenTest, Check::DeadBranch, *Node->Branch);
  if (!Own || Own->InAssert)
    return std::nullopt;
  Contradiction C = {{Node, std::move(*Own)}, Tested, {}};
  sort(Related, [](Path A, Path B) { return A->Depth < B->Depth; });
  for (Path Test : Related)
    if (std::optional<ConditionFacts> Written = describe(Test))
      C.Earlier.push_back({Test, std::move(*Written)});
  if (C.Earlier.empty() || !check(Tested, C.Earlier).isUnsatisfiable())
    return std::nullopt;

  for (unsigned I = 0; I != C.Earlier.size();) {
    SmallVector<Premise, 2> Fewer = C.Earlier;
    Fewer.erase(Fewer.begin() + I);
    if (check(Tested, Fewer).isUnsatisfiable())
      C.Earlier = std::move(Fewer);
    else
      ++I;
  }
  // A test that can't hold by itself is settled by constants or by a type.
  if (C.Earlier.empty() || !check(Tested, {}).isSatisfiable() ||
      !check(nullptr, C.Earlier).isSatisfiable())
    return std::nullopt;
  return C;
}

/// Whether each way into \p Block has a dead edge not far back.
bool DeadBranchFinder::isDead(const BasicBlock &Block, unsigned Depth) {
  constexpr unsigned MaxDepth = 64;
  if (Block.isEntryBlock() || Depth == MaxDepth ||
      !DeadBlocks.try_emplace(&Block, false).second)
    return DeadBlocks.lookup(&Block);
  bool Result = all_of(Block.uses(), [&](const Use &U) {
    const auto *From = dyn_cast<Instruction>(U.getUser());
    if (!From)
      return false;
    for (unsigned I = 0; I != From->getNumSuccessors(); ++I)
      if (From->getSuccessor(I) == &Block && !DeadEdges.contains({From, I}))
        return isDead(*From->getParent(), Depth + 1);
    return true;
  });
  return DeadBlocks[&Block] = Result;
}

/// The arm of \p Statement that can't be entered now that this edge is dead.
const BasicBlock *DeadBranchFinder::deadArm(const Instruction &Test,
                                            unsigned Successor,
                                            SourcePoint Statement,
                                            unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  const BasicBlock &Target = *Test.getSuccessor(Successor);
  if (Depth == MaxDepth || !isDead(Target))
    return nullptr;
  if (isa<BranchInst, SwitchInst>(Test) && Test.getNumSuccessors() > 1) {
    std::optional<ConditionFacts> Edge = Facts.condition(Test, Successor);
    if (Edge && Edge->Statement != Statement)
      return nullptr;
    if (Edge && Edge->EntersArm)
      return &Target;
  }
  const Instruction &Next = Target.back();
  for (unsigned I = 0; !isa<SwitchInst>(Next) && I != Next.getNumSuccessors();
       ++I)
    if (const BasicBlock *Arm = deadArm(Next, I, Statement, Depth + 1))
      return Arm;
  return nullptr;
}

Finding DeadBranchFinder::report(const Contradiction &C) {
  Finding Result = {
      Check::DeadBranch, C.Own.Facts.Span, {}, {}, Facts.function(F).Name};
  SmallVector<std::string> Quoted;
  for (const Premise &Earlier : C.Earlier) {
    Quoted.push_back("'" + Earlier.Facts.Text + "'");
    Result.Notes.push_back(
        {Earlier.Facts.Span, message(diag::HoldsFromHere, Earlier.Facts.Text)});
  }
  Result.Message =
      message(diag::DeadBranch, C.Own.Facts.Text, join(Quoted, " and "));
  return Result;
}

std::vector<Finding> DeadBranchFinder::run() {
  for (const LoopRecord &Loop : Run.Loops)
    Loops[Loop.Header] = &Loop;
  std::vector<Contradiction> Found;
  for (const PathNode &Node : Run.Paths.nodes()) {
    if (!isOwnTest(&Node))
      continue;
    if (std::optional<Contradiction> C = contradiction(&Node)) {
      DeadEdges.insert({Node.Branch, Node.Successor});
      Found.push_back(std::move(*C));
    }
  }

  std::vector<Finding> Findings;
  SmallPtrSet<const BasicBlock *, 4> Arms;
  for (const Contradiction &C : Found) {
    const Instruction &Test = *C.Own.Node->Branch;
    const BasicBlock *Arm =
        isDead(*Test.getParent())
            ? nullptr
            : deadArm(Test, C.Own.Node->Successor, C.Own.Facts.Statement);
    if (!Arm || !Arms.insert(Arm).second)
      continue;
    if (std::optional<Rule> By = excuseDeadBranch(Summaries, S, C, Limit))
      Rules.record(*By, Check::DeadBranch, C.Own.Facts.Span);
    else if (!Rules.mutes(Test, Check::DeadBranch))
      Findings.push_back(report(C));
  }
  return Findings;
}

std::vector<Finding> refute::findDeadBranches(SummaryCache &Summaries,
                                              Policy &Rules, Survey &S) {
  TimeTraceScope Scope("refute: dead branches");
  // Each test must have been met once, on all the paths to it.
  if (!S.Run.Gaps.empty() || S.Run.HasRepeatedBlocks)
    return {};
  Summaries.renew(S, Odds::Good);
  return DeadBranchFinder(Summaries, Rules, S).run();
}
