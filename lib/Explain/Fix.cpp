//===- Fix.cpp - The precondition that rules a failure out ----------------===//
//
// The values that fail are traced back from the site to a parameter, through
// the operations that can be inverted exactly.
//
//===----------------------------------------------------------------------===//

#include "Fix.h"
#include "Facts.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

#include <map>
#include <set>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace refute;

namespace {
/// Says that Subject is one of Values.
struct Membership {
  const Value *Subject;
  ConstantRange Values;
};
} // namespace

/// The narrow values that \p Cast widens to one of \p Values.
static std::optional<ConstantRange>
beforeExtension(const CastInst &Cast, const ConstantRange &Values) {
  unsigned Width = Cast.getSrcTy()->getIntegerBitWidth();
  ConstantRange Reached = ConstantRange::getFull(Width).castOp(
      Cast.getOpcode(), Values.getBitWidth());
  auto Narrow = [&](const ConstantRange &Wide) {
    return Wide.isEmptySet()
               ? ConstantRange::getEmpty(Width)
               : ConstantRange::getNonEmpty(Wide.getLower().trunc(Width),
                                            Wide.getUpper().trunc(Width));
  };
  if (auto Inside = Values.exactIntersectWith(Reached))
    return Narrow(*Inside);
  if (auto Outside = Values.inverse().exactIntersectWith(Reached))
    return Narrow(*Outside).inverse();
  return std::nullopt;
}

/// The same of the one operand that is no constant.
static std::optional<Membership> invertStep(const Membership &M) {
  const Value *X;
  const APInt *C, *Only = M.Values.getSingleElement();
  if (match(M.Subject, m_Freeze(m_Value(X))))
    return Membership{X, M.Values};
  if (match(M.Subject, m_c_Add(m_Value(X), m_APInt(C))))
    return Membership{X, M.Values.subtract(*C)};
  if (match(M.Subject, m_Sub(m_Value(X), m_APInt(C))))
    return Membership{X, M.Values.subtract(-*C)};
  if (match(M.Subject, m_Sub(m_APInt(C), m_Value(X))))
    return Membership{X, ConstantRange(*C).sub(M.Values)};
  if (Only && match(M.Subject, m_c_Mul(m_Value(X), m_APInt(C))) &&
      cast<Instruction>(M.Subject)->hasNoSignedWrap() && !C->isZero() &&
      Only->srem(*C).isZero())
    return Membership{X, ConstantRange(Only->sdiv(*C))};
  if (isa<ZExtInst, SExtInst>(M.Subject))
    if (auto Narrow = beforeExtension(*cast<CastInst>(M.Subject), M.Values))
      return Membership{cast<CastInst>(M.Subject)->getOperand(0), *Narrow};
  return std::nullopt;
}

static Membership invert(Membership M) {
  while (std::optional<Membership> Earlier = invertStep(M))
    M = std::move(*Earlier);
  return M;
}

/// What holds if \p From goes to \p To.
static std::optional<Membership> onEdge(const BasicBlock &From,
                                        const BasicBlock *To) {
  const auto *Branch = dyn_cast<BranchInst>(From.getTerminator());
  if (!Branch || !Branch->isConditional())
    return std::nullopt;
  CmpPredicate Predicate;
  const Value *X;
  const APInt *C;
  if (!match(Branch->getCondition(),
             m_c_ICmp(Predicate, m_Value(X), m_APInt(C))) ||
      !X->getType()->isIntegerTy())
    return std::nullopt;
  ConstantRange Values = ConstantRange::makeExactICmpRegion(Predicate, *C);
  return invert({X, Branch->getSuccessor(0) == To ? Values : Values.inverse()});
}

/// Takes from \p M the values that the branches before \p Site turn away, so
/// that the assert leaves them to those branches.
static void restrictToReaching(Membership &M, const Instruction &Site,
                               const DominatorTree &Dominators) {
  const DomTreeNode *Node = Dominators.getNode(Site.getParent());
  for (; Node; Node = Node->getIDom()) {
    const BasicBlock *From = Node->getBlock()->getSinglePredecessor();
    auto Guard = From ? onEdge(*From, Node->getBlock()) : std::nullopt;
    if (Guard && Guard->Subject == M.Subject)
      M.Values = M.Values.exactIntersectWith(Guard->Values).value_or(M.Values);
  }
}

/// The ways in which \p O can fail; none if they can't all be told.
static SmallVector<Membership> failures(const Obligation &O) {
  SmallVector<Membership> Ways;
  if (O.Shape == Obligation::Assertion) {
    for (const BasicBlock *From : predecessors(O.At->getParent())) {
      std::optional<Membership> Way = onEdge(*From, O.At->getParent());
      if (!Way)
        return {};
      Ways.push_back(*Way);
    }
  } else if (O.Operand && !O.Extra && O.Operand->getType()->isIntegerTy()) {
    unsigned Width = O.Operand->getType()->getIntegerBitWidth();
    APInt Zero(Width, 0);
    if (O.Shape == Obligation::Divisor)
      Ways.push_back({O.Operand, ConstantRange(Zero)});
    else if (isUIntN(Width, O.Limit))
      Ways.push_back({O.Operand, ConstantRange(APInt(Width, O.Limit), Zero)});
  }
  return Ways;
}

/// Rewrites \p Ways, which hold at \p Site, to speak of the arguments of its
/// function. Drops those that can't happen, and fails on the rest.
static bool traceToArguments(SmallVectorImpl<Membership> &Ways,
                             const Instruction &Site) {
  DominatorTree Dominators(const_cast<Function &>(*Site.getFunction()));
  for (Membership &M : Ways) {
    M = invert(M);
    restrictToReaching(M, Site, Dominators);
  }
  erase_if(Ways, [](const Membership &M) {
    const auto *Fixed = dyn_cast<ConstantInt>(M.Subject);
    return M.Values.isEmptySet() ||
           (Fixed && !M.Values.contains(Fixed->getValue()));
  });
  return !Ways.empty() && all_of(Ways, [](const Membership &M) {
    return isa<Argument>(M.Subject);
  });
}

/// The integer parameter that \p A carries, or null.
static const SourceParameter *parameterIn(const SourceFunction &Source,
                                          const Argument &A) {
  const SourceParameter *Parameter = Source.parameter(A.getArgNo());
  bool IsWholeInteger = Parameter &&
                        Parameter->Type->Kind == SourceType::Integer &&
                        A.getType()->isIntegerTy(Parameter->Type->Bits) &&
                        Parameter->Type->Bits <= 64;
  return IsWholeInteger ? Parameter : nullptr;
}

/// A condition that holds if \p Parameter is among \p Allowed.
static std::string condition(const SourceParameter &Parameter,
                             const ConstantRange &Allowed) {
  bool IsSigned = Parameter.Type->IsSigned;
  auto Test = [&](StringRef Operator, const APInt &Bound) {
    bool NeedsSuffix = !IsSigned && Bound.getActiveBits() > 31;
    return formatv("{0} {1} {2}{3}", Parameter.Name, Operator,
                   toString(Bound, 10, IsSigned), NeedsSuffix ? "u" : "")
        .str();
  };
  if (const APInt *Missing = Allowed.getSingleMissingElement())
    return Test("!=", *Missing);
  if (const APInt *Only = Allowed.getSingleElement())
    return Test("==", *Only);

  const APInt &Low = Allowed.getLower(), &High = Allowed.getUpper();
  if (IsSigned ? Low.isMinSignedValue() : Low.isZero())
    return Test("<", High);
  if (IsSigned ? High.isMinSignedValue() : High.isZero())
    return Test(">=", Low);
  if (IsSigned ? Low.slt(High) : Low.ult(High))
    return Test(">=", Low) + " && " + Test("<", High);
  return "(" + Test("<", High) + " || " + Test(">=", Low) + ")";
}

/// The ways in which \p O fails at the end of \p Calls, as arguments of the
/// function that makes the first; none if they can't be told.
static SmallVector<Membership>
failuresAtEntry(const Obligation &O, ArrayRef<const CallBase *> Calls) {
  SmallVector<Membership> Ways = failures(O);
  if (!traceToArguments(Ways, *O.At))
    return {};
  for (const CallBase *Call : reverse(Calls)) {
    for (Membership &M : Ways)
      M.Subject = Call->getArgOperand(cast<Argument>(M.Subject)->getArgNo());
    if (!traceToArguments(Ways, *Call))
      return {};
  }
  return Ways;
}

/// The asserts that \p F makes before any other branch.
static SmallVector<const Obligation *> openingAsserts(Program &P,
                                                      const Function &F) {
  SmallVector<const Obligation *> Asserts;
  SmallPtrSet<const BasicBlock *, 8> Visited;
  SmallVector<const BasicBlock *, 2> Onward{&F.getEntryBlock()};
  while (Onward.size() == 1 && Visited.insert(Onward[0]).second) {
    for (const BasicBlock *Next : successors(Onward.pop_back_val())) {
      ArrayRef<Obligation> Inside = P.census(F).in(*Next);
      if (Inside.empty() || Inside.back().Shape != Obligation::Assertion)
        Onward.push_back(Next);
      else if (!is_contained(Asserts, &Inside.back()))
        Asserts.push_back(&Inside.back());
    }
  }
  return Asserts;
}

/// Joins the ways that speak of one argument, where one range holds them.
static std::multimap<unsigned, ConstantRange>
byArgument(ArrayRef<Membership> Ways) {
  std::multimap<unsigned, ConstantRange> Joined;
  for (const Membership &M : Ways) {
    unsigned ArgNo = cast<Argument>(M.Subject)->getArgNo();
    auto Same = make_second_range(make_range(Joined.equal_range(ArgNo)));
    auto Touching = find_if(Same, [&](const ConstantRange &Earlier) {
      return Earlier.exactUnionWith(M.Values).has_value();
    });
    if (Touching == Same.end())
      Joined.emplace(ArgNo, M.Values);
    else
      *Touching = (*Touching).unionWith(M.Values);
  }
  return Joined;
}

static std::string invertedCondition(Program &P, const SourceFunction &Source,
                                     const Counterexample &C) {
  const Obligation &Failure = *C.Failing.Failure;
  SmallVector<Membership> Ways = failuresAtEntry(Failure, C.Failing.Calls);
  // One warning stands for all the preconditions that a call can break.
  if (C.Kind == Check::Require && !Ways.empty())
    for (const Obligation *O : openingAsserts(P, *Failure.At->getFunction()))
      Ways.append(failuresAtEntry(*O, C.Failing.Calls));

  SmallVector<std::string> Conditions;
  for (const auto &[ArgNo, Failing] : byArgument(Ways)) {
    const auto *Parameter = parameterIn(Source, *C.Entry->getArg(ArgNo));
    if (!Parameter || Failing.isFullSet())
      return {};
    Conditions.push_back(condition(*Parameter, Failing.inverse()));
  }
  return join(Conditions, " && ");
}

/// `divisor != 0`, if the text of the divisor means the same at the start of
/// the function: it names just the parameters that its instructions read, and
/// all of those instructions are its own and can't fail.
static std::string writtenCondition(Program &P, const SourceFunction &Source,
                                    const Obligation &O) {
  SiteFacts Site = P.host(*O.At).site(*O.At, O.Kind);
  if (O.Shape != Obligation::Divisor || Site.InMacro ||
      !O.At->getParent()->isEntryBlock())
    return {};
  std::set<StringRef> Read;
  SmallVector<const Value *> Pending{O.Operand};
  while (!Pending.empty()) {
    const Value *V = Pending.pop_back_val();
    if (const auto *A = dyn_cast<Argument>(V)) {
      const SourceParameter *Parameter = parameterIn(Source, *A);
      if (!Parameter)
        return {};
      Read.insert(Parameter->Name);
    } else if (!isa<ConstantInt>(V)) {
      const auto *I = dyn_cast<Instruction>(V);
      if (!I || !isa<BinaryOperator, CastInst>(I) || !I->hasOneUse() ||
          ((I->isIntDivRem() || I->isShift()) &&
           !isa<ConstantInt>(I->getOperand(1))) ||
          !I->getDebugLoc() || !O.At->getDebugLoc() ||
          std::pair(I->getDebugLoc().getLine(), I->getDebugLoc().getCol()) <
              std::pair(O.At->getDebugLoc().getLine(),
                        O.At->getDebugLoc().getCol()))
        return {};
      append_range(Pending, I->operand_values());
    }
  }
  SmallVector<StringRef> Named = identifiersIn(Site.OperandText);
  StringRef Text = Site.OperandText;
  if (Read.empty() || Read != std::set<StringRef>(Named.begin(), Named.end()) ||
      Text.contains('=') || Text.contains("++") || Text.contains("--") ||
      Text.contains(diag::Unnamed))
    return {};
  return ("(" + Text + ") != 0").str();
}

/// Whether the failure comes before the body, where an assert is too late: in a
/// constructor's initialiser list, or in the size of an array parameter.
static bool precedesBody(Program &P, const SourceFunction &Source,
                         const Counterexample &C) {
  const Instruction *At =
      C.Failing.Calls.empty() ? C.Failing.Failure->At : C.Failing.Calls.front();
  SourceSpan Site = P.host(*At).site(*At, C.Kind).Span;
  return Site.File == Source.BodyStart.File &&
         Site.Caret < Source.BodyStart.Caret;
}

std::optional<Note> refute::offerPrecondition(Program &P,
                                              const Counterexample &C) {
  const SourceFunction &Source = P.host(*C.Entry).function(*C.Entry);
  // Nobody could meet a precondition of `main`.
  if (!Source.BodyStart.Caret.Line || C.Entry->getName() == "main" ||
      precedesBody(P, Source, C))
    return std::nullopt;
  std::string Condition = invertedCondition(P, Source, C);
  if (Condition.empty() && C.Failing.Calls.empty())
    Condition = writtenCondition(P, Source, *C.Failing.Failure);
  if (Condition.empty())
    return std::nullopt;

  std::string Assert = "assert(" + Condition + ");";
  AssertPlace Place = P.host(*C.Entry).assertPlace(*C.Entry);
  Note Offer{Source.BodyStart,
             message(diag::AddPrecondition, Source.Name, Assert)};
  if (Place.Include)
    Offer.Fix.push_back(std::move(*Place.Include));
  Offer.Fix.push_back({Source.BodyStart, Place.Indentation + Assert});
  return Offer;
}
