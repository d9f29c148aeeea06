//===- Conventions.cpp - What the code leaves to its callers --------------===//

#include "refute/Policy/WitnessRules.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace refute;

/// Whether the precondition \p S is that of a call inside an assert, which says
/// already that its function must not get there so.
bool WitnessRules::isInAssert(const Site &S) {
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
bool WitnessRules::isOffByOne(const Site &S) {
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

/// Whether the code itself picks the range of \p Value: by a mask, by a
/// remainder, or as one of some constants.
static bool isConfined(Term Value, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  Value = withoutExtension(Value);
  if (Depth == MaxDepth)
    return false;
  auto IsConfined = [&](Term T) { return isConfined(T, Depth + 1); };
  switch (Value->op()) {
  case Op::Constant:
    return true;
  case Op::And:
  case Op::URem:
  case Op::SRem:
    return Value->operand(1)->isConstant();
  case Op::Ite:
    return all_of(Value->operands().drop_front(), IsConfined);
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
    return all_of(Value->operands(), IsConfined);
  default:
    return false;
  }
}

namespace {

/// Tells a function's range checks from the tests by which it picks a case.
struct GuardFinder {
  bool isGuard(Term Passes, Term Fails);
  bool hasGuard(const Suspect &Candidate);

  Examination &E;
  /// Those that the failing value comes from.
  ArrayRef<Term> Arguments;
  /// Whether they reach it through a loop.
  bool IsLooped;
};

} // namespace

/// Whether \p Passes, a comparison with a constant, checks the range of the
/// value for which \p Fails holds: all that it turns away would fail. One that
/// turns valid values away, as `bits <= 8` may, only picks a case.
bool GuardFinder::isGuard(Term Passes, Term Fails) {
  bool IsNegated = Passes->op() == Op::Not;
  Term Test = IsNegated ? Passes->operand(0) : Passes;
  if ((Test->op() != Op::Ult && Test->op() != Op::Slt) ||
      (!Test->operand(0)->isConstant() && !Test->operand(1)->isConstant()))
    return false;
  Symbols &Variables = E.Run.Variables;
  bool IsUpperLimit = Test->operand(1)->isConstant() != IsNegated;
  bool ReadsArgument =
      any_of(Arguments, [&](Term V) { return Variables.overlap(Test, V); });
  // An unsigned limit leaves no end open. And Fails tells nothing of an
  // argument that ends a loop.
  if (IsUpperLimit && ReadsArgument && (Test->op() == Op::Ult || IsLooped))
    return true;
  // A loop that counts down to zero checks nothing.
  if ((!IsUpperLimit && !ReadsArgument) || !Variables.overlap(Test, Fails))
    return false;
  TermArena &Arena = E.Run.Arena;
  return E.Proofs
      .check({Arena.makeNot(Passes), Arena.makeNot(Fails)}, Effort::Search)
      .isUnsatisfiable();
}

bool GuardFinder::hasGuard(const Suspect &Candidate) {
  constexpr unsigned MaxClamps = 4;
  TermArena &Arena = E.Run.Arena;
  Term Fails = Candidate.Where->Fails;
  SmallVector<Term> Tests;
  for (Path T = Candidate.Where->Reached; T->Parent; T = T->Parent)
    if (T->Literal->traits() & (trait::Argument | trait::Looped))
      appendConjuncts(Arena, T->Literal, Tests);
  // A clamp leaves its test in the value, and not on the path.
  Term Value = withoutExtension(Candidate.Cause);
  for (unsigned I = 0; I != MaxClamps && Value->op() == Op::Ite; ++I) {
    bool KeepsFirst = Value->operand(2)->isConstant();
    Term Kept = Value->operand(KeepsFirst ? 1 : 2);
    Tests.push_back(KeepsFirst ? Value->operand(0)
                               : Arena.makeNot(Value->operand(0)));
    Fails = Rewriter(
        Arena, [&](Term T) { return T == Value ? Kept : nullptr; })(Fails);
    Value = withoutExtension(Kept);
  }
  return any_of(Tests, [&](Term Passes) { return isGuard(Passes, Fails); });
}

/// Whether \p Candidate is an index or a shift count that comes from arguments
/// of an internal function, which makes no attempt to keep it in range.
bool WitnessRules::isUntestedInInternal(const Suspect &Candidate) {
  Check Kind = Candidate.Where->Obligation->Kind;
  // A buffer has its length from a declaration, or from the function's tests.
  if (const MemoryObject *Object = Candidate.Where->Object;
      Object && Object->Kind == MemoryObject::Buffer)
    return false;
  if ((Kind != Check::Bounds && Kind != Check::Shift) ||
      !(Free.Allowed & trait::Argument) || isConfined(Candidate.Cause))
    return false;
  SmallVector<Term> Arguments = E.Origins.sources(Candidate.Cause);
  erase_if(Arguments, [](Term V) { return V->traits() != trait::Argument; });
  bool IsLooped = Candidate.Cause->traits() & trait::Looped;
  return !Arguments.empty() && Module.isInternal(*Run.root().Function) &&
         !GuardFinder{E, Arguments, IsLooped}.hasGuard(Candidate);
}

/// C declares its variables before it asserts. A bad shift in an initialiser
/// does not stop the run, so it is left to the precondition that follows.
std::optional<Objection>
WitnessRules::objectToLaterAsserts(const Candidate &C) {
  const Site &S = C.Where;
  if (S.Obligation->Shape != Obligation::ShiftCount)
    return std::nullopt;
  for (const Site &Later : ArrayRef(&S + 1, std::to_address(Run.Sites.end())))
    if (Later.In == S.In && Summaries.isPrecondition(*Later.Obligation) &&
        Run.Variables.overlap(Later.Reached->Literal, S.Operand) &&
        holds(C, Later.Reached->Literal))
      return forbid(Rule::LaterAssert, C, Later.Reached->Literal);
  return std::nullopt;
}
