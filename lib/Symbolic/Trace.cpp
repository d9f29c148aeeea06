//===- Trace.cpp - The record of a symbolic run ---------------------------===//

#include "Executor.h"
#include "refute/Basic/Limits.h"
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
      Context(Context),
      MaxTerms(limit::Terms + limit::TermsPerInstruction *
                                  Context.plan(F).instructionCount()) {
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
  assert(Variables.is(Variable, Origin::Iteration) && "it belongs to a loop");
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
  for (unsigned Done = 0; Done <= limit::PeeledIterations; ++Done) {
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
    uint64_t Extent = Does.extent(ArgNo);
    if (!Call.Call->getArgOperand(ArgNo)->getType()->isPointerTy() ||
        (!Indexes && !Extent))
      continue;
    for (const PointerTarget &T : Heap.targets(Given)) {
      std::optional<uint64_t> Size = 0;
      if (const MemoryObject *Object = Heap.objectAt(T.Base))
        Size = Object->Size ? std::optional(Arena.range(Object->Size)
                                                .getUnsignedMin()
                                                .getLimitedValue())
                            : std::nullopt;
      if (Size && (Indexes || Extent > *Size ||
                   Arena.range(T.Offset).getUnsignedMax().ugt(*Size - Extent)))
        Bases.push_back(T.Base);
    }
  }
  return Bases;
}

uint64_t Trace::memberArrayAt(const CallRecord &Call, Term Pointer) {
  for (auto [Given, Operand] : zip(Call.Arguments, Call.Call->args())) {
    if (Given != Pointer || !isa<GEPOperator>(Operand))
      continue;
    PointerSource Member = sourceOf(*Operand, program().layout());
    if (Member.Size &&
        Member.Start->stripPointerCasts() == Operand->stripPointerCasts())
      return Member.Size;
  }
  return 0;
}

bool Trace::mayOverrunMember(const CallRecord &Call) {
  const Effects &Does = *Call.Known;
  return any_of(Call.Call->args(), [&](const Use &Given) {
    unsigned ArgNo = Given.getOperandNo();
    if (!Given->getType()->isPointerTy() || !Does.accesses(ArgNo) ||
        !sourceOf(*Given, program().layout()).Size)
      return false;
    return Does.Indexes.contains(ArgNo) ||
           Does.extent(ArgNo) > memberArrayAt(Call, Call.Arguments[ArgNo]);
  });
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

/// The length of the text at \p Where in \p Data. If that is not known, it is
/// no more than that of the rest of the data, provided that ends with a zero.
Term Trace::lengthIn(const Constant &Data, const Location &Where) {
  unsigned Width = Where.Offset->width();
  const auto *Array = dyn_cast<ConstantDataArray>(&Data);
  if (Data.isNullValue())
    return Arena.constant(Width, 0);
  StringRef Text = Array && Array->isString() ? Array->getAsString() : "";
  size_t End =
      Text.find('\0', Where.Offset->isConstant()
                          ? Where.Offset->value().getLimitedValue(Text.size())
                          : 0);
  if (End != StringRef::npos &&
      (Where.Offset->isConstant() || End + 1 == Text.size()))
    return Arena.sub(Arena.constant(Width, static_cast<int64_t>(End)),
                     Where.Offset);
  const DataLayout &Layout = Context.program().layout();
  uint64_t Size = Layout.getTypeAllocSize(Data.getType());
  const Constant *Last =
      Size ? constantAt(Data, Size - 1, Type::getInt8Ty(Data.getContext()),
                        Layout)
           : nullptr;
  Term Any = Heap.unchanging(Where);
  Term Rest = Arena.sub(Arena.constant(Width, static_cast<int64_t>(Size - 1)),
                        Where.Offset);
  if (Last && Last->isNullValue())
    return Arena.ite(Arena.binary(Op::Ult, Any, Rest), Any, Rest);
  return !Text.empty() && Where.Offset->isConstant()
             ? Arena.add(Rest, Arena.constant(Width, 1))
             : Any;
}

Term Trace::readFrom(const Constant &Data, const Location &Where) {
  const DataLayout &Layout = Context.program().layout();
  if (Where.isLength())
    return lengthIn(Data, Where);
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

  uint64_t Size = Layout.getTypeAllocSize(Data.getType());
  if (Size / Stride > limit::TableAddresses || Start + Where.Bits / 8 > Size) {
    Term Any = Heap.unchanging(Where);
    // The table may end with a null, or have gaps.
    bool &MayBeNull = Variables[Any].IsCutShort;
    for (uint64_t Offset = Start;
         Where.IsPointer && !MayBeNull && Offset < Size; Offset += Stride) {
      const Constant *Value = constantAt(Data, Offset, As, Layout);
      MayBeNull = !Value || Value->isNullValue() || !Work.spend();
    }
    return Any;
  }
  SmallVector<Term> Guards, Values;
  for (uint64_t Offset = Start; Offset + Where.Bits / 8 <= Size;
       Offset += Stride) {
    Guards.push_back(Arena.equal(
        Index, Arena.constant(APInt(Index->width(), Guards.size()))));
    Values.push_back(At(Offset));
  }
  return selectByGuards(Arena, Guards, Values);
}
