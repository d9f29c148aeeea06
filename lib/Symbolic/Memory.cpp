//===- Memory.cpp - Pointers, writes and escapes --------------------------===//

#include "refute/Symbolic/Memory.h"
#include "refute/Logic/Traversal.h"
#include "refute/Symbolic/Trace.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/GlobalValue.h"

using namespace llvm;
using namespace refute;

/// Whether nothing is known of any object that \p Pointer may be into.
static bool isVague(Term Pointer, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  constexpr uint16_t Vague = trait::Unknown | trait::Clobbered | trait::Skipped;
  if (Pointer->op() == Op::Offset)
    Pointer = Pointer->operand(0);
  if (Pointer->traits() & trait::Address)
    return false;
  if (Pointer->op() != Op::Ite || Depth == MaxDepth)
    return Pointer->traits() & Vague;
  return isVague(Pointer->operand(1), Depth + 1) &&
         isVague(Pointer->operand(2), Depth + 1);
}

SmallVector<PointerTarget, 2> Memory::targets(Term Pointer) {
  constexpr unsigned MaxChoices = 32;
  Term True = Arena.truth(true), Zero = Arena.constant(Pointer->width(), 0);
  SmallVector<PointerTarget, 2> Result, Pending = {{True, Pointer, Zero}};
  for (unsigned Choices = 0; !Pending.empty();) {
    auto [Guard, Base, Offset] = Pending.pop_back_val();
    if (Base->op() == Op::Offset) {
      Offset = Arena.add(Offset, Base->operand(1));
      Base = Base->operand(0);
    }
    // A choice between two vague pointers is better taken as one: a write
    // through it can then be read back.
    if (Base->op() == Op::Ite && !isVague(Base) && ++Choices <= MaxChoices) {
      Term Condition = Base->operand(0);
      Pending.push_back({Arena.makeAnd(Guard, Arena.makeNot(Condition)),
                         Base->operand(2), Offset});
      Pending.push_back(
          {Arena.makeAnd(Guard, Condition), Base->operand(1), Offset});
      continue;
    }
    if (!Base->isVariable())
      lose(Base);
    auto *Same =
        find_if(Result, [&](const PointerTarget &T) { return T.Base == Base; });
    if (Same == Result.end())
      Result.push_back({Guard, Base, Offset});
    else
      *Same = {Arena.makeOr(Same->Guard, Guard), Base,
               Arena.ite(Guard, Offset, Same->Offset)};
  }
  if (Result.size() == 1)
    Result.front().Guard = True;
  return Result;
}

Term Memory::distance(Term From, Term To) {
  auto Starts = targets(From), Ends = targets(To);
  if (Starts.size() == 1 && Ends.size() == 1 && Starts[0].Base == Ends[0].Base)
    return Arena.sub(Ends[0].Offset, Starts[0].Offset);
  return Arena.sub(To, From);
}

Term Memory::allocate(MemoryObject::KindType Kind, const Value &Source,
                      unsigned Width, Term Size) {
  const auto *G = dyn_cast<GlobalValue>(&Source);
  HasLocals |= !G;
  bool IsArray = Kind == MemoryObject::Heap || isNamedArray(Source);
  APInt Zero(Width, 0);
  return Variables.create(
      ConstantRange::getNonEmpty(Zero + !(G && G->hasExternalWeakLinkage()),
                                 Zero),
      trait::Address,
      {.Kind = Origin::Object,
       .Source = &Source,
       .Pointee = &Objects.emplace_back(MemoryObject{Kind, Size, IsArray})},
      G ? std::optional(0U) : std::nullopt);
}

void Memory::declareBuffer(Term Base, Term Size) {
  assert(Variables.is(Base, Origin::Argument) && "only callers give buffers");
  Variables[Base].Pointee = &Objects.emplace_back(
      MemoryObject{MemoryObject::Buffer, Size, /*IsArray=*/true});
  FirstLoss = 0;
}

AccessCheck Memory::checkAccess(Term Pointer, function_ref<Term()> Length) {
  AccessCheck Result = {Arena.truth(false)};
  auto Test = [&](const PointerTarget &T, Term Guard) {
    const MemoryObject *Object = objectAt(T.Base);
    if (!Object || !Object->Size || Object->Size->width() != T.Offset->width())
      return false;
    Term Bytes = Length();
    Term Outside = Bytes ? overruns(Arena, Object->Size, T.Offset, Bytes)
                         : Arena.truth(true);
    if (Outside->isFalse())
      return true;
    Result.Fails = Arena.makeOr(Result.Fails, Arena.makeAnd(Guard, Outside));
    Term Cause = Bytes ? Outside : Object->Size;
    Result.Cause = Result.Cause ? Arena.ite(Guard, Cause, Result.Cause) : Cause;
    Result.Object = Object;
    return true;
  };
  for (const PointerTarget &T : targets(Pointer)) {
    if (T.Base->isConstant() || Test(T, T.Guard))
      continue;
    Result.Unsized.push_back(T);
    // A pointer that may have changed most likely has not.
    if (FirstStoredArray == ~0U || !Variables.is(T.Base, Origin::Changed))
      continue;
    Term Usual = usualValue(T.Base);
    if (Usual->traits() & trait::Clobbered)
      Usual = readUnchanged(T.Base, Everything);
    if (!(Usual->traits() & trait::Address))
      continue;
    Term IsUsual = Arena.makeAnd(T.Guard, Arena.equal(T.Base, Usual));
    for (const PointerTarget &Then :
         targets(Arena.binary(Op::Offset, Usual, T.Offset)))
      Test(Then, Arena.makeAnd(IsUsual, Then.Guard));
  }
  return Result;
}

static bool isSizedArray(const MemoryObject &Object) {
  return Object.IsArray && Object.Size;
}

bool Memory::isLocal(Term Base) {
  return Variables.is(Base, Origin::Object) &&
         !isa<GlobalValue>(Variables[Base].Source);
}

/// Whether code that the run does not follow can reach \p Base at \p Time.
bool Memory::isExposed(Term Base, unsigned Time) {
  return !isLocal(Base) || objectAt(Base)->Escaped <= Time;
}

/// Whether a pointer that \p Base stands for is as old as the run.
static bool isFromEntry(Term Base) {
  return !(Base->traits() & ~(trait::State | trait::Argument));
}

bool Memory::mayAlias(Term A, Term B) {
  if (Variables.is(B, Origin::Object))
    std::swap(A, B);
  if (Variables.is(B, Origin::Object))
    return false;
  return !isLocal(A) || (objectAt(A)->Escaped != ~0U && !isFromEntry(B));
}

/// Whether \p N, which does not name \p Base, may write to it all the same.
bool Memory::mayChange(const MemoryNode &N, Term Base) {
  if (N.Kind == MemoryNode::Clobber)
    return isExposed(Base, N.Time);
  if (N.Kind != MemoryNode::LibraryState)
    return mayAlias(N.Base, Base);
  if (!Variables.is(Base, Origin::Object))
    return !isFromEntry(Base) || is_contained(N.Guards, Base);
  const auto *G = dyn_cast<GlobalValue>(Variables[Base].Source);
  return G && G->isDeclaration();
}

bool Memory::mayPointIntoArray(Term Base) {
  // A callee may hand out an array that the run has never seen.
  const CallRecord *Call =
      Base->isVariable() && !Variables.is(Base, Origin::Changed)
          ? Variables[Base].Call
          : nullptr;
  if ((Call && Call->Known) ||
      (HasHiddenArray && Base->traits() & (trait::Skipped | trait::Aliased |
                                           trait::Clobbered | trait::Looped)))
    return true;
  if (FirstLoss == ~0U)
    return false;
  if (Call)
    return Call->Model && !Call->Arguments.empty();
  if (Variables.is(Base, Origin::Changed))
    Base = usualValue(Base);
  if (Variables.is(Base, Origin::Memory))
    return Base->traits() & trait::Opaque;
  return objectAt(Base) || Base->traits() & (trait::Address | trait::Looped |
                                             trait::Skipped | trait::Opaque);
}

SmallVector<Term, 2> Memory::objectsIn(Term Value) {
  SmallPtrSet<Term, 8> Seen;
  return objectsIn(Value, Seen);
}

/// Passes over the terms in \p Seen, and adds the others.
SmallVector<Term, 2> Memory::objectsIn(Term Value,
                                       SmallPtrSetImpl<Term> &Seen) {
  SmallVector<Term, 2> Found;
  if (!(Value->traits() & trait::Address))
    return Found;
  walkPostOrder(
      Value,
      [&](Term T) {
        return T->traits() & trait::Address && T->width() > 1 &&
               Seen.insert(T).second;
      },
      [&](Term T) {
        Work.spend();
        if (T->isVariable())
          Found.push_back(T);
      });
  return Found;
}

void Memory::escapeAll(ArrayRef<Term> Addresses) {
  SmallVector<Term> Pending(Addresses);
  while (!Pending.empty()) {
    MemoryObject &Object = *objectAt(Pending.pop_back_val());
    if (Object.Escaped != ~0U)
      continue;
    Object.Escaped = Variables.tick();
    Pending.append(std::exchange(Object.Holds, {}));
  }
}

void Memory::loseAll(ArrayRef<Term> Addresses) {
  if (any_of(Addresses,
             [&](Term Object) { return isSizedArray(*objectAt(Object)); }))
    FirstLoss = std::min(FirstLoss, Variables.tick());
  escapeAll(Addresses);
}

void Memory::escape(Term Value) { escapeAll(objectsIn(Value)); }

void Memory::lose(Term Value) { loseAll(objectsIn(Value, Lost)); }

void Memory::escapeContents(Term Pointer) {
  for (Term Object : objectsIn(Pointer))
    loseAll(std::exchange(objectAt(Object)->Holds, {}));
}

void Memory::escapeStored() { loseAll(std::exchange(Stored, {})); }

bool Memory::isAddressKept(Term Object, ArrayRef<Term> Values) {
  return isExposed(Object, Variables.tick()) || objectAt(Object)->IsStored ||
         any_of(Values,
                [&](Term V) { return is_contained(objectsIn(V), Object); });
}

/// An address in an object that only the run knows has not escaped yet.
void Memory::hold(Term Container, ArrayRef<Term> Addresses) {
  if (any_of(Addresses,
             [&](Term Object) { return isSizedArray(*objectAt(Object)); }))
    FirstStoredArray = std::min(FirstStoredArray, Variables.tick());
  if (isExposed(Container, Variables.tick()))
    return loseAll(Addresses);
  for (Term Object : Addresses) {
    if (is_contained(objectAt(Container)->Holds, Object))
      continue;
    objectAt(Container)->Holds.push_back(Object);
    objectAt(Object)->IsStored = true;
    Stored.push_back(Object);
  }
}

MemoryState Memory::append(MemoryState M, MemoryNode N) {
  assert((!N.Size || N.Size->width() == N.Offset->width()) &&
         "a write is measured as its pointer is");
  N.Before = M;
  N.Time = Variables.tick();
  if (N.Kind == MemoryNode::Merge)
    N.StraightSince = N.Time + 1;
  else
    N.StraightSince = M && M == &Nodes.back() ? M->StraightSince : N.Time;
  MemoryState Added = &Nodes.emplace_back(std::move(N));
  if (MemoryObject *Object = Added->Base ? objectAt(Added->Base) : nullptr)
    Object->LastChange = Added;
  return Added;
}

/// \p Range, moved by \p Distance if that is a constant.
static ByteRange shifted(ByteRange Range, Term Distance) {
  constexpr unsigned SafeBits = 48;
  if (!Range.isBounded() || !Distance->isConstant() ||
      !Distance->value().isSignedIntN(SafeBits))
    return {};
  int64_t By = Distance->value().getSExtValue();
  return {Range.Begin + By, Range.End + By};
}

MemoryState Memory::write(MemoryState M, Term Pointer, MemoryNode Write,
                          Term Anchor) {
  SmallVector<Term, 2> Addresses;
  if (Write.Kind == MemoryNode::Store)
    Addresses = objectsIn(Write.Value);
  else if (Write.Kind == MemoryNode::Copy)
    for (Term Source : objectsIn(Write.Value))
      append_range(Addresses, objectAt(Source)->Holds);

  auto Targets = targets(Pointer);
  if (Anchor && Targets.size() == 1) {
    auto Anchors = targets(Anchor);
    Write.Within = Anchors.size() == 1 && Anchors[0].Base == Targets[0].Base
                       ? shifted(Write.Within, Anchors[0].Offset)
                       : ByteRange();
  } else {
    Write.Within = {};
  }

  Term Guard = Write.Guard ? Write.Guard : Arena.truth(true);
  for (const PointerTarget &Target : Targets) {
    // A run that writes through null has no defined future.
    if (Target.Base->isZero() && Targets.size() > 1)
      continue;
    hold(Target.Base, Addresses);
    Write.Guard = Arena.makeAnd(Guard, Target.Guard);
    Write.Base = Target.Base;
    Write.Offset = Target.Offset;
    M = append(M, Write);
  }
  return M;
}

const Memory::NamedWrites &Memory::writesTo(Term Base) {
  static const NamedWrites None;
  for (; Indexed != Nodes.size(); ++Indexed) {
    const MemoryNode &N = Nodes[Indexed];
    if (N.Kind == MemoryNode::Overwrite && N.By.Loop)
      ByBase[N.Base].OfLoops.push_back(&N);
    if (N.Value)
      ByBase[N.Base].Stores.push_back(&N);
  }
  auto Found = ByBase.find(Base);
  return Found == ByBase.end() ? None : Found->second;
}

MemoryState Memory::clobber(MemoryState M, const Overwriter &By) {
  return append(M, {.Kind = MemoryNode::Clobber, .By = By});
}

MemoryState Memory::changeLibraryState(MemoryState M,
                                       ArrayRef<Term> Arguments) {
  return append(M, {.Kind = MemoryNode::LibraryState,
                    .Guards = SmallVector<Term, 0>(Arguments)});
}

MemoryState Memory::merge(ArrayRef<Term> Guards, ArrayRef<MemoryState> Arms) {
  assert(Guards.size() == Arms.size() && "each arm has its guard");
  if (all_equal(Arms))
    return Arms.front();
  return append(nullptr, {.Kind = MemoryNode::Merge,
                          .Guards = SmallVector<Term, 0>(Guards),
                          .Arms = SmallVector<MemoryState, 0>(Arms)});
}
