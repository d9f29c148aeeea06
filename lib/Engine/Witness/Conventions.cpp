//===- Conventions.cpp - Arguments that the code rules out ----------------===//

#include "WitnessFinder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace refute;

/// Whether a member function in a header indexes a member with an argument, and
/// makes no attempt to keep that below the end. As with `operator[]`, the index
/// is then up to the callers, each of which is compiled along with it.
bool WitnessFinder::isPlainAccessor(const Site &S) {
  const auto *Element = dyn_cast<GetElementPtrInst>(S.Obligation->Site);
  if (S.Obligation->Shape != Obligation::Subscript || !Element ||
      isa<GlobalValue, AllocaInst>(getUnderlyingObject(Element)))
    return false;
  Term Index = withoutExtension(S.Operand);
  if (Index->op() == Op::Add && Index->operand(1)->isConstant())
    Index = withoutExtension(Index->operand(0));
  if (!Run.Variables.is(Index, Origin::Argument))
    return false;
  const Function &F = *Run.root().Function;
  const SourceFunction &Source = P.host(F).function(F);
  return Source.IsInHeader && !Source.Parameters.empty() &&
         Source.Parameters.front().Name == "this" && !isOffByOne(S);
}

/// Whether the precondition \p S is that of a call inside an assert, which says
/// already that its function must not get there so.
bool WitnessFinder::isInAssert(const Site &S) {
  if (!S.In->Caller || !Summaries.isPrecondition(*S.Obligation))
    return false;
  const Function &F = *S.In->Caller->Function;
  SourcePoint Call = P.host(F).site(*S.In->Call, Check::Require).Span.Caret;
  return any_of(P.census(F).all(), [&](const Obligation &Own) {
    if (Own.Shape != Obligation::Assertion)
      return false;
    SourceSpan Span = P.host(F).assertion(cast<CallBase>(*Own.At)).Span;
    return Span.Begin < Call && Call < Span.End;
  });
}

/// Whether the function's tests keep the index of \p S from going more than one
/// past the end. They then show that the array is as long as it is declared.
bool WitnessFinder::isOffByOne(const Site &S) {
  Term Index = S.Operand;
  return !S.Obligation->Extra && !Index->isConstant() &&
         !isNoAliasCall(getUnderlyingObject(S.Obligation->Site)) &&
         isIntN(Index->width(), S.Obligation->Limit) &&
         E.Proofs.excludes(
             S,
             Arena.binary(Op::Slt,
                          Arena.constant(Index->width(), S.Obligation->Limit),
                          Index),
             Depth::Quick);
}

/// Whether the code around a site says that what it takes to fail there is not
/// to be expected.
bool WitnessFinder::isExcused(const Suspect &Candidate) {
  const Site &S = *Candidate.Where;
  if (S.Obligation->MayBeLonger && !isOffByOne(S))
    return true;
  if (Allowed & trait::State || Candidate.IsForced)
    return false;
  return isPlainAccessor(S) ||
         (S.Reached->Literal->traits() & trait::Argument && isInAssert(S));
}

static std::string wordsOf(const SourceType::Enumerator &Named) {
  StringRef Name = Named.Name;
  return "_" + convertToSnakeFromCamelCase(Name.substr(Name.rfind(':') + 1)) +
         "_";
}

/// Whether the last of \p All only counts the others, going by a word in its
/// name that the first one lacks.
static bool endsWithCount(ArrayRef<SourceType::Enumerator> All) {
  std::string First = wordsOf(All.front()), Last = wordsOf(All.back());
  auto IsNew = [&](StringRef Word) {
    return StringRef(Last).contains(Word) && !StringRef(First).contains(Word);
  };
  // `NCOLORS`.
  StringRef Name = All.back().Name;
  return (All.size() > 1 && Name.starts_with("N") && Name.ends_with("S") &&
          !Name.contains('_')) ||
         any_of(std::array{"_count_", "_number_of_", "_num_", "_n_", "_total_",
                           "_size_", "_max_", "_last_", "_end_", "_sentinel_"},
                IsNew);
}

/// One comparison for each stretch of consecutive values.
static Term isAmong(TermArena &Arena, Term Value,
                    ArrayRef<SourceType::Enumerator> Named) {
  Term Any = Arena.truth(false);
  auto Next = [&] { return Named.front().Value.extOrTrunc(Value->width()); };
  while (!Named.empty()) {
    APInt First = Next(), Last = First;
    for (Named = Named.drop_front();
         !Named.empty() && APInt(Next()) == Last + 1;
         Named = Named.drop_front())
      ++Last;
    Term Distance = Arena.sub(Value, Arena.constant(First));
    Any = Arena.makeOr(Any, Arena.compare(CmpInst::ICMP_ULE, Distance,
                                          Arena.constant(Last - First)));
  }
  return Any;
}

/// An enum argument that is none of its enumerators counts as state.
bool WitnessFinder::objectToEnums(Question &Q, Evaluator &ValueOf) {
  if (Allowed & trait::State)
    return false;
  const Function &F = *Run.root().Function;
  bool IsRangeCheck = is_contained({Check::Bounds, Check::Assert},
                                   Q.Suspects.front().Where->Obligation->Kind);
  for (const SourceParameter &Parameter : P.host(F).function(F).Parameters) {
    if (Parameter.Type->Enumerators.empty() || Parameter.Pieces.size() != 1 ||
        Parameter.IsIndirect)
      continue;
    Term Value = Run.root().Arguments[Parameter.Pieces[0].ArgNo];
    ArrayRef<SourceType::Enumerator> Named = Parameter.Type->Enumerators;
    if (IsRangeCheck && endsWithCount(Named))
      Named = Named.drop_back();
    // `NONE = -1` comes before the real ones.
    if (IsRangeCheck && Named.size() > 1 && Named[0].Value.isNegative() &&
        Named[1].Value.isZero())
      Named = Named.drop_front();
    APInt Given = ValueOf(Value);
    if (any_of(Named, [&](const SourceType::Enumerator &One) {
          return Given == APInt(One.Value.extOrTrunc(Value->width()));
        }))
      continue;
    require(Q, isAmong(Arena, Value, Named));
    return Q.IsRestricted = true;
  }
  return false;
}

/// C declares its variables before it asserts. A bad shift in an initialiser
/// does not stop the run, so it is left to the precondition that follows.
bool WitnessFinder::objectToLaterPreconditions(Question &Q, const Site &S,
                                               Evaluator &ValueOf) {
  if (S.Obligation->Shape != Obligation::ShiftCount)
    return false;
  for (const Site &Later : ArrayRef(&S + 1, std::to_address(Run.Sites.end()))) {
    if (Later.In != S.In || !Summaries.isPrecondition(*Later.Obligation) ||
        !Run.Variables.overlap(Later.Reached->Literal, S.Operand) ||
        !ValueOf.holds(World(Later.Reached->Literal)))
      continue;
    forbid(Q, Later.Reached->Literal, ValueOf);
    return true;
  }
  return false;
}

/// The parameter of which \p From is a piece, or null.
static const SourceParameter *parameterOf(Program &P, const Origin &From) {
  if (From.Kind != Origin::Argument || From.IsPointer)
    return nullptr;
  const auto &Given = cast<Argument>(*From.Source);
  const Function &F = *Given.getParent();
  for (const SourceParameter &Whole : P.host(F).function(F).Parameters)
    for (const SourceParameter::Piece &Part : Whole.Pieces)
      if (Part.ArgNo == Given.getArgNo())
        return &Whole;
  return nullptr;
}

/// Fields are state, even where the ABI passes their struct in registers. So is
/// an argument that may break a limit which a comment states.
bool WitnessFinder::objectToArguments(Question &Q, const Reliance &Needs,
                                      Evaluator &ValueOf) {
  if (Allowed & trait::State)
    return false;
  for (Term V : Needs.Causes) {
    const SourceParameter *Parameter = parameterOf(P, Run.Variables[V]);
    if (!Parameter)
      continue;
    Term IsFree = Arena.truth(Parameter->Type->Kind != SourceType::Record);
    if (!ValueOf.holds(IsFree)) {
      require(Q, IsFree);
      return Q.IsRestricted = true;
    }
  }
  return false;
}
