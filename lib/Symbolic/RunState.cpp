//===- RunState.cpp - Where a symbolic run stands -------------------------===//

#include "RunState.h"

using namespace llvm;
using namespace refute;

Term RunState::value(const Value &V) {
  if (const auto *C = dyn_cast<Constant>(&V))
    return Encoder.constant(*C);
  Term Known = Current->Values.lookup(&V);
  return Known ? Known : Encoder.opaque(V);
}

MemberArray RunState::memberArray(PointerSource Source) {
  const Scope *In = Current;
  for (; Source.Start && !Source.Size && In->Caller; In = In->Caller) {
    const auto &Parameter = cast<Argument>(*Source.Start);
    if (Parameter.hasByValAttr())
      return {};
    Source = sourceOf(*In->Info.Call->getArgOperand(Parameter.getArgNo()),
                      P.layout());
  }
  if (!Source.Size)
    return {};
  return {isa<Constant>(Source.Start) ? value(*Source.Start)
                                      : In->Values.lookup(Source.Start),
          Source.Size};
}

bool RunState::isConstantData(Term Pointer) {
  return any_of(Heap.targets(Pointer), [&](const PointerTarget &T) {
    if (!Variables.is(T.Base, Origin::Object))
      return false;
    const auto *G = dyn_cast<GlobalVariable>(Variables[T.Base].Source);
    return G && P.constantValue(*G);
  });
}

void RunState::overwrite(Term Pointer, Term Size, const Overwriter &By,
                         Term Guard) {
  Contents = Heap.write(
      Contents, Pointer,
      {.Kind = MemoryNode::Overwrite,
       .Guard = Guard,
       .Size = Size ? Arena.resize(Size, Pointer->width(), false) : nullptr,
       .By = By});
}

void RunState::transfer(MemoryNode::KindType Kind, Term To, Term From,
                        Term Size, Term Guard) {
  if (Kind == MemoryNode::Copy && From->width() != To->width()) {
    Heap.escapeContents(From);
    return overwrite(To, Size, {}, Guard);
  }
  MemoryState Before = Contents;
  Contents = Heap.write(Contents, To,
                        {.Kind = Kind,
                         .Guard = Guard,
                         .Size = Arena.resize(Size, To->width(), false),
                         .Value = Kind == MemoryNode::Fill
                                      ? Arena.resize(From, 8, false)
                                      : From});
  if (Kind == MemoryNode::Copy)
    noteForeignWrite(Before, nullptr);
}

void RunState::noteForeignWrite(MemoryState Before, const Instruction *Store) {
  for (MemoryState N = Contents; Run.Flaws.hasUnsetSource() && N != Before;
       N = N->Before)
    if (!Heap.isLocal(N->Base))
      return Run.ForeignWrites.push_back({now(), N, Store});
}

Term RunState::allocate(MemoryObject::KindType Kind, const Value &Source,
                        Term Size, BlockFamily Family) {
  unsigned Width = Source.getType()->isPointerTy()
                       ? Encoder.widthOf(Source.getType())
                       : P.layout().getPointerSizeInBits();
  Term Address = Heap.allocate(Kind, Source, Width,
                               Arena.resize(Size, Width, /*Signed=*/false));
  Heap.objectAt(Address)->Family = Family;
  if (!Size->isConstant())
    Run.Allocations.push_back({now(), Heap.objectAt(Address)});
  return Address;
}

Term RunState::result(CallRecord &Record, uint16_t Traits,
                      std::optional<ConstantRange> Domain) {
  const CallBase &Call = *Record.Call;
  Type *T = Call.getType();
  if (T->isVoidTy())
    return nullptr;
  if (!Encoder.isModelled(T))
    return Encoder.opaque(Call);
  APInt Zero(Encoder.widthOf(T), 0);
  // What a model chooses for a pointer may be a position in a text.
  bool IsPointer = T->isPointerTy() && !Domain;
  bool IsValid =
      IsPointer && (Call.isReturnNonNull() ||
                    (Record.Model && Record.Model->has(Primitive::NeverFails)));
  return Record.Chosen = Variables.create(
             Domain.value_or(ConstantRange::getNonEmpty(Zero + IsValid, Zero)),
             Traits, {Origin::Result, &Call, IsPointer, 0, {}, &Record});
}

Term RunState::pureResult(CallRecord &Record, uint16_t Traits,
                          std::optional<ConstantRange> Domain) {
  auto [Last, Then] =
      std::exchange(LastPure[Record.Callee], {&Record, Contents});
  bool Reads =
      Record.Known ? Record.Known->Reads : !Record.Call->doesNotAccessMemory();
  if (Last && Last->Chosen && Last->Arguments == Record.Arguments &&
      Last->Call->getType() == Record.Call->getType() &&
      (!Reads || Then == Contents))
    return Record.Chosen = Last->Chosen;
  return result(Record, Traits, std::move(Domain));
}

Term RunState::mishap(const CallRecord &Record) {
  if (How.FollowsInput)
    return Arena.truth(false);
  return Variables.create(1, Record.Known ? trait::Skipped : trait::Unknown,
                          {.Kind = Origin::Mishap, .Call = &Record});
}

Term RunState::orNull(CallRecord &Record, Term Address) {
  Term Fails = mishap(Record);
  Record.Block = Address;
  Record.Succeeds = Arena.makeNot(Fails);
  return Arena.ite(Fails, bytes(Address, 0), Address);
}
