//===- MemoryReads.cpp - What a history of writes leaves ------------------===//

#include "refute/Basic/Limits.h"
#include "refute/Symbolic/Memory.h"
#include "refute/Symbolic/PathConditions.h"
#include "refute/Symbolic/Trace.h"
#include "refute/Symbolic/Watcher.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;
using namespace refute;

/// And so does one that would choose among more writes than this.
static constexpr unsigned MaxHits = 300;

Term Memory::load(MemoryState M, Term Pointer, unsigned Bits, bool IsPointer) {
  assert(Bits % 8 == 0 && "memory holds whole bytes");
  return loadTargets(M, Pointer, Bits, IsPointer, Nothing, 0);
}

Term Memory::loadTargets(MemoryState M, Term Pointer, unsigned Bits,
                         bool IsPointer, Ignoring Ignored, unsigned Depth) {
  SmallVector<Term, 2> Guards, Values;
  auto Targets = targets(Pointer);
  for (const PointerTarget &T : Targets) {
    if (T.Base->isZero() && Targets.size() > 1)
      continue;
    Guards.push_back(T.Guard);
    Location Where = {T.Base, T.Offset, Bits, IsPointer};
    Term Constant = ReadConstant(Where);
    Values.push_back(Constant ? Constant : walk(M, Where, Ignored, Depth));
  }
  return selectByGuards(Arena, Guards, Values);
}

Term Memory::loadShared(MemoryState M, Term Pointer, unsigned Bits,
                        bool IsPointer) {
  escapeContents(Pointer);
  auto Targets = targets(Pointer);
  if (Targets.size() > 1)
    return Variables.opaque(Bits);
  return Variables.create(
      Bits, trait::Clobbered,
      {.Kind = Origin::Changed,
       .IsPointer = IsPointer,
       .Where = {Targets[0].Base, Targets[0].Offset, Bits, IsPointer},
       .Node = clobber(M, {})});
}

/// Reads the `Changed` \p Variable again, without what is \p Ignored. The
/// pointer that it was read through has its usual value too.
Term Memory::readUnchanged(Term Variable, Ignoring Ignored) {
  constexpr unsigned MaxIndirections = 8;
  SmallVector<Term> Chain = {Variable};
  Term Pointer = Variables[Variable].Where.Base;
  for (;
       Variables.is(Pointer, Origin::Changed) && Chain.size() < MaxIndirections;
       Pointer = Variables[Pointer].Where.Base)
    Chain.push_back(Pointer);
  for (Term Link : reverse(Chain)) {
    const Origin &From = Variables[Link];
    SaveAndRestore Marked(Reading, From.Where.Field);
    Pointer = loadTargets(From.Node,
                          Arena.binary(Op::Offset, Pointer, From.Where.Offset),
                          From.Where.Bits, From.IsPointer,
                          Link == Variable ? Ignored : Everything, 0);
  }
  return Pointer;
}

Term Memory::usualValue(Term Variable) {
  assert(Variables.is(Variable, Origin::Changed) && "others have one value");
  Term &Usual = Variables[Variable].Usual;
  if (!Usual)
    Usual = readUnchanged(
        Variable, Variable->traits() == trait::Aliased ? Aliases : Everything);
  return Usual;
}

Term Memory::likelyValue(Term Variable) {
  Origin &From = Variables[Variable];
  if (From.Likely)
    return From.Likely;
  if (Variable->traits() != trait::Aliased)
    return From.Likely = Variable;
  Term Pointer = Variables.is(From.Where.Base, Origin::Changed)
                     ? likelyValue(From.Where.Base)
                     : From.Where.Base;
  SaveAndRestore Marked(Reading, From.Where.Field);
  return From.Likely = loadTargets(
             From.Node, Arena.binary(Op::Offset, Pointer, From.Where.Offset),
             From.Where.Bits, From.IsPointer, AliasedNumbers, 0);
}

Term Memory::previousValue(Term Variable) {
  const Origin &From = Variables[Variable];
  return read(From.Loop ? From.Loop->Before : From.Node->Before, From.Where);
}

/// The one variable for what \p Where holds in \p M.
Term Memory::variableAt(MemoryState M, const Location &Where, uint16_t Traits,
                        Origin From) {
  unsigned Kind = Everything + 1 + (From.Kind == Origin::Opaque);
  Term &Variable = Known[keyOf(M, Where, Kind)];
  if (Variable)
    return Variable;
  // The variable may be any address that has been stored there.
  if (isLocal(Where.Base) && !Where.isLength())
    loseAll(std::exchange(objectAt(Where.Base)->Holds, {}));
  From.IsPointer = Where.IsPointer;
  From.Where = Where;
  From.Node = M;
  unsigned Birth =
      std::max({M ? M->Time : 0, Where.Base->birth(), Where.Offset->birth()});
  // No text comes near to filling all memory, so sums of lengths do not wrap.
  unsigned Width = Where.Offset->width();
  ConstantRange Domain =
      Where.isLength()
          ? ConstantRange(APInt::getZero(Width),
                          APInt::getOneBitSet(Width, Width - 2 - Width / 8))
          : ConstantRange::getFull(Where.Bits);
  if (!Reading || Where.Bits != Width)
    return Variable = Variables.create(Domain, Traits, From, Birth);
  From.Where.Field = Reading;
  Term Field = Variable =
      Variables.create(domainOfField(From.Where), Traits, From, Birth);
  describeField(Field);
  return Field;
}

/// Whether \p Pointer is one of the strings in the `argv` of `main`.
static bool isCommandLineArgument(Symbols &Variables, Term Pointer) {
  if (!Variables.is(Pointer, Origin::Memory))
    return false;
  Term List = Variables[Pointer].Where.Base;
  const auto *Parameter = Variables.is(List, Origin::Argument)
                              ? cast<Argument>(Variables[List].Source)
                              : nullptr;
  return Parameter && Parameter->getArgNo() == 1 &&
         Parameter->getParent()->getName() == "main";
}

uint16_t Memory::traitsAtEntry(const Location &Where) {
  Term Base = Where.Base;
  if (isOfContainerArgument(Where))
    return trait::Argument;
  if (Variables.is(Base, Origin::Argument) && !Where.IsPointer &&
      Variables[Base].IsPointer &&
      (Where.isLength() || objectAt(Base) ||
       pointsToBytes(cast<Argument>(*Variables[Base].Source))))
    return trait::Argument;
  if (!Where.IsPointer && (isCommandLineArgument(Variables, Base) ||
                           (Variables.is(Base, Origin::Result) &&
                            Base->traits() == trait::Outside)))
    return trait::Outside;
  // Only what the function's own inputs lead to is its state.
  constexpr uint16_t Foreign = trait::Unknown | trait::Skipped | trait::Opaque |
                               trait::Aliased | trait::Clobbered;
  return trait::State |
         (Base->traits() & trait::Outside ? trait::Opaque
                                          : Base->traits() & Foreign);
}

Term Memory::atEntry(const Location &Where) {
  if (Term Most = charactersAt(Where)) {
    Term Length =
        variableAt(nullptr, Where, traitsAtEntry(Where), {Origin::Memory});
    return Arena.ite(Arena.binary(Op::Ult, Length, Most), Length, Most);
  }
  if (!isLocal(Where.Base))
    return variableAt(nullptr, Where, traitsAtEntry(Where), {Origin::Memory});
  // A text that does not end in its object is taken to end just after it.
  Term Size = objectAt(Where.Base)->Size;
  if (Where.isLength() && Size && Size->width() == Where.Offset->width())
    return Arena.ite(Arena.binary(Op::Ult, Where.Offset, Size),
                     unchanging(Where), Arena.constant(Size->width(), 0));
  return unchanging(Where);
}

Term Memory::overwritten(const MemoryNode &N, const Location &Where) {
  const Overwriter &By = N.By;
  Origin From = {.ArgNo = By.ArgNo, .Call = By.Call, .Loop = By.Loop};
  From.Kind = By.Loop   ? Origin::Iteration
              : By.Call ? Origin::Output
                        : Origin::Opaque;
  if (By.Arrived && !Where.isLength()) {
    Term Bytes = Arena.constant(N.Offset->width(), Where.Bits / 8);
    From.Needs = Arena.compare(
        CmpInst::ICMP_ULE, Arena.add(Arena.sub(Where.Offset, N.Offset), Bytes),
        By.Arrived);
  }
  Term Variable = variableAt(&N, Where, By.Traits, From);
  if (By.Arrived && Where.isLength() && N.Size) {
    Term End = Arena.add(Arena.sub(Where.Offset, N.Offset), Variable);
    Variables[Variable].Needs =
        Arena.makeOr(Arena.compare(CmpInst::ICMP_ULE, End, By.Arrived),
                     Arena.equal(By.Arrived, N.Size));
  }
  return Variable;
}

Term Memory::walk(MemoryState M, const Location &Where, Ignoring Ignored,
                  unsigned Depth) {
  unsigned Birth = isLocal(Where.Base) ? Where.Base->birth() : 0;
  bool IsPrivate = Birth && objectAt(Where.Base)->Escaped == ~0U;
  // Only the writes that name it can change a variable that has not escaped.
  if (MemoryState Last = IsPrivate ? objectAt(Where.Base)->LastChange : nullptr;
      M && Last && M->StraightSince <= Last->Time && Last->Time <= M->Time)
    M = Last;
  SmallVector<Term, 4> Guards, Values;
  for (unsigned Steps = 0;; M = M->Before) {
    for (; IsPrivate && M && M->Base != Where.Base && M->Time > Birth &&
           M->Kind != MemoryNode::Merge && Steps < limit::Writes;
         ++Steps)
      M = M->Before;
    Hit H = {Arena.truth(true)};
    if (!M || M->Time < Birth) {
      H.Value = atEntry(Where);
    } else if (++Steps > limit::Writes || Depth > limit::Joins ||
               Guards.size() > MaxHits || Work.isExhausted()) {
      H.Value = variableAt(M, Where, trait::Opaque, {Origin::Opaque});
      Variables[H.Value].IsCutShort = true;
    } else if (M->Kind == MemoryNode::Merge) {
      H.Value = readMerge(*M, Where, Ignored, Depth);
    } else {
      H = meet(*M, Where, Ignored, Depth);
    }
    if (!H.Value)
      continue;
    Guards.push_back(H.Guard);
    Values.push_back(H.Value);
    if (H.Guard->isTrue()) {
      Work.spend(1 + Steps / 4 + 4 * (Guards.size() - 1));
      return selectByGuards(Arena, Guards, Values);
    }
  }
}

Term Memory::readMerge(const MemoryNode &N, const Location &Where,
                       Ignoring Ignored, unsigned Depth) {
  ReadKey Key = keyOf(&N, Where, Ignored);
  if (Term Value = Known.lookup(Key))
    return Value;
  Work.spend(2 * N.Arms.size());
  SmallVector<Term, 4> Values;
  for (MemoryState Arm : N.Arms)
    Values.push_back(walk(Arm, Where, Ignored, Depth + 1));
  Term Value = selectByGuards(Arena, N.Guards, Values);
  return Known[Key] = Value;
}

/// Whether \p N, which names another pointer than \p Where, may well put an
/// address there. Two members of structs are the same only at the same offset.
static bool mayStorePointerAt(const MemoryNode &N, const Location &Where) {
  if (N.Kind == MemoryNode::Store)
    return N.StoresPointer && (!N.Offset->isConstant() || N.Offset->isZero() ||
                               N.Offset == Where.Offset);
  return N.Kind == MemoryNode::Copy || N.By.Loop ||
         N.By.Traits == trait::Skipped;
}

Memory::Hit Memory::meet(const MemoryNode &N, const Location &Where,
                         Ignoring Ignored, unsigned Depth) {
  if (N.Kind == MemoryNode::Revival && N.Base == Where.Base &&
      N.Guard->isTrue())
    return {N.Guard, atEntry(Where)};
  if (N.Kind == MemoryNode::Release || N.Kind == MemoryNode::Revival)
    return {};
  if (Term Hits = Watch ? Watch->hits(N, Where) : nullptr) {
    if (Hits->isFalse())
      return {};
    return {Hits, N.By.Loop ? variableAt(&N, Where, trait::Looped,
                                         {.Kind = Origin::Iteration,
                                          .Loop = N.By.Loop})
                            : N.Value};
  }
  if (N.Base == Where.Base)
    return Where.isLength() ? overlapText(N, Where, Ignored, Depth)
                            : overlap(N, Where, Ignored, Depth);
  if (isOfOtherType(N))
    return {};
  bool IsClobber = N.Kind == MemoryNode::Clobber;
  uint16_t Traits = trait::Aliased;
  if (N.By.Call && N.By.Traits == trait::Skipped)
    Traits = IsClobber ? trait::Skipped : trait::Aliased;
  else if (IsClobber && N.By.Traits != trait::Aliased)
    Traits = trait::Clobbered;
  if (Ignored == Everything ||
      (Traits == trait::Aliased &&
       (Ignored == Aliases ||
        (Ignored == AliasedNumbers &&
         (!mayStorePointerAt(N, Where) || (N.Base && holdsElements(N.Base)))))))
    return {};
  // Any pointer to an `int` may be to `errno`.
  bool MayBeErrno = N.Kind == MemoryNode::LibraryState && Where.Bits == 32 &&
                    Where.Offset->isZero() &&
                    !Variables.is(Where.Base, Origin::Object);
  if (!MayBeErrno && !mayChange(N, Where.Base))
    return {};
  return {Arena.truth(true),
          variableAt(&N, Where, Traits,
                     {.Kind = Origin::Changed, .Call = N.By.Call})};
}

/// What \p N means for a read from the same base.
Memory::Hit Memory::overlap(const MemoryNode &N, const Location &Where,
                            Ignoring Ignored, unsigned Depth) {
  int64_t Bytes = Where.Bits / 8;
  Term True = Arena.truth(true);
  if (N.Size && N.Size->isConstant() && N.Offset->isConstant() &&
      Where.Offset->isConstant()) {
    int64_t From = (Where.Offset->value() - N.Offset->value()).getSExtValue();
    auto Size =
        static_cast<int64_t>(N.Size->value().getLimitedValue(INT64_MAX));
    if (From >= Size || From <= -Bytes || Size == 0)
      return {};
    if (From < 0 || Size - From < Bytes)
      return {True, readInTwo(N, Where, From < 0 ? -From : Size - From, Ignored,
                              Depth)};
    return {N.Guard, content(N, Where, Arena.constant(N.Size->width(), From),
                             Ignored, Depth)};
  }

  if (N.Within.isBounded() && N.Within.misses(Arena.range(Where.Offset), Bytes))
    return {};
  if (!N.Size)
    return {N.Guard, overwritten(N, Where)};

  Term Distance = Arena.sub(Where.Offset, N.Offset);
  Term Starts = Arena.binary(Op::Ult, Distance, N.Size);
  // If all is aligned, the read is inside or outside as a whole.
  unsigned Alignment = std::min(Arena.knownTrailingZeros(Distance),
                                Arena.knownTrailingZeros(N.Size));
  bool IsWhole = isPowerOf2_64(Bytes) && Alignment >= Log2_64(Bytes);
  if (!IsWhole && N.Kind == MemoryNode::Overwrite) {
    Term Last = Arena.add(Distance, Arena.constant(N.Size->width(), Bytes - 1));
    bool IsBefore = Last->isConstant() && Last->value().isNegative();
    return IsBefore ? Hit() : Hit{N.Guard, overwritten(N, Where)};
  }
  if (!IsWhole)
    return {True, readInTwo(N, Where, PowerOf2Ceil(Bytes) / 2, Ignored, Depth)};
  if (Arena.range(Starts).getUnsignedMax().isZero())
    return {};
  return {Arena.makeAnd(N.Guard, Starts),
          content(N, Where, Distance, Ignored, Depth)};
}

Term Memory::readInTwo(const MemoryNode &N, const Location &Where,
                       unsigned FirstBytes, Ignoring Ignored, unsigned Depth) {
  Term Middle = Arena.add(Where.Offset,
                          Arena.constant(Where.Offset->width(), FirstBytes));
  Term First =
      walk(&N, {Where.Base, Where.Offset, 8 * FirstBytes}, Ignored, Depth + 1);
  Term Second = walk(&N, {Where.Base, Middle, Where.Bits - 8 * FirstBytes},
                     Ignored, Depth + 1);
  return Layout.isBigEndian() ? Arena.binary(Op::Concat, First, Second)
                              : Arena.binary(Op::Concat, Second, First);
}

/// What the copy \p N brings to \p Where, which is \p Distance bytes into it.
Term Memory::copied(const MemoryNode &N, const Location &Where, Term Distance,
                    Ignoring Ignored, unsigned Depth) {
  return loadTargets(N.Before, Arena.binary(Op::Offset, N.Value, Distance),
                     Where.Bits, Where.IsPointer, Ignored, Depth + 1);
}

/// What \p N writes at \p Where, which is \p Distance bytes into it.
Term Memory::content(const MemoryNode &N, const Location &Where, Term Distance,
                     Ignoring Ignored, unsigned Depth) {
  if (N.Kind == MemoryNode::Overwrite)
    return overwritten(N, Where);
  if (N.Kind == MemoryNode::Copy)
    return copied(N, Where, Distance, Ignored, Depth);
  if (N.Kind == MemoryNode::Fill)
    return Arena.binary(
        Op::Mul, Arena.resize(N.Value, Where.Bits, /*Signed=*/false),
        Arena.constant(APInt::getSplat(Where.Bits, APInt(8, 1))));

  unsigned Width = N.Value->width();
  if (Width == Where.Bits)
    return N.Value;
  if (Distance->isConstant()) {
    unsigned Low = 8 * Distance->value().getZExtValue();
    return Arena.extract(N.Value,
                         Layout.isBigEndian() ? Width - Where.Bits - Low : Low,
                         Where.Bits);
  }
  Term Shift =
      Arena.binary(Op::Mul, Arena.resize(Distance, Width, /*Signed=*/false),
                   Arena.constant(Width, 8));
  if (Layout.isBigEndian())
    Shift = Arena.sub(Arena.constant(Width, Width - Where.Bits), Shift);
  return Arena.extract(Arena.binary(Op::LShr, N.Value, Shift), 0, Where.Bits);
}

/// Whether the reads \p Narrow and \p Wide agree where the first lies in the
/// second.
static Term numbersAgree(TermArena &Arena, Symbols &Variables, bool IsBigEndian,
                         Term Narrow, Term Wide) {
  constexpr unsigned MaxBits = 64;
  Term Distance =
      Arena.sub(Variables[Narrow].Where.Offset, Variables[Wide].Where.Offset);
  unsigned Spare = Wide->width() - Narrow->width();
  Term All = Arena.truth(true);
  for (unsigned Low = 0; Low <= Spare && Low < MaxBits; Low += 8) {
    Term Part =
        Arena.extract(Wide, IsBigEndian ? Spare - Low : Low, Narrow->width());
    All = Arena.makeAnd(
        All,
        Arena.implies(
            Arena.equal(Distance, Arena.constant(Distance->width(), Low / 8)),
            Arena.equal(Narrow, Part)));
  }
  return All;
}

Term Memory::agreement(Term A, Term B) {
  auto Rank = [&](Term V) {
    return Variables[V].Where.isLength() ? ~0U : V->width();
  };
  if (Rank(A) > Rank(B))
    std::swap(A, B);
  const Origin &First = Variables[A], &Second = Variables[B];
  if (!First.Where.Base || First.Where.Base != Second.Where.Base ||
      First.Kind != Second.Kind || First.Node != Second.Node ||
      First.Where.isLength() || First.IsPointer || Second.IsPointer ||
      First.Kind == Origin::Opaque)
    return nullptr;
  Term Fact = nullptr;
  if (!Second.Where.isLength()) {
    Fact = numbersAgree(Arena, Variables, Layout.isBigEndian(), A, B);
  } else if (A->width() == 8) {
    Term Position = Arena.sub(First.Where.Offset, Second.Where.Offset);
    Term Length = Second.Node && Second.Node->TextLength &&
                          Second.Where.Offset == Second.Node->Offset
                      ? Second.Node->TextLength
                      : B;
    Fact = Arena.implies(
        Arena.compare(CmpInst::ICMP_ULE, Position, Length),
        Arena.equal(Arena.isZero(A), Arena.equal(Position, Length)));
  }
  return Fact && !Fact->isConstant() ? Fact : nullptr;
}
