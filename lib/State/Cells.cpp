//===- Cells.cpp - Sealed fields, and who can reach a cell ----------------===//

#include "refute/State/Cells.h"
#include "refute/Basic/Limits.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace refute;

SmallVector<const Function *> refute::directCallers(const Function &F) {
  SmallVector<const Function *> Callers;
  SmallVector<const Value *, 2> Names = {&F};
  while (!Names.empty())
    for (const Use &U : Names.pop_back_val()->uses()) {
      const auto *Call = dyn_cast<CallBase>(U.getUser());
      if (Call && Call->isCallee(&U))
        Callers.push_back(Call->getFunction());
      else if (isa<GlobalAlias>(U.getUser()))
        Names.push_back(U.getUser());
    }
  return Callers;
}

Cell *CellIndex::add(Cell C) {
  C.Number = Cells.size();
  return &Cells.emplace_back(std::move(C));
}

CellIndex::RecordFacts &CellIndex::factsOf(const MDNode &Of) {
  std::unique_ptr<RecordFacts> &Known = Records[&Of];
  if (!Known)
    Known = std::make_unique<RecordFacts>(
        RecordFacts{Record::decode(Of), {}, {}, false});
  return *Known;
}

const Record &CellIndex::describe(const MDNode &Of) {
  return factsOf(Of).Facts;
}

void CellIndex::findMembers(const Module &M, const MDNode *Only) {
  for (const Function &F : M)
    if (MemberMark Mark = memberMark(F); Mark.Of && (!Only || Mark.Of == Only))
      factsOf(*Mark.Of).Members.push_back(&F);
}

ArrayRef<const Function *> CellIndex::membersOf(const MDNode &Of) {
  if (!std::exchange(HasMembers, true))
    findMembers(P.module(), nullptr);
  return factsOf(Of).Members;
}

/// Of all records, unless \p Only is one.
void CellIndex::findFields(const Module &M, const MDNode *Only) {
  SmallVector<std::pair<const MDNode *, const Instruction *>> Partial;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      if (isa<MemIntrinsic>(I) && !Only)
        Copies.push_back(&I);
      FieldMark Mark = fieldMark(I);
      if (!Mark.Of || (Only && Mark.Of != Only))
        continue;
      Cell *&C = Fields[{Mark.Of, Mark.Index}];
      if (!C) {
        RecordFacts &Own = factsOf(*Mark.Of);
        const Record::Field &Field = Own.Facts.Fields[Mark.Index];
        C = Own.Cells.emplace_back(
            add({nullptr, Mark.Of, Field.Name, Field.Offset,
                 static_cast<unsigned>(Field.Bits), Field.IsSigned,
                 Field.IsPointer, Field.IsVolatile}));
      }
      for (const User *U : I.users()) {
        const auto *Access = cast<Instruction>(U);
        if (isa<MemIntrinsic>(Access))
          Partial.emplace_back(Mark.Of, Access);
        else
          (isa<StoreInst>(Access) ? C->Stores : C->Loads).insert(Access);
      }
    }
  // The compiler's own members copy adjacent fields at once.
  for (auto [Of, Copy] : Partial)
    for (Cell *C : factsOf(*Of).Cells)
      C->Stores.insert(Copy);
}

/// Adds what the other modules do to a public record, and leaves it only the
/// cells that they all seal, and that one of them writes.
void CellIndex::findWriters(const MDNode &Of) {
  RecordFacts &Own = factsOf(Of);
  LinkedModules *Others = P.linked();
  auto IsOpen = [&](StringRef Part) {
    return !Others || Others->mayBeListed(Own.Facts.openKey(Part));
  };
  auto HasOpenField = [&](const Cell *C) { return IsOpen(C->Name); };
  std::vector<const Module *> Writers;
  if (!IsOpen({}) && !all_of(Own.Cells, HasOpenField))
    Writers = Others->listedUnder(Own.Facts.writerKey(), limit::RecordWriters,
                                  P.module().getContext());
  bool IsSame = !Writers.empty();
  for (const Module *M : Writers) {
    size_t Before = membersOf(Of).size();
    findMembers(*M, &Of);
    findFields(*M, &Of);
    // Each has a stand-in, unless the name is that of another type there.
    IsSame &= Own.Members.size() != Before;
  }
  erase_if(Own.Cells, [&](const Cell *C) {
    return !IsSame || C->Stores.empty() || HasOpenField(C);
  });
}

ArrayRef<Cell *> CellIndex::of(const MDNode &Of) {
  if (!std::exchange(HasFields, true))
    findFields(P.module(), nullptr);
  RecordFacts &Own = factsOf(Of);
  if (Own.Facts.IsPublic && !std::exchange(Own.HasWriters, true))
    findWriters(Of);
  return Own.Cells;
}

std::vector<Cell *> CellIndex::familyOf(const Cell &C) {
  if (C.Record)
    return of(*C.Record);
  std::vector<Cell *> All;
  for (const GlobalVariable &G : P.module().globals())
    append_range(All, of(G));
  return All;
}

/// The user's code can only do that by an assignment or by `memset`, for any
/// other cast unseals the fields. The library may move many objects at once.
bool CellIndex::copiesWhole(const Instruction &I, const MDNode &Of) {
  const auto *Bytes = dyn_cast<MemIntrinsic>(&I);
  const Record &Facts = describe(Of);
  if (!Bytes || !(isa<MemSetInst>(I) ? Facts.IsPlain : Facts.IsCopied))
    return false;
  if (P.host(I).role(*I.getFunction()) == FunctionRole::Library)
    return true;
  // A copy may leave out the padding at the end.
  const auto *Length = dyn_cast<ConstantInt>(Bytes->getLength());
  return Length && Length->getValue().ugt(Facts.Fields.back().Offset);
}

/// Gives \p F, and all that leads to it, at least the influence \p Least.
static void spread(DenseMap<const Function *, Influence> &Known,
                   const Function &F, Influence Least) {
  for (SmallVector<const Function *> Pending = {&F}; !Pending.empty();) {
    const Function *Next = Pending.pop_back_val();
    if (Influence &Own = Known[Next]; Own < Least) {
      Own = Least;
      Pending.append(directCallers(*Next));
    }
  }
}

Influence CellIndex::influence(const Function &F, const Cell &C) {
  auto [Entry, IsNew] = Reach.try_emplace(&C);
  Influences &Known = Entry->second;
  if (IsNew) {
    for (const Instruction *Store : C.Stores)
      spread(Known, *Store->getFunction(), Influence::Changes);
    for (const Instruction *Copy : Copies)
      if (C.Record && copiesWhole(*Copy, *C.Record))
        spread(Known, *Copy->getFunction(), Influence::Changes);
    for (const Instruction *Load : C.Loads)
      spread(Known, *Load->getFunction(), Influence::Reads);
  }
  return Known.lookup(&F);
}

/// What the callees of \p Callee do is left out.
Influence CellIndex::callsOutItself(const Instruction &I,
                                    const Function *Callee) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return I.isAtomic() ? Influence::Changes : Influence::None;
  if (isa<IntrinsicInst>(Call))
    return Call->onlyReadsMemory() ||
                   Call->onlyAccessesInaccessibleMemOrArgMem() ||
                   Call->doesNotReturn() ||
                   isa<VAStartInst, VAEndInst, VACopyInst>(Call) ||
                   is_contained({Intrinsic::stacksave, Intrinsic::stackrestore},
                                Call->getIntrinsicID())
               ? Influence::None
               : Influence::Changes;
  if (const LibraryModel *Model = Callee ? P.model(*Call, *Callee) : nullptr) {
    if (Model->has(Primitive::Waits) || Model->has(Primitive::EndCatch))
      return Influence::Changes;
    return Model->has(Primitive::Exit) ? Influence::Reads : Influence::None;
  }
  if (Callee &&
      (Callee->hasFnAttribute(UncheckedAssertAttribute) ||
       (!Callee->isDeclaration() && Callee->getParent() == &P.module() &&
        P.body(*Callee) == Callee && Program::fits(*Call, *Callee))))
    return Influence::None;
  return Call->onlyReadsMemory() ? Influence::Reads : Influence::Changes;
}

void CellIndex::findCallsOut() {
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      const Function *Callee = Call ? Program::callee(*Call) : nullptr;
      if (Influence Own = callsOutItself(I, Callee); Own != Influence::None)
        spread(CallingOut, F, Own);
    }
}

Influence CellIndex::callsOut(const Instruction &I, const Function *Callee) {
  if (Callee && !Callee->isDeclaration() && !std::exchange(HasCallsOut, true))
    findCallsOut();
  return std::max(callsOutItself(I, Callee), CallingOut.lookup(Callee));
}
