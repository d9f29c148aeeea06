//===- DeadBranchRules.cpp - Deliberate dead branches ---------------------===//

#include "refute/Policy/DeadBranchRules.h"
#include "refute/Logic/Traversal.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;

/// Tells whether some conditions can't all hold.
using Refuter = function_ref<bool(ArrayRef<Term>)>;

/// Whether \p I is a variable to which the function assigns a constant on some
/// paths, and no counter that \p C takes at its start.
static bool isFlag(const Instruction &I, const Contradiction &C) {
  if (C.Tested != C.Own.Node->Literal &&
      I.getParent() == C.Own.Node->Branch->getParent())
    return false;
  return isa<PHINode>(I) && !I.getType()->isIntegerTy(1) &&
         any_of(I.operands(), IsaPred<Constant, PHINode>);
}

/// For each instruction that the tests of \p C are computed from, how many of
/// them are. What a flag is computed from does not count.
static SmallMapVector<const Instruction *, unsigned, 16>
readersOf(const Contradiction &C) {
  constexpr unsigned MaxInstructions = 64;
  SmallMapVector<const Instruction *, unsigned, 16> Readers;
  for (const Premise &Test :
       concat<const Premise>(ArrayRef(C.Own), C.Earlier)) {
    SmallSetVector<const Instruction *, 8> Slice;
    for (Path Arm : Test.Node->Arms.empty() ? ArrayRef(Test.Node)
                                            : ArrayRef(Test.Node->Arms))
      Slice.insert(Arm->Branch);
    for (unsigned I = 0; I != Slice.size() && I != MaxInstructions; ++I) {
      ++Readers[Slice[I]];
      if (!isFlag(*Slice[I], C))
        for (const Value *Operand : Slice[I]->operands())
          if (const auto *Source = dyn_cast<Instruction>(Operand))
            Slice.insert(Source);
    }
  }
  return Readers;
}

/// Whether \p C rests on which constants the function assigns together. To
/// check that is defensive, and no contradiction that the user wrote.
static bool restsOnAssignments(const Contradiction &C) {
  return any_of(readersOf(C), [&](const auto &Read) {
    return isFlag(*Read.first, C) && Read.second == 1;
  });
}

/// Whether another build has code between the tests of \p C, which may be what
/// the last one is for.
static bool restsOnBuild(const Contradiction &C) {
  return any_of(C.Earlier, [&](const Premise &Earlier) {
    return Earlier.Facts.Section != C.Own.Facts.Section;
  });
}

/// Whether the result of \p Call is stored, or used more than once.
static bool isKept(const CallBase &Call) {
  return Call.hasNUsesOrMore(2) || any_of(Call.users(), IsaPred<StoreInst>);
}

/// Whether \p C would be gone if a callee, whose one result its tests sort out,
/// could return any number. It is defensive too not to count on those.
static bool restsOnResults(SummaryCache &Summaries, Trace &Run,
                           const Contradiction &C) {
  const Function &F = *Run.root().Function;
  SmallVector<const CallBase *, 2> Calls;
  for (const Frame &In : Run.Frames)
    if (In.Caller == &Run.root() && In.Result &&
        In.Call->getType()->isIntegerTy() && isKept(*In.Call) &&
        Run.Variables.overlap(In.Result, C.Tested))
      Calls.push_back(In.Call);
  if (Calls.empty())
    return false;
  uint64_t Work = Summaries.budgets().allowance(F);
  Examination Blind(Summaries, F, {.Hidden = Calls}, Work, Work);
  return none_of(Blind.Run.Paths.nodes(), [&](const PathNode &Again) {
    return Again.Branch == C.Own.Node->Branch &&
           Again.Successor == C.Own.Node->Successor &&
           Blind.Proofs.excludes({Again.In, Again.Parent}, Again.Literal,
                                 Depth::Exhaustive);
  });
}

/// Whether \p C only tests again, for a build without asserts, the negation of
/// what was asserted.
static bool isFallback(TermArena &Arena, const Contradiction &C,
                       Refuter IsImpossible) {
  Term Asserted = Arena.truth(true), Tested = C.Tested;
  for (const Premise &Earlier : C.Earlier) {
    if (!Earlier.Facts.InAssert &&
        Earlier.Facts.Statement != C.Own.Facts.Statement)
      return false;
    Term &Side = Earlier.Facts.InAssert ? Asserted : Tested;
    Side = Arena.makeAnd(Side, Earlier.Node->Literal);
  }
  if (Asserted->isTrue())
    return false;
  SmallVector<Term> Parts = {Asserted};
  appendConjuncts(Arena, Asserted, Parts);
  return any_of(Parts, [&](Term Part) {
    return IsImpossible({Part, Tested}) &&
           IsImpossible({Arena.makeNot(Part), Arena.makeNot(Tested)});
  });
}

/// Whether \p C would be gone if a narrow value could be larger than its type.
static bool restsOnWidth(Trace &Run, const Contradiction &C,
                         Refuter IsImpossible) {
  TermArena &Arena = Run.Arena;
  Rewriter Widen(Arena, [&](Term T) -> Term {
    if (!is_contained({Op::ZExt, Op::SExt}, T->op()) ||
        !T->operand(0)->isVariable() || T->operand(0)->width() == 1)
      return nullptr;
    APInt Largest = Arena.range(T).getSignedMax();
    Term Larger = Run.Variables.create(
        ConstantRange(Largest, APInt::getSignedMinValue(T->width())),
        trait::Opaque, {});
    return Arena.ite(Arena.equal(T, Arena.constant(Largest)), Larger, T);
  });
  SmallVector<Term> Conjuncts = {Widen(C.Tested)};
  for (const Premise &Earlier : C.Earlier)
    Conjuncts.push_back(Widen(Earlier.Node->Literal));
  return !IsImpossible(Conjuncts);
}

std::optional<Rule> refute::excuseDeadBranch(SummaryCache &Summaries,
                                             Examination &E,
                                             const Contradiction &C,
                                             Effort Limit) {
  auto IsImpossible = [&](ArrayRef<Term> Conjuncts) {
    return E.Proofs.check(Conjuncts, Limit).isUnsatisfiable();
  };
  if (isFallback(E.Run.Arena, C, IsImpossible))
    return Rule::ReleaseFallback;
  if (restsOnBuild(C))
    return Rule::OtherBuild;
  if (restsOnAssignments(C))
    return Rule::MatchingConstants;
  if (restsOnWidth(E.Run, C, IsImpossible))
    return Rule::TypeWidth;
  if (restsOnResults(Summaries, E.Run, C))
    return Rule::CalleeResult;
  return std::nullopt;
}
