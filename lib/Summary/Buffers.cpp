//===- Buffers.cpp - Which argument is the length of which ----------------===//
//
// A pointer and an integer are a buffer and its length if the function bounds
// its accesses by that integer. Names play no part.
//
//===----------------------------------------------------------------------===//

#include "Summarize.h"

using namespace llvm;
using namespace refute;

namespace {

/// Tries one integer argument as the count of what one pointer argument holds.
class Pairing {
public:
  Pairing(SummaryCache &Summaries, Examination &E, const Argument &Pointer,
          const Argument &Count, ArrayRef<const UnsizedAccess *> Accesses)
      : Summaries(Summaries), E(E), Run(E.Run), Arena(Run.Arena),
        Accesses(Accesses), Base(Run.root().Arguments[Pointer.getArgNo()]),
        N(Run.root().Arguments[Count.getArgNo()]),
        Buffer{Pointer.getArgNo(), static_cast<int>(Count.getArgNo())} {}

  std::optional<BufferArgument> find();

  /// Whether the count bounds the accesses, though not well enough to tell
  /// whether they overrun or the callers give more.
  bool IsInDoubt = false;

private:
  bool isTested(const UnsizedAccess &A);
  bool isTiedToCount(const UnsizedAccess &A, Term Moving);
  bool isInLoop(const UnsizedAccess &A) const;
  bool isComparedWithCount(const UnsizedAccess &A);
  bool isFromContents(ArrayRef<Term> Values);
  bool isSteeredByContents(const UnsizedAccess &A);
  Term inFirstIteration(Term T);
  std::optional<uint64_t> fixedEnd(const UnsizedAccess &A);
  bool countIsAtLeast(const UnsizedAccess &A, uint64_t Least);
  bool isInside(const Event &When, Term Offset, Term Length, uint64_t Unit);
  bool staysInside(const UnsizedAccess &A, uint64_t Unit) {
    return isInside(A, A.Target.Offset, A.Length, Unit);
  }
  bool onlyStartIsTested(const UnsizedAccess &A, uint64_t Unit);
  bool allowsCount(const UnsizedAccess &A, uint64_t Unit);
  bool isOffByOne(const UnsizedAccess &A, uint64_t Unit);
  const SourceParameter *parameter(unsigned ArgNo);
  uint64_t declaredUnit();
  bool isBoundedByCount();
  bool isGuardedByCount();
  bool isPassedOnAsBuffer();
  bool describesAll();
  bool isWide() const {
    return N->width() == Base->width() && !Buffer.IsCountSigned;
  }

  SummaryCache &Summaries;
  Examination &E;
  Trace &Run;
  TermArena &Arena;
  ArrayRef<const UnsizedAccess *> Accesses;
  Term Base, N;
  BufferArgument Buffer;
};

} // namespace

/// The last few tests on the way to \p When.
static SmallVector<Term> testsBefore(const Event &When) {
  constexpr unsigned MaxTests = 24;
  SmallVector<Term> Tests;
  for (Path T = When.Reached; T->Parent && Tests.size() != MaxTests;
       T = T->Parent)
    Tests.push_back(T->Literal);
  return Tests;
}

/// Whether the count has a part in \p A, or in the way to it.
bool Pairing::isTested(const UnsizedAccess &A) {
  SmallVector<Term> Parts = testsBefore(A);
  Parts.append({A.Target.Offset, A.Length});
  erase_if(Parts, [](Term T) {
    return !(T->traits() & (trait::Argument | trait::Looped));
  });
  return is_contained(E.Origins.sources(Parts), N);
}

/// Whether the count may bound \p Moving, the place or the length of \p A. It
/// does not in `if (c == 10 && n < 8) p[n] = 0`, where each has a test of its
/// own.
bool Pairing::isTiedToCount(const UnsizedAccess &A, Term Moving) {
  if (Moving->traits() & trait::Looped)
    return true;
  SmallVector<Term> Related = {Moving};
  E.Proofs.addLiterals(A.Reached, Related);
  return is_contained(E.Origins.sources(Related), N);
}

bool Pairing::isFromContents(ArrayRef<Term> Values) {
  return any_of(E.Origins.sources(Values), [&](Term V) {
    const Origin &From = Run.Variables[V];
    return From.Where.Base == Base ||
           (From.Kind == Origin::Result &&
            any_of(From.Call->Arguments, [&](Term Given) {
              return Run.Variables.overlap(Given, Base);
            }));
  });
}

bool Pairing::isSteeredByContents(const UnsizedAccess &A) {
  return isFromContents(testsBefore(A));
}

Term Pairing::inFirstIteration(Term T) {
  Rewriter First(Arena, [&](Term Sub) -> Term {
    if (!(Sub->traits() & trait::Looped))
      return Sub;
    Term Start = Run.Variables.is(Sub, Origin::Iteration)
                     ? Run.recurrence(Sub).first
                     : nullptr;
    return Start ? First(Start) : nullptr;
  });
  return First(T);
}

/// Where \p A ends the first time that it is made, if that is a constant.
std::optional<uint64_t> Pairing::fixedEnd(const UnsizedAccess &A) {
  Term End = inFirstIteration(Arena.add(A.Target.Offset, A.Length));
  return End->isConstant() && End->value().isStrictlyPositive()
             ? std::optional(End->value().getLimitedValue())
             : std::nullopt;
}

/// Whether the tests before \p A turn away a count below \p Least.
bool Pairing::countIsAtLeast(const UnsizedAccess &A, uint64_t Least) {
  if (!isUIntN(N->width() - 1, Least))
    return false;
  SmallVector<Term> Conjuncts = {Arena.binary(
      Op::Ult, N, Arena.constant(N->width(), static_cast<int64_t>(Least)))};
  for (Term Test : testsBefore(A))
    if (Term First = inFirstIteration(Test); Run.Variables.overlap(First, N))
      Conjuncts.push_back(First);
  return Conjuncts.size() > 1 &&
         E.Proofs.check(Conjuncts, Effort::Ranges).isUnsatisfiable();
}

/// Whether the bytes are in the buffer, if that has elements of \p Unit bytes.
bool Pairing::isInside(const Event &When, Term Offset, Term Length,
                       uint64_t Unit) {
  BufferArgument Tried = Buffer;
  Tried.Unit = Unit;
  Term Size = sizeOf(Arena, Tried, Run.root().Arguments);
  return E.Proofs.excludes(When, overruns(Arena, Size, Offset, Length),
                           Depth::Inductive);
}

bool Pairing::isInLoop(const UnsizedAccess &A) const {
  return any_of(Run.Loops, [&](const LoopRecord &L) {
    return L.Time < A.Time && A.Time < L.End;
  });
}

/// Whether the last test before \p A sets its place against the count.
bool Pairing::isComparedWithCount(const UnsizedAccess &A) {
  Term Test = A.Reached->Literal;
  return !isInLoop(A) && Run.Variables.overlap(Test, N) &&
         !Run.Variables.overlap(A.Target.Offset, N) &&
         Run.Variables.overlap(Test, A.Target.Offset);
}

/// Whether \p A belongs to a field, read whole or by a callee, whose start a
/// test keeps in the buffer. That does not hold of a loop, whose callers may
/// know to give whole fields.
bool Pairing::onlyStartIsTested(const UnsizedAccess &A, uint64_t Unit) {
  if (Unit != declaredUnit() || !A.Length->isConstant() || isInLoop(A))
    return false;
  Term Start = A.Target.Offset;
  for (const Frame *F = A.In; F->Caller; F = F->Caller)
    for (Term Given : F->Arguments)
      if (Given->op() == Op::Offset && Given->operand(0) == Base)
        Start = Given->operand(1);
  return asStrided(Arena, Start).Stride % Unit == 0 &&
         isInside(A, Start, Arena.constant(Start->width(), 1), Unit);
}

/// Whether the place of \p A is itself tested, but as in `i <= count` or
/// `p <= start + count`.
bool Pairing::allowsCount(const UnsizedAccess &A, uint64_t Unit) {
  Term Offset = A.Target.Offset;
  auto Counts = [&](Term Bytes, Term Number) {
    Strided Element =
        Unit == 1 ? Strided{Bytes, 1, 0} : asStrided(Arena, Bytes);
    return Element.Stride == Unit &&
           withoutExtension(Element.Index) == withoutExtension(Number);
  };
  return any_of(testsBefore(A), [&](Term Test) {
    Term Above = Test->op() == Op::Not ? Test->operand(0) : nullptr;
    if (!Above || (Above->op() != Op::Ult && Above->op() != Op::Slt))
      return false;
    Term Limit = Above->operand(0), Place = Above->operand(1);
    if (Limit->op() == Op::Offset)
      return Limit->operand(0) == Base && Counts(Limit->operand(1), N) &&
             Place == Arena.binary(Op::Offset, Base, Offset);
    if (withoutExtension(Limit) != N)
      return false;
    // The product of a masked or shifted index may have been simplified.
    return Counts(Offset, Place) ||
           any_of(ArrayRef{false, true}, [&](bool IsSigned) {
             return Offset ==
                    Arena.binary(Op::Mul,
                                 Arena.resize(Place, Offset->width(), IsSigned),
                                 Arena.constant(Offset->width(), Unit));
           });
  });
}

/// Whether the test of \p A allows the count. If a test or a loop skips the
/// first element, though, they may be numbered from one.
bool Pairing::isOffByOne(const UnsizedAccess &A, uint64_t Unit) {
  // A loop from `first` to `last` knows no count.
  Term Start = inFirstIteration(A.Target.Offset);
  if (A.Target.Offset->isConstant() || !allowsCount(A, Unit) ||
      (isInLoop(A) && Start != A.Target.Offset && !Start->isConstant()))
    return false;
  Term IsFirst = Arena.binary(Op::Ult, A.Target.Offset,
                              Arena.constant(Base->width(), Unit));
  bool StartsLater =
      E.Proofs.excludes(A, IsFirst, Depth::Quick) &&
      !E.Proofs.check({IsFirst}, Effort::Ranges).isUnsatisfiable();
  IsInDoubt |= StartsLater;
  return !StartsLater;
}

/// The parameter that is passed as argument \p ArgNo, or null.
const SourceParameter *Pairing::parameter(unsigned ArgNo) {
  const Function &F = *Run.root().Function;
  return Summaries.program().host(F).function(F).parameter(ArgNo);
}

/// The size of what the pointer is declared to point to, and at least 1.
uint64_t Pairing::declaredUnit() {
  const SourceParameter *Pointer = parameter(Buffer.ArgNo);
  const SourceType *Element = Pointer ? Pointer->Type->Element : nullptr;
  return Element ? std::max<uint64_t>(Element->Bits / 8, 1) : 1;
}

/// Whether the count bounds some access that moves, as in `i < count`. Chooses
/// the unit.
bool Pairing::isBoundedByCount() {
  constexpr unsigned MaxTried = 4;
  unsigned Tried = 0;
  for (const UnsizedAccess *A : Accesses) {
    Term Moving = A->Length->isConstant() ? A->Target.Offset : A->Length;
    // `p[count - 1]` may be about any index.
    if (Moving->isConstant() ||
        (Moving == A->Target.Offset &&
         Run.Variables.support(Moving) == ArrayRef(N)) ||
        !isTested(*A) || !isTiedToCount(*A, Moving))
      continue;
    // A negative count stands for "up to the terminator", and bounds nothing.
    if (Buffer.IsCountSigned &&
        E.Proofs.excludes(
            *A,
            Arena.compare(CmpInst::ICMP_SGE, N, Arena.constant(N->width(), 0)),
            Depth::Quick))
      continue;
    if (++Tried > MaxTried)
      break;
    uint64_t Stride = asStrided(Arena, Moving).Stride;
    uint64_t Element =
        A->Length->isConstant() ? A->Length->value().getLimitedValue() : 1;
    SmallSetVector<uint64_t, 4> Units(from_range,
                                      ArrayRef<uint64_t>{1, declaredUnit()});
    if (Element && Stride % Element == 0)
      Units.insert(Element);
    Units.insert(Stride);
    for (uint64_t Unit : Units) {
      // A count that only has to be large enough bounds nothing.
      if (isOffByOne(*A, Unit) ||
          ((staysInside(*A, Unit) || onlyStartIsTested(*A, Unit)) &&
           !countIsAtLeast(
               *A, 1 + Arena.range(Moving).getUnsignedMax().getLimitedValue(
                           UINT32_MAX) /
                           Unit))) {
        Buffer.Unit = Unit;
        return true;
      }
    }
  }
  return false;
}

/// Whether the count follows a pointer to bytes, and is tested before a header
/// is read, as in `if (size < 8) return`. Unless its type is that of a size,
/// the test has to fit some access exactly.
bool Pairing::isGuardedByCount() {
  if (Buffer.CountArgNo != static_cast<int>(Buffer.ArgNo) + 1)
    return false;
  if (const SourceParameter *Pointer = parameter(Buffer.ArgNo);
      Pointer &&
      (Pointer->Type->Kind != SourceType::Pointer || declaredUnit() > 1))
    return false;
  return any_of(Accesses, [&](const UnsizedAccess *A) {
    std::optional<uint64_t> End = fixedEnd(*A);
    return End && countIsAtLeast(*A, 2) &&
           (isWide() || (*End > 1 && countIsAtLeast(*A, *End) &&
                         !countIsAtLeast(*A, *End + 1)));
  });
}

/// Whether the two are handed on, as they are, to a callee that pairs them.
bool Pairing::isPassedOnAsBuffer() {
  for (const CallRecord &Call : Run.Calls) {
    auto IsCount = [&](Term Given) { return withoutExtension(Given) == N; };
    const Function *Body = Call.Known && is_contained(Call.Arguments, Base) &&
                                   any_of(Call.Arguments, IsCount)
                               ? bodyWithNeeds(Summaries, Run, Call)
                               : nullptr;
    if (!Body || !mayTakeBuffer(*Body, *Call.Known))
      continue;
    for (const BufferArgument &Inner : Summaries.needsOf(*Body).Buffers) {
      if (Inner.CountArgNo >= 0 && Call.Arguments[Inner.ArgNo] == Base &&
          IsCount(Call.Arguments[Inner.CountArgNo])) {
        Buffer.Unit = Inner.Unit;
        Buffer.Least = Inner.Least;
        return true;
      }
    }
  }
  return false;
}

/// Whether the count can be all there is. An access that leaves it whatever the
/// buffer holds, as `text[count] = 0` does, shows that callers give more;
/// unless a test was meant to keep it in.
bool Pairing::describesAll() {
  for (const UnsizedAccess *A : Accesses) {
    Term End = Arena.add(A->Target.Offset, A->Length);
    if (End->isConstant()) {
      if (A->Target.Offset->isConstant() &&
          A->Target.Offset->value().isNegative())
        return false;
      if (!countIsAtLeast(*A, 2) &&
          !(countIsAtLeast(*A, 1) && isSteeredByContents(*A)))
        Buffer.Least = std::max(Buffer.Least, End->value().getLimitedValue());
    } else if (!isFromContents(End) && !isSteeredByContents(*A) &&
               !isOffByOne(*A, Buffer.Unit) && !staysInside(*A, Buffer.Unit) &&
               !onlyStartIsTested(*A, Buffer.Unit)) {
      IsInDoubt |= Run.Variables.support(End) != ArrayRef(N) && isTested(*A);
      return false;
    }
  }
  // A callee that is given the pointer without the count goes by another size.
  return none_of(Run.Calls, [&](const CallRecord &Call) {
    return Call.Known &&
           any_of(enumerate(Call.Arguments),
                  [&](const auto &Given) {
                    return Given.value() == Base &&
                           Call.Known->Indexes.contains(Given.index());
                  }) &&
           !is_contained(E.Origins.sources(Call.Arguments), N);
  });
}

std::optional<BufferArgument> Pairing::find() {
  bool IsTested =
      any_of(Accesses.take_front(8),
             [&](const UnsizedAccess *A) { return isTested(*A); }) ||
      (Accesses.size() > 8 && isTested(*Accesses.back()));
  if (!IsTested && !isPassedOnAsBuffer())
    return std::nullopt;
  const SourceParameter *Count = parameter(Buffer.CountArgNo);
  if (!Count || Count->Pieces.size() != 1 ||
      Count->Type->Kind != SourceType::Integer)
    return std::nullopt;
  // A list of pointers after its count, as `argv` is, has a null at its end.
  const SourceParameter *List = parameter(Buffer.ArgNo);
  if (Buffer.CountArgNo < static_cast<int>(Buffer.ArgNo) && List &&
      List->Type->Element && List->Type->Element->Kind == SourceType::Pointer)
    return std::nullopt;
  Buffer.IsCountSigned = Count->Type->IsSigned;
  if (IsTested && !isBoundedByCount() && !isGuardedByCount() &&
      !isPassedOnAsBuffer()) {
    IsInDoubt |=
        E.Work.isExhausted() || any_of(Accesses, [&](const UnsizedAccess *A) {
          return isComparedWithCount(*A);
        });
    return std::nullopt;
  }
  return describesAll() ? std::optional(Buffer) : std::nullopt;
}

static bool mayBeCount(const Argument &A) {
  return A.getType()->isIntegerTy() && !A.getType()->isIntegerTy(1);
}

bool refute::mayTakeBuffer(const Function &F, const Effects &Does) {
  bool HasCount = any_of(F.args(), mayBeCount);
  return any_of(F.args(), [&](const Argument &A) {
    unsigned ArgNo = A.getArgNo();
    if (!A.getType()->isPointerTy() || !Does.accesses(ArgNo))
      return false;
    return F.getAttributes().hasParamAttr(ArgNo, HoldsAttribute) ||
           (!A.getDereferenceableBytes() &&
            (Does.Indexes.contains(ArgNo)
                 ? HasCount
                 : ArgNo + 1 != F.arg_size() &&
                       mayBeCount(*F.getArg(ArgNo + 1))));
  });
}

void refute::findBuffers(SummaryCache &Summaries, Examination &E,
                         MemoryNeeds &Into) {
  constexpr unsigned MaxCounts = 6;
  const Function &F = *E.Run.root().Function;
  Into.Buffers = declaredBuffers(F);
  if (!E.Run.Gaps.empty())
    return;
  for (const Argument &Pointer : F.args()) {
    unsigned ArgNo = Pointer.getArgNo();
    if (!Pointer.getType()->isPointerTy() ||
        Pointer.getDereferenceableBytes() || Pointer.hasByValAttr() ||
        F.getAttributes().hasParamAttr(ArgNo, HoldsAttribute))
      continue;
    SmallVector<const UnsizedAccess *> Accesses;
    bool IsText = false;
    for (const UnsizedAccess &A : E.Run.UnsizedAccesses) {
      if (A.Target.Base != E.Run.root().Arguments[ArgNo])
        continue;
      IsText |= !A.Length;
      Accesses.push_back(&A);
    }
    // A string ends where its zero is.
    if (IsText)
      continue;
    // A length follows its buffer, or comes just before it.
    SmallVector<const Argument *> Counts(
        make_pointer_range(drop_begin(F.args(), ArgNo + 1)));
    if (ArgNo)
      Counts.push_back(F.getArg(ArgNo - 1));
    erase_if(Counts, [](const Argument *A) { return !mayBeCount(*A); });
    for (const Argument *Count : ArrayRef(Counts).take_front(MaxCounts)) {
      Pairing Pair(Summaries, E, Pointer, *Count, Accesses);
      std::optional<BufferArgument> Buffer = Pair.find();
      // It takes a proof to tell some pairs apart, such as an array that is
      // numbered from one.
      if (Buffer && E.Work.isExhausted()) {
        Pair.IsInDoubt = true;
      } else if (Buffer) {
        Into.Buffers.push_back(*Buffer);
        break;
      }
      if (Pair.IsInDoubt)
        Into.Doubtful.push_back(&Pointer);
    }
  }
}
