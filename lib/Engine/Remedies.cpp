//===- Remedies.cpp - Annotations that would prove a site -----------------===//

#include "Assessor.h"
#include "PathNames.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Census/Annotation.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;

namespace {

/// A condition on one number.
struct Bound {
  enum KindType : uint8_t { NonZero, Positive, NonNegative, Range };
  KindType Kind;
  /// Of a Range: the number is at least Low, and below High.
  uint64_t Low = 0, High = 0;
};

/// Looks for a bound on one input of a function that keeps a site from failing.
class RemedyFinder {
public:
  RemedyFinder(Survey &First, Program &P, const Site &S, Prover &Proofs)
      : Run(First.Run), Arena(Run.Arena), P(P), F(*Run.root().Function), S(S),
        Proofs(Proofs), Operand(First.Origins.operand(S)) {}

  /// The annotation that bounds \p Variable, or nothing.
  std::string find(Term Variable);

private:
  Term holds(Term Variable, Bound B);
  std::optional<Bound> findBound(Term Variable, bool IsSigned);
  std::string forResult(Term Variable);
  std::string forInput(Term Variable);

  Trace &Run;
  TermArena &Arena;
  Program &P;
  const Function &F;
  const Site &S;
  Prover &Proofs;
  /// What has the failing value at S.
  Term Operand;
};

} // namespace

Term RemedyFinder::holds(Term Variable, Bound B) {
  auto Is = [&](CmpInst::Predicate Relation, uint64_t N) {
    return Arena.compare(Relation, Variable,
                         Arena.constant(APInt(Variable->width(), N)));
  };
  switch (B.Kind) {
  case Bound::NonZero:
    return Is(CmpInst::ICMP_NE, 0);
  case Bound::Positive:
    return Is(CmpInst::ICMP_SGT, 0);
  case Bound::NonNegative:
    return Is(CmpInst::ICMP_SGE, 0);
  case Bound::Range:
    return Arena.makeAnd(Is(CmpInst::ICMP_UGE, B.Low),
                         Is(CmpInst::ICMP_ULT, B.High));
  }
  llvm_unreachable("unknown bound");
}

/// The weakest bound that proves the site, and still lets a run get there.
std::optional<Bound> RemedyFinder::findBound(Term Variable, bool IsSigned) {
  constexpr unsigned MaxBits = 24;
  auto Proves = [&](Bound B) {
    return Proofs.excludes(S, Arena.makeAnd(S.Fails, holds(Variable, B)),
                           Depth::Quick);
  };
  // To get to an assert's site is to fail it, so the way ends before its test.
  Event Before = S;
  if (S.Obligation->Shape == Obligation::Assertion && S.Reached->Parent)
    Before.Reached = S.Reached->Parent;
  auto Settles = [&](Bound B) {
    return Proves(B) &&
           !Proofs.excludes(Before, holds(Variable, B), Depth::Quick);
  };
  for (Bound B : {Bound{Bound::NonZero}, Bound{Bound::NonNegative},
                  Bound{Bound::Positive}})
    if ((IsSigned || B.Kind == Bound::NonZero) && Settles(B))
      return B;
  // If something else is unknown too, a range only helps by leaving so few
  // values that it can't matter, as an input of one byte does for a search.
  if (Operand->traits() & ~Variable->traits() &
      ~(trait::Argument | trait::State | trait::Address | trait::Looped))
    return std::nullopt;
  for (uint64_t Low : {0, 1}) {
    uint64_t Good = Low + 1,
             Bad = uint64_t(1)
                   << std::min(Variable->width() - IsSigned, MaxBits);
    if (!Proves({Bound::Range, Low, Good}))
      continue;
    while (Bad - Good > 1) {
      uint64_t Middle = std::min(Good + (Bad - Good) / 2, 8 * Good);
      (Proves({Bound::Range, Low, Middle}) ? Good : Bad) = Middle;
    }
    // A single value is hardly what the code means.
    if (Bound B = {Bound::Range, Low, Good}; Good > Low + 1 && Settles(B))
      return B;
  }
  return std::nullopt;
}

static std::string spell(StringRef Name, Bound B, bool IsSigned) {
  switch (B.Kind) {
  case Bound::NonZero:
    return formatv("{0} != 0", Name);
  case Bound::Positive:
    return formatv("{0} > 0", Name);
  case Bound::NonNegative:
    return formatv("{0} >= 0", Name);
  case Bound::Range:
    if (!IsSigned && !B.Low)
      return formatv("{0} < {1}", Name, B.High);
    return formatv("{0} >= {1} && {0} < {2}", Name, B.Low, B.High);
  }
  llvm_unreachable("unknown bound");
}

/// Whether \p Variable is all of a number of type \p T, which may be null.
static bool isNumber(Term Variable, const SourceType *T) {
  return T && (T->Kind == SourceType::Integer || T->Kind == SourceType::Enum) &&
         T->Bits == Variable->width();
}

std::string RemedyFinder::forResult(Term Variable) {
  const CallRecord &Call = *Run.Variables[Variable].Call;
  if (!Call.Callee || !Call.isUnknown() || Call.Call->isIndirectCall())
    return {};
  const SourceFunction &Callee = P.host(*Call.Callee).function(*Call.Callee);
  if (!isNumber(Variable, Callee.Result))
    return {};
  bool IsSigned = Callee.Result->IsSigned;
  std::optional<Bound> B = findBound(Variable, IsSigned);
  return B ? message(diag::OfferEnsures,
                     spell(message(diag::OfferResult, Callee.Result->Name), *B,
                           IsSigned),
                     Callee.Name)
           : "";
}

/// Whether a declaration outside every function can name \p Root.
static bool isInScope(const Value &Root) {
  return isa<Argument>(Root) ||
         (!Root.getName().contains('.') && !Root.getName().starts_with("_ZZ"));
}

std::string RemedyFinder::forInput(Term Variable) {
  std::optional<AccessPath> Path = pathOf(Run, Variable);
  // Nothing calls `main`.
  if (!Path || Path->IsLength || !isInScope(*Path->Root) ||
      F.getName() == "main")
    return {};
  Member Input = memberAt(P, F, *Path, Variable->width());
  if (!isNumber(Variable, Input.Type) || Input.IsBitField)
    return {};
  bool IsSigned = Input.Type->IsSigned;
  std::optional<Bound> B = findBound(Variable, IsSigned);
  if (!B)
    return {};
  // Unlike a precondition, an invariant is checked where the field is written.
  if (Path->Offsets.size() == 1 && P.host(F).role(F) == FunctionRole::Entry)
    for (const SourceParameter &Object : P.host(F).function(F).Parameters) {
      StringRef Field = Input.Name;
      const SourceType *Record = Object.Type->Element;
      if (!Record || Record->Kind != SourceType::Record ||
          Record->IsContainer || !Field.consume_front(Object.Name) ||
          !(Field.consume_front("->") || Field.consume_front(".")))
        continue;
      if (Object.Name == "this")
        return message(diag::OfferClassInvariant, spell(Field, *B, IsSigned));
      StringRef Type = Record->Name;
      Type.consume_front("const ");
      return message(diag::OfferInvariant, Type,
                     spell("self->" + Field.str(), *B, IsSigned));
    }
  return message(diag::OfferRequires, spell(Input.Name, *B, IsSigned));
}

std::string RemedyFinder::find(Term Variable) {
  const Origin &From = Run.Variables[Variable];
  if (From.IsPointer || Variable->width() < 8)
    return {};
  if (From.Kind == Origin::Result)
    return forResult(Variable);
  // An annotation speaks of memory at entry, behind pointers that are as old.
  return Variable->traits() & ~(trait::Argument | trait::State)
             ? ""
             : forInput(Variable);
}

/// Whether \p F has to establish invariants, and may take none for granted.
static bool initializesObject(Program &P, const Function &F) {
  auto Has = [&](Annotation::KindType Kind) {
    return any_of(P.census(F).all(), [&](const Obligation &O) {
      return Annotation::is(*O.At, Kind);
    });
  };
  return Has(Annotation::ExitInvariant) && !Has(Annotation::EntryInvariant);
}

/// Looks for an annotation that proves the first undecided site, which is the
/// one that the function's remark names.
void Assessor::proposeRemedies(Survey &First, const Assessment &Result) {
  constexpr unsigned MaxVariables = 4, Work = 20'000;
  Program &P = Summaries.program();
  Trace &Run = First.Run;
  const Function &F = *Run.root().Function;
  const auto *Open = find_if(Result.Claims, [](const auto &Entry) {
    return Entry.second.Outcome == Verdict::Undecided;
  });
  // The annotations are those of C and C++.
  if (Open == Result.Claims.end() || Open->first.place().getFunction() != &F ||
      Open->first.obligation().isAboutValidity() || !Run.Gaps.empty() ||
      Result.HasUnsized.contains(&Open->first.obligation()) ||
      !P.host(F).build() || initializesObject(P, F))
    return;
  auto Meets = make_filter_range(Run.Sites, [&](const Site &S) {
    return S.Obligation == &Open->first.obligation() &&
           claimAt(Summaries, S) == Open->first;
  });
  if (!hasSingleElement(Meets))
    return;
  const Site &S = *Meets.begin();
  Budget Allowed(Work);
  Prover Proofs(Run, Summaries.solvers(), Allowed);
  RemedyFinder Finder(First, P, S, Proofs);
  for (Term Variable :
       ArrayRef<Term>(First.Origins.sources(First.Origins.operand(S)))
           .take_front(MaxVariables)
           .vec())
    if (std::string Text = Finder.find(Variable); !Text.empty()) {
      Remedies[Open->first] = std::move(Text);
      return;
    }
}
