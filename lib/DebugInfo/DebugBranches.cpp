//===- DebugBranches.cpp - Asserts and written conditions -----------------===//

#include "DebugInfoHost.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Models/ModelLibrary.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;

static SourcePoint pointOf(const Instruction &I) {
  const DILocation *At = I.getDebugLoc();
  return At ? SourcePoint{At->getLine(), At->getColumn()} : SourcePoint();
}

static const DIScope *scopeOf(const Instruction &I) {
  return I.getDebugLoc() ? I.getDebugLoc()->getScope() : nullptr;
}

static bool isWithin(const DIScope *Inner, const DIScope *Outer) {
  while (Inner && Inner != Outer)
    Inner = Inner->getScope();
  return Inner;
}

static bool isTest(const Instruction &Terminator) {
  const auto *Branch = dyn_cast<BranchInst>(&Terminator);
  return Branch && Branch->isConditional();
}

/// The tests that the macro of \p Handler makes. They run before the handler,
/// yet stand at or after it in the source, which no plain `if` does.
static SmallVector<const Instruction *, 2> macroTests(const CallBase &Handler) {
  SmallVector<const Instruction *, 2> Tests;
  SmallSetVector<const BasicBlock *, 8> Blocks;
  Blocks.insert(Handler.getParent());
  for (unsigned I = 0; I != Blocks.size() && pointOf(Handler).Column; ++I)
    for (const BasicBlock *Before : predecessors(Blocks[I])) {
      const Instruction &End = *Before->getTerminator();
      if (pointOf(End) >= pointOf(Handler) &&
          !End.hasMetadata(LLVMContext::MD_loop) &&
          isWithin(scopeOf(Handler), scopeOf(End)) && Blocks.insert(Before) &&
          isTest(End))
        Tests.push_back(&End);
    }
  return Tests;
}

/// The string that \p Handler is given which names neither file nor function.
static StringRef assertedText(const CallBase &Handler) {
  std::string File = spanOf(Handler).File;
  for (const Value *Argument : Handler.args()) {
    StringRef Text;
    if (getConstantStringInfo(Argument, Text) && !Text.empty() &&
        !Argument->getName().starts_with("__") &&
        sys::path::filename(Text) != sys::path::filename(File))
      return Text;
  }
  return "";
}

bool DebugInfoHost::isAssert(const CallBase &Call, bool Aborts) {
  return (Aborts ||
          Call.getCalledOperand()->getName().contains_insensitive("assert")) &&
         !macroTests(Call).empty();
}

AssertFacts DebugInfoHost::assertion(const CallBase &Handler) {
  AssertFacts Facts{spanOf(Handler), assertedText(Handler).str(),
                    macroTests(Handler)};
  StringRef Text = Facts.Text;
  bool AlwaysFails = is_contained({"0", "false"}, Text.split(' ').first) ||
                     Text.starts_with("!\"");
  if (!pointOf(Handler).Column && !AlwaysFails)
    for (const BasicBlock *Before : predecessors(Handler.getParent()))
      if (isTest(*Before->getTerminator()))
        Facts.Tests.push_back(Before->getTerminator());
  if (!Text.empty())
    return Facts;
  Facts.Text = diag::Unnamed;
  if (Facts.Tests.size() == 1) {
    const auto &Test = cast<BranchInst>(*Facts.Tests[0]);
    Facts.Text =
        conditionText(*Test.getCondition(),
                      Test.getSuccessor(0) != Handler.getParent(), Types);
  }
  return Facts;
}

const CallBase *DebugInfoHost::assertOf(const Instruction &Terminator) {
  auto [Entry, IsNew] = Asserts.try_emplace(Terminator.getFunction());
  if (!IsNew)
    return Entry->second.lookup(&Terminator);
  for (const Instruction &I : instructions(Terminator.getFunction())) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !Call->doesNotReturn())
      continue;
    StringRef Name = Call->getCalledOperand()->getName();
    bool Aborts = Call->getIntrinsicID() == Intrinsic::trap ||
                  builtinHas(Name, Primitive::FailAssert) ||
                  builtinHas(Name, Primitive::Abort);
    if (isAssert(*Call, Aborts))
      for (const Instruction *Test : macroTests(*Call))
        Entry->second[Test] = Call;
  }
  return Entry->second.lookup(&Terminator);
}

/// Whether \p Test picks the value of a `?:`, `&&` or `||`. The phi of an
/// expression has a column; that of a promoted variable has none.
static bool picksValue(const Instruction &Test) {
  return any_of(successors(&Test), [](const BasicBlock *Next) {
    if (Next->phis().empty() && Next->getSingleSuccessor())
      Next = Next->getSingleSuccessor();
    return any_of(Next->phis(),
                  [](const PHINode &Phi) { return pointOf(Phi).Column; });
  });
}

/// Whether \p Condition compares in the body of a macro: a written operator
/// never stands at \p Start, where the condition starts.
static bool comparesInMacro(const Value &Condition, SourcePoint Start) {
  const auto *Compare = dyn_cast<CmpInst>(&Condition);
  if (!Compare || pointOf(*Compare) != Start)
    return false;
  const auto *Right = dyn_cast<Constant>(Compare->getOperand(1));
  return !Compare->isEquality() || !Right || !Right->isNullValue();
}

static const Instruction *firstWritten(const BasicBlock &Block) {
  auto Found =
      find_if(Block, [](const Instruction &I) { return pointOf(I).Column; });
  return Found == Block.end() ? nullptr : &*Found;
}

static bool headsLoop(const BasicBlock &Block) {
  return any_of(predecessors(&Block), [](const BasicBlock *Before) {
    return Before->getTerminator()->hasMetadata(LLVMContext::MD_loop);
  });
}

/// Clang gives each `if` a scope, which holds its condition and its arms.
static bool entersArm(const Instruction &Test, unsigned Successor) {
  const BasicBlock &Next = *Test.getSuccessor(Successor);
  const Instruction *First = firstWritten(Next);
  if (!First || pointOf(*First) <= pointOf(Test) ||
      !isWithin(scopeOf(*First), scopeOf(Test)))
    return false;
  if (isa<SwitchInst>(Test))
    return Successor != 0 && &Next != Test.getSuccessor(0);
  if (Test.hasMetadata(LLVMContext::MD_loop) ||
      (Successor != 0 && headsLoop(*Test.getParent())))
    return false;
  const Instruction &End = *Next.getTerminator();
  return !isTest(End) || scopeOf(End) != scopeOf(Test);
}

static std::string caseText(const SwitchInst &Switch, unsigned Successor,
                            DebugTypes &Types) {
  std::string Subject = valueText(*Switch.getCondition(), Types);
  if (Successor == 0)
    return message(diag::MatchesNoCase, Subject);
  auto Case = SwitchInst::ConstCaseIt::fromSuccessorIndex(&Switch, Successor);
  return Subject + " == " + valueText(*Case->getCaseValue(), Types);
}

std::optional<ConditionFacts>
DebugInfoHost::condition(const Instruction &Terminator, unsigned Successor) {
  if (!pointOf(Terminator).Column || Terminator.getDebugLoc().getInlinedAt() ||
      StringRef(function(*Terminator.getFunction()).Name).contains('<'))
    return std::nullopt;

  ConditionFacts Facts;
  Facts.Span = spanOf(Terminator);
  Facts.Statement = Facts.Span.Caret;
  if (const auto *Switch = dyn_cast<SwitchInst>(&Terminator)) {
    Facts.Text = caseText(*Switch, Successor, Types);
    Facts.EntersArm = entersArm(Terminator, Successor);
    if (Facts.EntersArm)
      Facts.Span = spanOf(*firstWritten(*Switch->getSuccessor(Successor)));
    return Facts;
  }
  if (!isTest(Terminator))
    return std::nullopt;

  const Value &Condition = *cast<BranchInst>(Terminator).getCondition();
  Facts.Text = conditionText(Condition, Successor == 0, Types);
  if (const CallBase *Handler = assertOf(Terminator)) {
    Facts.InAssert = true;
    Facts.Statement = pointOf(*Handler);
    return Facts;
  }
  const auto *If = dyn_cast<DILexicalBlock>(scopeOf(Terminator));
  if (If && !headsLoop(*Terminator.getParent()))
    Facts.Statement = {If->getLine(), If->getColumn()};
  if (isa<Constant>(Condition) || picksValue(Terminator) ||
      comparesInMacro(Condition, Facts.Statement))
    return std::nullopt;
  // The branch stands at the outermost operator. If that is the test's own, the
  // test is the whole condition.
  if (const auto *Test = dyn_cast<Instruction>(&Condition);
      Test && pointOf(*Test).Column)
    Facts.Span.Caret = pointOf(*Test) == pointOf(Terminator) ? Facts.Statement
                                                             : pointOf(*Test);
  Facts.EntersArm = entersArm(Terminator, Successor);
  return Facts;
}
