//===- Trace.cpp - The record of a symbolic run ---------------------------===//

#include "Executor.h"
#include "refute/Logic/Traversal.h"
#include "refute/Symbolic/ConstantTables.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;

Trace::Trace(RunContext &Context, const Function &F, const Strategy &How,
             uint64_t WorkLimit)
    : Work(WorkLimit),
      Heap(Arena, Variables, Context.program().layout(), Work,
           [this](const Location &Where) { return readConstant(Where); }),
      Context(Context) {
  TimeTraceScope Scope("refute: run", F.getName());
  Executor(*this, Context, How).run(F);
}

SmallVector<const CallBase *, 1> refute::callsTo(const Frame &F) {
  SmallVector<const CallBase *, 1> Calls;
  for (const Frame *Callee = &F; Callee->Caller; Callee = Callee->Caller)
    Calls.push_back(Callee->Call);
  std::reverse(Calls.begin(), Calls.end());
  return Calls;
}

std::pair<Term, Term> Trace::recurrence(Term Variable) {
  Origin &From = Variables[Variable];
  const LoopRecord &Loop = *From.Loop;
  const Location &Where = From.Where;
  if (!From.First && Loop.End && Where.Base->birth() < Loop.Time &&
      Where.Offset->birth() < Loop.Time &&
      Heap.read(Loop.Head, Where) == Variable) {
    From.First = Heap.read(Loop.Before, Where);
    From.Next = Loop.Back ? Heap.read(Loop.After, Where) : nullptr;
  }
  return {From.First, From.Next || !Loop.End ? From.Next : From.First};
}

bool Trace::isShort(const LoopRecord &Loop) {
  if (!Loop.Back)
    return false;
  Term GoesOn = Paths.since(Loop.Reached, Loop.Back);
  SmallDenseMap<Term, ConstantRange, 4> Ranges;
  for (Term Phi : Loop.Phis)
    Ranges.insert({Phi, Arena.range(Variables[Phi].First)});
  for (unsigned Done = 0; Done <= Strategy::PeeledIterations; ++Done) {
    Rewriter Now(Arena, [&, Ranges](Term T) -> Term {
      auto Known = Ranges.find(T);
      if (Known == Ranges.end())
        return T->birth() < Loop.Time ? T : nullptr;
      return Variables.create(Known->second, trait::Opaque, {});
    });
    if (Arena.range(Now(GoesOn)).getUnsignedMax().isZero())
      return true;
    bool Moves = false;
    for (Term Phi : Loop.Phis) {
      ConstantRange Next = Arena.range(Now(Variables[Phi].Next));
      Moves |= std::exchange(Ranges.at(Phi), Next) != Next;
    }
    if (!Moves)
      break;
  }
  return false;
}

SmallVector<Term, 2> Trace::mayOverrun(const CallRecord &Call) {
  SmallVector<Term, 2> Bases;
  for (auto [ArgNo, Given] : enumerate(Call.Arguments)) {
    const Effects &Does = *Call.Known;
    bool Indexes = Does.Indexes.contains(ArgNo);
    uint64_t Extent = ArgNo < Does.Extents.size() ? Does.Extents[ArgNo] : 0;
    if (!Call.Call->getArgOperand(ArgNo)->getType()->isPointerTy() ||
        (!Indexes && !Extent))
      continue;
    for (const PointerTarget &T : Heap.targets(Given)) {
      std::optional<uint64_t> Size = 0;
      if (Variables.is(T.Base, Origin::Object)) {
        const Origin &Object = Variables[T.Base];
        Size =
            Object.Length
                ? Arena.range(Object.Length).getUnsignedMin().getLimitedValue()
                : Object.Size;
      }
      if (Size && (Indexes || Extent > *Size ||
                   Arena.range(T.Offset).getUnsignedMax().ugt(*Size - Extent)))
        Bases.push_back(T.Base);
    }
  }
  return Bases;
}

bool Trace::mayCallBack(const CallRecord &Call) {
  auto IsCode = [&](Term Pointer) {
    Term Base = Pointer->op() == Op::Offset ? Pointer->operand(0) : Pointer;
    const auto *Address = Variables.is(Base, Origin::Object)
                              ? dyn_cast<Constant>(Variables[Base].Source)
                              : nullptr;
    return Address && !Context.program().functionsAt(*Address).empty();
  };
  auto LeadsToCode = [&](const PointerTarget &T) {
    return IsCode(T.Base) ||
           any_of(Heap.storesTo(T.Base), [&](const MemoryNode *Store) {
             return IsCode(Store->Value);
           });
  };
  return Call.Known->CallsIndirectly && any_of(Call.Arguments, [&](Term Given) {
           return Given->traits() & trait::Address &&
                  any_of(Heap.targets(Given), LeadsToCode);
         });
}

namespace {

/// An offset as `Index * Stride + Start`, where Start is less than Stride.
struct Strided {
  Term Index;
  uint64_t Stride, Start;
};
} // namespace

static Strided asStrided(TermArena &Arena, Term Offset) {
  constexpr unsigned SafeBits = 24;
  auto Factor = [&](Op O) -> std::optional<int64_t> {
    if (Offset->op() != O || !Offset->operand(1)->isConstant() ||
        !Offset->operand(1)->value().isSignedIntN(SafeBits))
      return std::nullopt;
    return Offset->operand(1)->value().getSExtValue();
  };
  unsigned Width = Offset->width();
  int64_t Start = Factor(Op::Add).value_or(0), Stride;
  if (Start)
    Offset = Offset->operand(0);
  Term Index;
  if (Factor(Op::Mul) > 0) {
    Stride = *Factor(Op::Mul);
    Index = Offset->operand(0);
  } else {
    unsigned Zeros = std::min(Arena.knownTrailingZeros(Offset), SafeBits / 2);
    Stride = int64_t(1) << Zeros;
    Index = Arena.binary(Op::AShr, Offset, Arena.constant(Width, Zeros));
  }
  int64_t Skipped = divideFloorSigned(Start, Stride);
  return {Arena.add(Index, Arena.constant(Width, Skipped)),
          static_cast<uint64_t>(Stride),
          static_cast<uint64_t>(Start - Skipped * Stride)};
}

const GlobalVariable *Trace::globalAt(const Location &Where) {
  return Variables.is(Where.Base, Origin::Object)
             ? dyn_cast<GlobalVariable>(Variables[Where.Base].Source)
             : nullptr;
}

Term Trace::initialValue(Term Variable) {
  const Function &F = *root().Function;
  const Location &Where = Variables[Variable].Where;
  const GlobalVariable *G = globalAt(Where);
  if (!G || F.getName() != "main" || !Context.program().startsUnchanged(*G) ||
      F.getParent()->getNamedGlobal("llvm.global_ctors"))
    return nullptr;
  return readFrom(*G->getInitializer(), Where);
}

Term Trace::readConstant(const Location &Where) {
  const GlobalVariable *G = globalAt(Where);
  const Constant *Data = G ? Context.program().constantValue(*G) : nullptr;
  return Data ? readFrom(*Data, Where) : nullptr;
}

Term Trace::readFrom(const Constant &Data, const Location &Where) {
  const DataLayout &Layout = Context.program().layout();
  Type *As = IntegerType::get(Data.getContext(), Where.Bits);
  if (Where.IsPointer && Where.Bits == Layout.getPointerSizeInBits())
    As = PointerType::getUnqual(Data.getContext());
  auto At = [&](uint64_t Offset) {
    const Constant *Value = constantAt(Data, Offset, As, Layout);
    return Value ? ValueEncoder(*this).constant(*Value)
                 : Variables.opaque(Where.Bits);
  };
  if (Where.Offset->isConstant())
    return At(Where.Offset->value().getLimitedValue());

  auto [Index, Stride, Start] = asStrided(Arena, Where.Offset);
  if (!Where.IsPointer)
    if (const LookupTable *Table =
            Context.tables().get(Data, Start, Stride, Where.Bits, Layout))
      return Arena.lookup(*Table, Index);

  constexpr uint64_t MaxChoices = 12;
  uint64_t Size = Layout.getTypeAllocSize(Data.getType());
  if (Size / Stride > MaxChoices || Start + Where.Bits / 8 > Size)
    return Heap.unchanging(Where);
  SmallVector<Term> Guards, Values;
  for (uint64_t Offset = Start; Offset + Where.Bits / 8 <= Size;
       Offset += Stride) {
    Guards.push_back(Arena.equal(
        Index, Arena.constant(APInt(Index->width(), Guards.size()))));
    Values.push_back(At(Offset));
  }
  return selectByGuards(Arena, Guards, Values);
}
