//===- AssessMemory.cpp - Accesses to memory of unknown size --------------===//

#include "Assessor.h"

using namespace llvm;
using namespace refute;

/// The instruction that the user wrote, and that \p A happens at or below.
static const Instruction &userPlace(Examination &E, const UnsizedAccess &A) {
  const Frame &User = E.Origins.userFrame(*A.In);
  const Instruction *At = A.Obligation->Site;
  for (const Frame *F = A.In; F != &User; F = F->Caller)
    At = F->Call;
  return *At;
}

/// Past the limit, the last requirement stands for the rest.
static Requirement &requirementOn(Assessment &Result,
                                  const AccessPath &Pointer) {
  constexpr unsigned MaxRequirements = 32;
  auto Known = find_if(Result.Requirements, [&](const Requirement &R) {
    return R.Pointer == Pointer;
  });
  if (Known != Result.Requirements.end())
    return *Known;
  if (Result.Requirements.size() != MaxRequirements)
    Result.Requirements.push_back({Pointer});
  return Result.Requirements.back();
}

static void require(Assessment &Result, Examination &E, const UnsizedAccess &A,
                    bool IsInLibrary) {
  AccessPath Pointer = pathOf(E.Run, A.Target.Base).value_or(AccessPath());
  // The user knows a library's object as a whole.
  if (IsInLibrary)
    Pointer.Offsets.clear();
  Requirement &R = requirementOn(Result, Pointer);
  Term Offset = A.Target.Offset;
  if (!A.Length && Offset->isZero() && Pointer.Root && !IsInLibrary)
    R.IsText = true;
  else if (A.Length && A.Length->isConstant() && Offset->isConstant() &&
           Offset->value().isNonNegative() && Pointer.Root)
    R.Bytes = std::max(R.Bytes,
                       (Offset->value() + A.Length->value()).getLimitedValue());
  else if (!R.Indexed)
    R.Indexed = &userPlace(E, A);
}

/// Whether the function's callers, or the state at its entry, give \p Pointer.
static bool isFromCallers(Examination &E, Term Pointer) {
  return Pointer->traits() == trait::State ||
         none_of(E.Origins.sources(Pointer), [&](Term V) {
           return V->traits() & (trait::Unknown | trait::Skipped |
                                 trait::Opaque | trait::Outside) &&
                  E.Run.Variables[V].IsPointer;
         });
}

/// The size of the type, if \p Base is a reference or `this`; else zero.
/// Callers have to give no more than that.
static uint64_t referredBytes(Trace &Run, Term Base) {
  return Run.Variables.is(Base, Origin::Argument)
             ? cast<Argument>(Run.Variables[Base].Source)
                   ->getDereferenceableBytes()
             : 0;
}

/// Whether \p Base comes from a call such as `localtime`, which fails too
/// seldom for its result to have a site of `null`.
static bool mayBeLibraryNull(Trace &Run, Term Base) {
  const LibraryModel *Model = Run.Variables.is(Base, Origin::Result)
                                  ? Run.Variables[Base].Call->Model
                                  : nullptr;
  return Model && !Model->has(Primitive::MayFail) && Base->domain().isFullSet();
}

/// Each such access is up to the callers, or is assumed, or rules out a proof.
void Assessor::judgeUnsized(Examination &E, Assessment &Result) {
  Trace &Run = E.Run;
  SmallPtrSet<const Instruction *, 8> Lost;
  struct BaseFacts {
    bool IsCallers = false, IsOwn = false;
  };
  DenseMap<Term, BaseFacts> Bases;
  for (const UnsizedAccess &A : Run.UnsizedAccesses) {
    Term Base = A.Target.Base;
    Result.HasUnsized.insert(A.Obligation);
    bool IsFixed =
        A.Target.Offset->isConstant() && A.Length && A.Length->isConstant();
    const auto *Load = dyn_cast<LoadInst>(A.Obligation->At);
    bool IsInLibrary =
        &E.Origins.userFrame(*A.In) != A.In ||
        (Load && (ContainerField::of(*Load) || !memberOf(*Load).empty()));
    bool IsChosenOutside =
        (A.Target.Offset->traits() | (A.Length ? A.Length->traits() : 0)) &
        trait::Outside;
    auto [Entry, IsNew] = Bases.try_emplace(Base);
    auto &[IsCallers, IsOwn] = Entry->second;
    if (IsNew) {
      IsCallers = !Run.Heap.objectAt(Base) && Run.Variables.support(Base) &&
                  isFromCallers(E, Base);
      IsOwn = IsCallers && E.Origins.isOwn(Base);
    }

    if (mayBeLibraryNull(Run, Base) &&
        !E.Proofs.excludes(A, Run.Arena.isZero(Base), Depth::Quick))
      Result.assume(
          {.Kind = Assumption::Succeeds, .At = Run.Variables[Base].Call->Call},
          A.In);

    std::optional<Reason> Doubt;
    if (Run.Heap.mayPointIntoArray(Base) || (IsOwn && !IsInLibrary))
      Doubt = Reason::LostPointer;
    else if (IsCallers && IsChosenOutside && !A.Obligation->InModel)
      Doubt = Reason::UnsureSize;
    else if (Run.Variables.is(Base, Origin::Argument) &&
             Summaries.hasDoubtfulCount(
                 cast<Argument>(*Run.Variables[Base].Source)))
      Doubt = Reason::UnsureCount;
    if (uint64_t Bytes = referredBytes(Run, Base);
        Bytes && !IsFixed && A.Length) {
      Term Size =
          Run.Arena.constant(Base->width(), static_cast<int64_t>(Bytes));
      Term Leaves = overruns(Run.Arena, Size, A.Target.Offset, A.Length);
      if (E.Proofs.excludes(A, Leaves, Depth::Inductive) ||
          excludesByInvariants(E, A, Leaves, Result))
        continue;
      Doubt = Reason::NoWitness;
    }
    if (Doubt) {
      Judgement &Known = Result.Claims[{A.Obligation, nullptr}];
      if (Known.Outcome != Verdict::Verified ||
          !E.Proofs.excludes(A, A.Target.Guard, Depth::Quick)) {
        Known.merge({Verdict::Undecided, *Doubt});
        Known.addRunning(A.In);
        Result.IntoVariables.insert(A.Obligation);
        if (Doubt == Reason::LostPointer)
          Lost.insert(A.Obligation->At);
      }
    } else if (IsFixed &&
               (IsInLibrary || (A.Target.Offset->isZero() &&
                                Run.Variables.is(Base, Origin::Result) &&
                                Run.Variables[Base].Call->Model))) {
      // A library keeps its own objects whole.
    } else if (IsCallers) {
      require(Result, E, A, IsInLibrary);
    } else {
      Result.assume({Assumption::IsInBounds, A.Obligation}, A.In);
    }
  }
  // A pointer that the run has lost track of may have any flaw.
  for (auto &[C, Known] : Result.Claims)
    if (C.obligation().isAboutValidity() && Lost.contains(C.obligation().At))
      Known.merge({Verdict::Undecided, Reason::LostPointer});
}

/// The pointers in global variables that \p Inner, a path of the callee of
/// \p Call, may stand for.
static SmallVector<AccessPath, 1> inGlobals(Trace &Run, const CallRecord &Call,
                                            const AccessPath &Inner) {
  if (!Inner.Root || Inner.Offsets.empty())
    return {};
  const auto *Parameter = dyn_cast<Argument>(Inner.Root);
  if (!Parameter)
    return {Inner};
  SmallVector<AccessPath, 1> Paths;
  if (Parameter->getArgNo() < Call.Arguments.size())
    for (const PointerTarget &T :
         Run.Heap.targets(Call.Arguments[Parameter->getArgNo()])) {
      std::optional<AccessPath> Variable =
          Run.Variables.is(T.Base, Origin::Object) ? pathOf(Run, T.Base)
                                                   : std::nullopt;
      if (!Variable)
        continue;
      AccessPath &Outer = Paths.emplace_back();
      if (T.Offset->isConstant()) {
        Outer = Inner;
        Outer.Root = Variable->Root;
        Outer.Offsets.front() += T.Offset->value().getSExtValue();
      }
    }
  return Paths;
}

/// What a callee that is passed over accesses of the callers' memory, they have
/// to give.
void Assessor::requireForCallee(Examination &E, const CallRecord &Call,
                                Assessment &Result) {
  for (auto [ArgNo, Given] : enumerate(Call.Arguments)) {
    if (!Call.Known->accesses(ArgNo) ||
        !Call.Call->getArgOperand(ArgNo)->getType()->isPointerTy() ||
        Call.Call->getParamDereferenceableBytes(ArgNo))
      continue;
    for (const PointerTarget &T : E.Run.Heap.targets(Given))
      if (!T.Base->isConstant() && !E.Run.Heap.objectAt(T.Base))
        if (Requirement &R = requirementOn(
                Result, pathOf(E.Run, T.Base).value_or(AccessPath()));
            !R.Indexed)
          R.Indexed = Call.Call;
  }
  const Assessment *Callee = find(*Call.Callee);
  if (!Callee)
    return;
  for (const Requirement &Inner : Callee->Requirements)
    for (const AccessPath &Pointer : inGlobals(E.Run, Call, Inner.Pointer)) {
      Requirement &R = requirementOn(Result, Pointer);
      R.IsBlock |= Inner.IsBlock;
      if (!R.Indexed && (Inner.Indexed || Inner.Bytes || Inner.IsText))
        R.Indexed = Call.Call;
    }
}

/// What the run releases of the callers' memory has to be a block.
void Assessor::requireBlocks(Examination &E, Assessment &Result) {
  Trace &Run = E.Run;
  for (const GivenUse &Use : Run.GivenUses)
    if (Use.Obligation->Shape == Obligation::Release &&
        &E.Origins.userFrame(*Use.In) == Use.In)
      requirementOn(Result, pathOf(Run, Use.Pointer).value_or(AccessPath()))
          .IsBlock = true;
}
