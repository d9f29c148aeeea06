//===- ValidityRules.cpp - Rules on null, released and unset values -------===//
//
// These failures have no failing value that could come from anywhere: the tests
// on the way are all there is to them.
//
//===----------------------------------------------------------------------===//

#include "refute/Basic/Host.h"
#include "refute/Basic/Limits.h"
#include "refute/Logic/Traversal.h"
#include "refute/Policy/WitnessRules.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;

/// The pointer, if \p Condition tells whether one is null; else null.
static Term nullTested(Symbols &Variables, Term Condition) {
  if (Condition->op() != Op::Eq || !Condition->operand(1)->isZero())
    return nullptr;
  Term Pointer = Condition->operand(0);
  return Pointer->isVariable() && Variables[Pointer].IsPointer ? Pointer
                                                               : nullptr;
}

/// Whether \p Variable stands for a flaw that a callee, which was passed over,
/// may or may not bring about.
static bool isGuess(Symbols &Variables, Term Variable) {
  if (!Variable->isVariable() || Variable->traits() != trait::Skipped)
    return false;
  const Origin &From = Variables[Variable];
  return From.Kind == Origin::Result ? From.IsPointer || !From.Source
                                     : From.Kind == Origin::Mishap;
}

/// Whether entering a call may show where the flaw that \p Variable stands for
/// comes from.
static bool isWorthEntering(SummaryCache &Summaries, Trace &Run,
                            Term Variable) {
  constexpr unsigned MaxCost = 600;
  const Origin &From = Run.Variables[Variable];
  const CallRecord &Call = *From.Call;
  if (Call.Known->Cost > MaxCost)
    return false;
  if (!From.IsPointer)
    return true;
  const Function *Body = From.Kind == Origin::Result
                             ? Summaries.follow(*Run.root().Function, Call)
                             : nullptr;
  return Body && Summaries.of(*Body).MayReturnNull;
}

/// The traits of the inputs that may steer to a flaw as they like.
uint16_t WitnessRules::freeSteering() {
  const Function &Root = *Run.root().Function;
  bool HasFreeArguments =
      Free.Allowed & trait::State ||
      (Module.exposureOf(Root) == Exposure::Entry && !Module.isInternal(Root));
  return Free.Allowed & ~(HasFreeArguments ? 0 : trait::Argument);
}

/// Whether the function has a test for which \p Literal may be evidence at \p
/// S.
bool WitnessRules::hasTestFor(const Site &S, Term Literal) {
  if (Tests.empty())
    for (const PathNode &Test : Run.Paths.nodes()) {
      SmallVector<Term, 2> Parts;
      appendConjuncts(Arena, Test.Literal, Parts);
      for (Term Part : Parts)
        Tests[Part].push_back(&Test);
    }
  Suspect Anywhere = {&S, S.Fails, Arena.truth(true), /*IsForced=*/false};
  Anywhere.FailsInCallee = true;
  auto Known = Tests.find(Literal);
  return Known != Tests.end() && any_of(Known->second, [&](Path Test) {
           return isEvidence(Anywhere, *Test);
         });
}

/// A quick look at whether some way in which \p S fails may get past
/// `objectToUnwrittenPath`. Few do, and a model of the others is costly.
bool WitnessRules::mayBeExplained(const Site &S) {
  // What the tests that are not free come to, from worst to best.
  enum Support : uint8_t { Lacking, Unneeded, Given };
  constexpr unsigned MaxTerms = 64;
  uint16_t Allowed = freeSteering();
  SmallDenseMap<Term, Support, 16> Known;
  auto Of = [&](auto &Self, Term T) -> Support {
    if (T->isConstant())
      return T->isTrue() ? Unneeded : Lacking;
    if (auto [Entry, IsNew] = Known.try_emplace(T, Lacking);
        !IsNew || Known.size() > MaxTerms)
      return Entry->second;
    bool IsNegated = T->op() == Op::Not;
    Term Plain = IsNegated ? T->operand(0) : T;
    auto Arm = [&](unsigned I) {
      return Self(Self, IsNegated ? Arena.makeNot(Plain->operand(I))
                                  : Plain->operand(I));
    };
    auto Both = [](Support A, Support B) {
      return A == Given || B == Given ? Given : std::min(A, B);
    };
    Support Result;
    Term Pointer = nullTested(Run.Variables, Plain);
    if (isGuess(Run.Variables, Pointer ? Pointer : Plain)) {
      Result = Pointer && hasTestFor(S, T) ? Given : Unneeded;
    } else if (hasTestFor(S, T)) {
      Result = Given;
    } else if (Plain->op() == Op::Ite) {
      auto Case = [&](Term If, unsigned I) {
        Term Then = Plain->operand(I);
        return Then->isConstant() && Then->isTrue() == IsNegated
                   ? Lacking
                   : Both(Self(Self, If), Arm(I));
      };
      Result = std::max(Case(Plain->operand(0), 1),
                        Case(Arena.makeNot(Plain->operand(0)), 2));
    } else if (Reliance::isConnective(Plain)) {
      Result = (Plain->op() == Op::And) != IsNegated ? Both(Arm(0), Arm(1))
                                                     : std::max(Arm(0), Arm(1));
    } else {
      bool IsFree = Pointer
                        ? IsNegated || Allowed & trait::State ||
                              !(Pointer->traits() &
                                (trait::State | trait::Skipped |
                                 trait::Aliased | trait::Clobbered)) ||
                              World(Plain)->isConstant()
                        : !E.Origins.restriction(Plain, Allowed)->isFalse() ||
                              Plain->traits() == trait::Unknown;
      // Unrolling tells what a loop has left in the run's own memory.
      IsFree = IsFree || (Plain->traits() & trait::Looped &&
                          Allowed & trait::Argument && E.Origins.isOwn(Plain));
      Result = IsFree ? Unneeded : Lacking;
    }
    return Known[T] = Result;
  };
  return Of(Of, S.Fails) != Lacking;
}

Screening WitnessRules::screenValidity(const Site &S) {
  Suspect Open = {&S, S.Fails, Arena.truth(true), /*IsForced=*/false};
  if (failingAllocations(Open).empty()) {
    if (S.Fails->traits() == trait::Unknown && World(S.Fails)->isFalse())
      return {.Excuse = Rule::AllocationSucceeds};
    if (!mayBeExplained(S))
      return {.Excuse = Rule::UnwrittenPath};
  }

  // What a callee that was passed over may do is no part of a witness.
  SmallVector<Term> Guesses;
  if (S.Fails->traits() & (trait::Skipped | trait::Looped))
    Guesses = filter_to_vector(E.Origins.sources(S.Fails), [&](Term V) {
      return isGuess(Run.Variables, V);
    });
  Screening Result;
  for (Term V : Guesses) {
    const Origin &From = Run.Variables[V];
    if (From.Kind == Origin::Mishap
            ? From.Call->Known->isCheap() && hasTestFor(S, V)
            : isWorthEntering(Summaries, Run, V))
      Result.Obstacles.push_back(From.Call);
    Open.Restriction = Arena.makeAnd(
        Open.Restriction,
        From.IsPointer ? Arena.makeNot(Arena.isZero(V)) : Arena.makeNot(V));
    Open.RestrictedBy = Rule::UnknownResult;
  }
  if (Arena.makeAnd(S.Fails, Open.Restriction)->isFalse())
    Result.Excuse = Open.RestrictedBy;
  else
    Result.Open = Open;
  bool IsOfInterest = Result.Open || !Result.Obstacles.empty();
  return IsOfInterest && E.Proofs.proves(S, Depth::Quick) ? Screening()
                                                          : Result;
}

/// Whether \p Test is made by the function that is at fault for \p S.
bool WitnessRules::isOwnTest(const Suspect &S, const PathNode &Test) {
  if (!isa_and_present<BranchInst, SwitchInst>(Test.Branch))
    return false;
  if (Test.In == &Run.root())
    return true;
  const Frame *F = S.FailsInCallee ? S.Where->In : nullptr;
  while (F && F != Test.In)
    F = F->Caller;
  return F && !inLibrary(P, *Test.Branch);
}

/// Whether \p Test shows that the function expects to get where it leads.
bool WitnessRules::isEvidence(const Suspect &S, const PathNode &Test) {
  const Site &Where = *S.Where;
  if (!isOwnTest(S, Test))
    return false;
  bool IsEarlier = Test.Time < Where.Time;
  if (IsEarlier && extends(Where.Reached, &Test))
    return true;
  std::optional<ConditionFacts> Written =
      P.host(*Test.Branch).condition(*Test.Branch, Test.Successor);
  if (!Written || Written->InAssert ||
      Summaries.runs()
              .plan(*Test.Branch->getFunction())
              .leavesLoop(*Test.Branch, Test.Successor) > Written->EntersArm)
    return false;
  SmallVector<Term, 4> Parts;
  appendConjuncts(Arena, Where.Fails, Parts);
  bool FindsNull =
      Where.Obligation->Shape == Obligation::Dereference &&
      is_contained(Parts, Test.Literal) && isa<BranchInst>(Test.Branch) &&
      isa<ICmpInst>(Test.Branch->getOperand(0)) &&
      isa<ConstantPointerNull>(
          cast<ICmpInst>(Test.Branch->getOperand(0))->getOperand(1));
  return IsEarlier ? FindsNull || Written->EntersArm
                   : FindsNull && Written->EntersArm;
}

/// Whether outside data makes \p Call ask for more than any machine need have.
Term WitnessRules::isVast(const CallRecord &Call) {
  Term Size = Run.Heap.objectAt(Call.Block)->Size;
  // No system passes that many arguments.
  auto IsArgumentCount = [&](Term V) {
    return Run.Variables.is(V, Origin::Argument);
  };
  if (!(Size->traits() & trait::Outside) ||
      any_of(E.Origins.sources(Size), IsArgumentCount) ||
      Arena.range(Size).getUnsignedMax().ule(limit::HeapBytes))
    return Arena.truth(false);
  return Arena.makeAnd(
      E.Origins.restriction(Size, trait::Outside),
      Arena.binary(Op::Ult,
                   Arena.constant(APInt(Size->width(), limit::HeapBytes)),
                   Size));
}

SmallVector<FailingAllocation, 2>
WitnessRules::failingAllocations(const Suspect &S) {
  constexpr unsigned MaxTried = 3, MaxTests = 16;
  const Site &Where = *S.Where;
  SmallSetVector<Term, 4> Mishaps;
  auto Note = [&](Term T) {
    if (T->traits() & trait::Unknown)
      for (Term V : Run.Variables.support(T).value_or(ArrayRef<Term>()))
        if (const Origin &From = Run.Variables[V];
            From.Kind == Origin::Mishap && From.Call->Model &&
            From.Call->Block && From.Call->Call->getType()->isPointerTy() &&
            !Run.Paths.contradicts(Where.Reached, V))
          Mishaps.insert(V);
  };
  Note(Where.Fails);
  unsigned Left = MaxTests;
  for (Path T = Where.Reached; T->Parent && Left--; T = T->Parent)
    Note(T->Literal);

  SmallVector<FailingAllocation, 2> Calls;
  for (Term Mishap : Mishaps) {
    const CallRecord &Call = *Run.Variables[Mishap].Call;
    auto Expects = [&](const PathNode &Test) {
      return Test.Literal->variableMask() & Mishap->variableMask() &&
             Test.Literal != Arena.makeNot(Mishap) &&
             Run.Variables.overlap(Test.Literal, Mishap) && isEvidence(S, Test);
    };
    E.Work.spend(Run.Paths.nodes().size() / 16);
    Term Condition = any_of(Run.Paths.nodes(), Expects) ? Arena.truth(true)
                     : Where.Fails == Mishap            ? isVast(Call)
                                                        : Arena.truth(false);
    if (Calls.size() != MaxTried && !Condition->isFalse())
      Calls.push_back(
          {Mishap, Arena.makeAnd(Call.Reached->Condition, Condition)});
  }
  return Calls;
}

/// Whether \p Call is a search, such as `getenv`, that was made just so before,
/// or for which the program may have put something there.
static bool repeatsLookup(Trace &Run, const CallRecord &Call) {
  return Call.Model->has(Primitive::Pure) &&
         any_of(Run.Calls, [&](const CallRecord &Earlier) {
           return Earlier.Time < Call.Time && Earlier.Callee &&
                  ((Earlier.Callee == Call.Callee &&
                    Earlier.Arguments == Call.Arguments) ||
                   builtinHas(Earlier.Callee->getName(), Primitive::LoopsBack));
         });
}

/// Whether \p Variable is in memory that a library function keeps for itself.
static bool isLibraryState(Symbols &Variables, Term Variable) {
  Term Base = Variables.is(Variable, Origin::Memory)
                  ? Variables[Variable].Where.Base
                  : nullptr;
  const CallRecord *Call = Base && Variables.is(Base, Origin::Result)
                               ? Variables[Base].Call
                               : nullptr;
  return Call && Call->Model && Call->Model->has(Primitive::NeverFails) &&
         Call->Arguments.empty();
}

/// Whether \p Test comes out as it does only for an input that is not free.
bool WitnessRules::isForeign(const Candidate &C, const Reliance::Test &Test) {
  Term Condition = Test.Condition;
  if (Term Pointer = nullTested(Run.Variables, Condition)) {
    const Origin &From = Run.Variables[Pointer];
    // That a pointer is valid goes without saying.
    if (!holds(C, Condition) && !World(Condition)->isConstant())
      return false;
    if (From.Kind == Origin::Result && From.Call->Model &&
        From.Call->Model->has(Primitive::MayFail))
      return repeatsLookup(Run, *From.Call);
  }
  // Nobody can count on a container to have room for more.
  if (any_of(E.Origins.usualVariables(Condition), [&](Term V) {
        const ContainerField *Field = Run.Variables[V].Where.Field;
        return Field && Field->Role == ContainerField::Spare;
      }))
    return false;
  if (Condition->traits() & (trait::Clobbered | trait::Skipped))
    return true;

  uint16_t Allowed = freeSteering() | trait::Address | trait::Looped;
  return any_of(Test.Variables, [&](Term V) {
    const Origin &From = Run.Variables[V];
    if (From.Kind == Origin::Result && From.Call->Succeeds)
      return !holds(C, From.Call->Succeeds);
    // To read what was never set is a failure of its own.
    if (From.Kind == Origin::Memory ? Run.initialValue(V) != nullptr
                                    : Run.Flaws.isFresh(V))
      return false;
    if (From.Kind == Origin::Memory &&
        From.Where.Base->traits() & (trait::Looped | trait::Aliased) &&
        E.Origins.isOwn(V))
      return false;
    // Where a container keeps its elements is no input.
    if (From.Where.Field && From.IsPointer && From.Kind == Origin::Memory)
      return false;
    return (V->traits() & ~Allowed) || isField(V);
  });
}

/// Whether the tests on the way to \p Test settle all of \p Foreign, and all
/// that the failure needs from before then.
bool WitnessRules::isExplainedBy(const Candidate &C, const PathNode &Test,
                                 ArrayRef<Term> Foreign) {
  // Two reads of one variable are the same if nothing has changed it.
  auto Identity = [&](Term T) { return World(T)->isConstant() ? T : World(T); };
  SmallVector<Term> Conjuncts;
  for (Path T = &Test; T->Parent; T = T->Parent)
    appendConjuncts(Arena, T->Literal, Conjuncts);
  SmallPtrSet<Term, 16> Certain, Settled;
  for (Term T : Conjuncts)
    Certain.insert(Identity(T->op() == Op::Not ? T->operand(0) : T));
  // What makes the flaw must follow from them, and not just happen to hold.
  Reliance Way(Run, E.Origins, World, C.ValueOf);
  SmallSetVector<Term, 8> Parts;
  Parts.insert(C.Where.Fails);
  for (unsigned I = 0; I != Parts.size(); ++I) {
    if (Certain.contains(Identity(Parts[I])))
      continue;
    if (is_contained(Foreign, Parts[I])) {
      Term Otherwise = holds(C, Parts[I]) ? Arena.makeNot(Parts[I]) : Parts[I];
      if (!E.Proofs.excludes({Test.In, &Test, Test.Time}, Otherwise,
                             Depth::Quick))
        return false;
      Settled.insert(Identity(Parts[I]));
    }
    if (Reliance::isConnective(Parts[I]))
      Parts.insert_range(Way.decidingOperands(Parts[I]));
  }

  for (Term T : Conjuncts)
    Way.addCondition(T);
  for (const Reliance::Test &Made : Way.Tests)
    Settled.insert(Identity(Made.Condition));
  E.Work.spend(8 * Way.Tests.size());
  return all_of(C.Needs.Tests, [&](const Reliance::Test &Needed) {
    Term T = Needed.Condition;
    return Settled.contains(Identity(T)) ||
           (!is_contained(Foreign, T) &&
            (T->id() > Test.Literal->id() || World(T)->isConstant()));
  });
}

std::optional<Objection>
WitnessRules::objectToUnwrittenPath(const Suspect &S, const Candidate &C) {
  constexpr unsigned MaxTried = 6;
  SmallVector<Term> Foreign;
  uint64_t Mask = 0;
  for (const Reliance::Test &Test : C.Needs.Tests) {
    // A call that fails sets `errno`, which no model says.
    if (any_of(Test.Variables,
               [&](Term V) { return isLibraryState(Run.Variables, V); }))
      return forbid(Rule::UnknownResult, C, Test.Condition);
    if (isForeign(C, Test)) {
      Foreign.push_back(Test.Condition);
      Mask |= Test.Condition->variableMask();
    }
  }
  if (Foreign.empty())
    return std::nullopt;
  unsigned Tried = 0;
  E.Work.spend(Run.Paths.nodes().size() / 8);
  for (const PathNode &Test : reverse(Run.Paths.nodes())) {
    if (!(Test.Literal->variableMask() & Mask) || !isOwnTest(S, Test) ||
        none_of(
            Foreign,
            [&](Term T) { return Run.Variables.overlap(T, Test.Literal); }) ||
        !holds(C, Test.Condition) || !isEvidence(S, Test))
      continue;
    if (isExplainedBy(C, Test, Foreign))
      return std::nullopt;
    if (++Tried == MaxTried)
      break;
  }
  return forbid(
      Rule::UnwrittenPath, C,
      *max_element(Foreign, [](Term A, Term B) { return A->id() < B->id(); }));
}

/// Whether memory is released after \p Call, which is then expected to return.
static bool precedesRelease(Program &P, const CallBase &Call) {
  return any_of(make_range(Call.getIterator(), Call.getParent()->end()),
                [&](const Instruction &I) {
                  const auto *Next = dyn_cast<CallBase>(&I);
                  const LibraryModel *Model = Next ? P.model(*Next) : nullptr;
                  return Model && Model->has(Primitive::Release);
                });
}

/// Unknown code in an arm that makes the flaw may be an error handler that does
/// not return. So may code that is handed a pointer, or a test of it.
std::optional<Objection> WitnessRules::objectToHandlers(const Candidate &C) {
  const Site &Where = C.Where;
  for (const CallRecord &Call : Run.Calls) {
    if (Call.Time > Where.Time)
      break;
    bool MayNotReturn = Call.Known
                            ? Call.Known->CallsUnknown || Call.Known->Leaves
                            : Call.isUnknown();
    if (!MayNotReturn || !Call.Call->use_empty() ||
        precedesRelease(P, *Call.Call))
      continue;
    Path Shared = commonStart(Call.Reached, Where.Reached), Arm = Call.Reached;
    while (Arm != Shared && !Run.Variables.overlap(Arm->Literal, Where.Fails))
      Arm = Arm->Parent;
    bool IsHanded = any_of(Call.Arguments,
                           [&](Term Given) {
                             return Run.Variables.overlap(Given, Where.Fails);
                           }) &&
                    Where.Obligation->Kind == Check::Null &&
                    Call.Call != Where.Obligation->At;
    if ((Arm == Shared && !IsHanded) || !holds(C, Call.Reached->Condition))
      continue;
    Objection Result = {Rule::ErrorHandler,
                        Arena.makeNot(Call.Reached->Condition)};
    if (Call.Known)
      Result.Obstacles.push_back(&Call);
    return Result;
  }
  return std::nullopt;
}
