//===- UnsetBits.cpp - Values that were never set -------------------------===//
//
// Each term has a shadow, as in MemorySanitizer. Shadows are only worked out
// for the values that a check asks about.
//
//===----------------------------------------------------------------------===//

#include "refute/Basic/Limits.h"
#include "refute/Census/Locals.h"
#include "refute/Symbolic/Trace.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

bool Validity::isFresh(Term Variable) {
  const Origin &From = Run.Variables[Variable];
  if (From.Kind != Origin::Opaque)
    return false;
  return From.Where.Base ? !From.Node && Run.Heap.isLocal(From.Where.Base)
                         : From.Source && isUnsetValue(*From.Source);
}

/// The traits of the terms that may have unset bits.
static constexpr uint16_t Suspect =
    ~(trait::Argument | trait::State | trait::Address);

/// Whether \p Where is likely in an object of the run's, or the run may have
/// put something unset there. That saves most reads of likely values.
static bool mayHoldUnset(Trace &Run, const Location &Where) {
  constexpr unsigned MaxWrites = 64;
  Term Base = Run.Variables.is(Where.Base, Origin::Changed)
                  ? Run.Heap.likelyValue(Where.Base)
                  : Where.Base;
  if (!Base->isVariable() || Run.Variables.is(Base, Origin::Object))
    return true;
  auto MayBring = [&](const MemoryNode *N) {
    if (N->Kind != MemoryNode::Store)
      return true;
    return N->Value->traits() & Suspect &&
           !(N->Offset->isConstant() && Where.Offset->isConstant() &&
             (N->Offset->value() - Where.Offset->value())
                 .abs()
                 .uge(std::max(N->Value->width(), Where.Bits) / 8));
  };
  // The run has not seen what a loop that is under way stores further down.
  auto MayYetBring = [&](const MemoryNode *N) {
    return !N->By.Loop->End &&
           !N->Within.misses(Run.Arena.range(Where.Offset), Where.Bits / 8);
  };
  ArrayRef<const MemoryNode *> Stores = Run.Heap.storesTo(Base),
                               Loops = Run.Heap.loopWritesTo(Base);
  return Stores.size() > MaxWrites || Loops.size() > MaxWrites ||
         any_of(Stores, MayBring) || any_of(Loops, MayYetBring);
}

/// Whether a model is sure to set what \p From describes. A call such as `stat`
/// or `>>` sets nothing if it fails.
static bool isSetByLibrary(const Origin &From) {
  return From.Call && From.Call->Model && !From.Node->By.Arrived &&
         From.Node->By.Traits != trait::Unknown &&
         !From.Call->Model->has(Primitive::FromStream);
}

Term Validity::unsetBitsOfVariable(Term Variable) {
  TermArena &Arena = Run.Arena;
  const Origin &From = Run.Variables[Variable];
  auto AllIf = [&](Term Condition) {
    return Arena.ite(Condition, Arena.constant(Variable->width(), -1),
                     Arena.constant(Variable->width(), 0));
  };
  if (From.Where.isLength())
    return nullptr;
  if (isFresh(Variable))
    return AllIf(Arena.truth(true));
  if (From.IsCutShort && From.Node)
    return AllIf(Run.Variables.opaque(1));
  if (From.Kind == Origin::Iteration && (From.Source || Run.Heap.hasLocals()))
    return AllIf(carried(Unset, Variable));
  if (From.Kind == Origin::Iteration)
    Run.LastVagueUse = Run.Variables.tick();
  if ((From.Kind != Origin::Output && From.Kind != Origin::Changed) ||
      !From.Node || isSetByLibrary(From))
    return nullptr;

  // To read it again is costly, and a run that follows input proves nothing.
  if (Variable->traits() == trait::Aliased && Run.HasFullReads)
    return nullptr;
  // Reading it again makes more terms, and the run has too many already.
  if (Variable->traits() == trait::Aliased && Run.hasTooManyTerms())
    return AllIf(Run.Variables.opaque(1));

  // Something may have set it. What counts is whether it had to.
  if (!Run.Heap.isLocal(From.Where.Base) &&
      (Variable->traits() != trait::Aliased || !mayHoldUnset(Run, From.Where)))
    return nullptr;
  Term Before = Variable->traits() == trait::Aliased
                    ? Run.Heap.likelyValue(Variable)
                    : Run.Heap.previousValue(Variable);
  Term Bits = Before == Variable ? nullptr : unsetBits(Before);
  if (!Bits || Variable->traits() == trait::Aliased)
    return Bits;
  Term None = Arena.constant(Variable->width(), 0);
  if (From.Needs)
    return Arena.ite(From.Needs, None, Bits);
  if (Variable->traits() == trait::Skipped)
    return Arena.ite(
        Run.Variables.create(1, trait::Skipped,
                             {.Kind = Origin::Result, .Call = From.Call}),
        Bits, None);
  if (From.Call)
    Setters.insert(From.Call);
  return nullptr;
}

/// Exact where the replay is: a bit-field is written into a word whose other
/// bits may be unset.
Term Validity::unsetBitsOfOperation(Term T) {
  TermArena &Arena = Run.Arena;
  ArrayRef<Term> Values = T->operands().drop_front(T->op() == Op::Ite);
  if (none_of(Values, [&](Term V) { return UnsetBits.lookup(V); }))
    return nullptr;
  auto Bits = map_to_vector<2>(Values, [&](Term V) {
    Term Known = UnsetBits.lookup(V);
    return Known ? Known : Arena.constant(V->width(), 0);
  });
  switch (T->op()) {
  case Op::Ite:
    return Arena.ite(T->operand(0), Bits[0], Bits[1]);
  case Op::Not:
    return Bits[0];
  case Op::Extract:
  case Op::Concat:
  case Op::ZExt:
  case Op::SExt:
    return Arena.rebuild(T, Bits);
  case Op::Xor:
    return Arena.makeOr(Bits[0], Bits[1]);
  case Op::And:
  case Op::Or: {
    // A bit that is set settles the result if it is zero, or one for an Or.
    auto Passes = [&](unsigned I) {
      if (Bits[I]->isTrue())
        return Bits[I];
      return Arena.makeOr(
          Bits[I], T->op() == Op::And ? Values[I] : Arena.makeNot(Values[I]));
    };
    return Arena.makeOr(Arena.makeAnd(Bits[0], Passes(1)),
                        Arena.makeAnd(Bits[1], Passes(0)));
  }
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    if (Bits[1]->isZero())
      return Arena.binary(T->op(), Bits[0], Values[1]);
    [[fallthrough]];
  default:
    Term AllSet = Arena.truth(true);
    for (Term Part : Bits)
      AllSet = Arena.makeAnd(AllSet, Arena.isZero(Part));
    return Arena.ite(AllSet, Arena.constant(T->width(), 0),
                     Arena.constant(T->width(), -1));
  }
}

/// A term with a one for each bit of \p Value that was never set; null if there
/// is none.
Term Validity::unsetBits(Term Value) {
  constexpr unsigned MaxNesting = 48;
  SaveAndRestore Nested(Nesting, Nesting + 1);
  if (isTooDeep(MaxNesting))
    return Run.Variables.opaque(Value->width());
  // The condition of a choice has had its own check.
  SmallVector<std::pair<Term, bool>, 16> Pending = {{Value, false}};
  while (!Pending.empty()) {
    auto [T, IsReady] = Pending.pop_back_val();
    if (IsReady) {
      Term Bits =
          T->isVariable() ? unsetBitsOfVariable(T) : unsetBitsOfOperation(T);
      if (Bits && !Bits->isZero())
        UnsetBits[T] = Bits;
    } else if (T->traits() & Suspect && Shadowed.insert(T)) {
      Pending.push_back({T, true});
      for (Term Operand : T->operands().drop_front(T->op() == Op::Ite))
        Pending.push_back({Operand, false});
    }
  }
  return UnsetBits.lookup(Value);
}

/// Whether \p Bits are not all zero. Choices stay on top, where they show.
static Term isAnySet(TermArena &Arena, Term Bits, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  if (Bits->op() != Op::Ite || Depth == MaxDepth)
    return Arena.makeNot(Arena.isZero(Bits));
  Term Then = isAnySet(Arena, Bits->operand(1), Depth + 1);
  return Arena.ite(Bits->operand(0), Then,
                   isAnySet(Arena, Bits->operand(2), Depth + 1));
}

bool Validity::hasUnsetSource() const {
  return HasUnsetValue || Run.Heap.hasLocals();
}

Term Validity::isUnset(Term Value) {
  if (!hasUnsetSource() && Value->traits() & trait::Looped)
    UsedEarly.push_back(Value);
  Term Bits = hasUnsetSource() ? unsetBits(Value) : nullptr;
  return Bits ? isAnySet(Run.Arena, Bits) : Run.Arena.truth(false);
}

Term Validity::bringsUnset(const MemoryNode &Write) {
  Term Value = Write.Value;
  if (Write.Kind == MemoryNode::Copy) {
    if (none_of(Run.Heap.targets(Value), [&](const PointerTarget &T) {
          return Run.Heap.isLocal(T.Base);
        }))
      return Run.Arena.truth(false);
    if (!Write.Size->isConstant() || Write.Size->isZero() ||
        Write.Size->value().ugt(limit::ValueBits / 8))
      return Run.Variables.opaque(1);
    Value = Run.Heap.load(Write.Before, Value,
                          8 * Write.Size->value().getZExtValue(),
                          /*IsPointer=*/false);
  }
  size_t Known = Presumed.size();
  Term IsUnset = isUnset(Value);
  return brokenPresumptions(Known).empty() ? IsUnset : Run.Variables.opaque(1);
}

Term Validity::pointsToUnset(MemoryState M, Term Pointer) {
  Term Bits = Run.Heap.hasLocals() && Pointer->traits() & trait::Address
                  ? unsetBits(Run.Heap.load(M, Pointer, 8, /*IsPointer=*/false))
                  : nullptr;
  // A byte may hold bit-fields, and bits to spare.
  return Bits && (!Bits->isConstant() || Bits->isTrue())
             ? isAnySet(Run.Arena, Bits)
             : Run.Arena.truth(false);
}

bool Validity::givesUnsetValue(const CallRecord &Call, bool Surely) {
  auto Counts = [&](Term IsUnset) {
    return !IsUnset->isFalse() &&
           !Run.Paths.contradicts(Call.Reached, IsUnset) &&
           !(Surely && IsUnset->traits() & ~(trait::Argument | trait::Outside));
  };
  const Effects &Does = *Call.Known;
  auto HoldsUnset = [&](Term Holder) {
    return Does.isCheap() && !Does.WritesElsewhere &&
           any_of(pointersIn(Holder), [&](Term Held) {
             return Counts(pointsToUnset(Call.Before, Held));
           });
  };
  if (Does.Reads && Run.Heap.hasLocals() && any_of(Run.globals(), HoldsUnset))
    return true;
  return any_of(Call.Call->args(), [&](const Use &U) {
    unsigned ArgNo = U.getOperandNo();
    Term Given = Call.Arguments[ArgNo];
    // The pieces of a struct have no such attribute.
    if (Call.Call->paramHasAttr(ArgNo, Attribute::NoUndef) &&
        Counts(isUnset(Given)))
      return true;
    return U->getType()->isPointerTy() && Does.Loads.contains(ArgNo) &&
           !Does.Writes.contains(ArgNo) &&
           (Counts(pointsToUnset(Call.Before, Given)) || HoldsUnset(Given));
  });
}
