//===- ConstantTables.cpp - Constant arrays as lookup tables --------------===//

#include "refute/Symbolic/ConstantTables.h"
#include "refute/Basic/Limits.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace refute;

const Constant *refute::constantAt(const Constant &Data, uint64_t Offset,
                                   Type *As, const DataLayout &Layout) {
  return ConstantFoldLoadFromConst(const_cast<Constant *>(&Data), As,
                                   APInt(64, Offset), Layout);
}

const LookupTable *ConstantTables::get(const Constant &Data, uint64_t Start,
                                       uint64_t Stride, unsigned Bits,
                                       const DataLayout &Layout) {
  auto [It, IsNew] = Tables.try_emplace({&Data, Start, Stride, Bits});
  std::optional<LookupTable> &Known = It->second;
  uint64_t Size = Layout.getTypeAllocSize(Data.getType());
  if (!IsNew || Size / Stride > limit::TableEntries || Start + Bits / 8 > Size)
    return Known ? &*Known : nullptr;

  LookupTable Table = {{}, ConstantRange::getEmpty(Bits)};
  Type *Entry = IntegerType::get(Data.getContext(), Bits);
  for (uint64_t Offset = Start; Offset + Bits / 8 <= Size; Offset += Stride) {
    const auto *Value =
        dyn_cast_or_null<ConstantInt>(constantAt(Data, Offset, Entry, Layout));
    if (!Value)
      return nullptr;
    Table.Entries.push_back(Value->getValue());
    Table.Range = Table.Range.unionWith(Value->getValue());
  }
  return &Known.emplace(std::move(Table));
}
