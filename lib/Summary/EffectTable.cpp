//===- EffectTable.cpp - The effects of each function ---------------------===//

#include "refute/Summary/EffectTable.h"
#include "refute/Summary/EffectGraph.h"
#include "refute/Summary/ModuleResolver.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace refute;

struct EffectTable::Storage {
  Storage(Program &P, ModuleResolver *Resolver)
      : P(P), Resolver(Resolver),
        Graph([this](uint32_t N) { return load(*Functions[N]); }) {}

  /// The effects that another module recorded for \p F, or null.
  const Effects *stored(const Function &F) {
    if (!F.isDeclaration() || F.isIntrinsic() || !Resolver || P.model(F))
      return nullptr;
    return Resolver->effects(F);
  }

  uint32_t number(const Function &F) {
    auto [Entry, IsNew] = Numbers.try_emplace(&F, Functions.size());
    if (IsNew)
      Functions.push_back(&F);
    return Entry->second;
  }

  LocalEffects load(const Function &F) {
    if (const Effects *Stored = stored(F))
      return {*Stored, {}};
    const Function *Body = P.body(F);
    if (!Body)
      return {assumedEffects(P, F), {}};
    return scanEffects(P, *Body,
                       [&](const Function &Callee) { return number(Callee); });
  }

  Program &P;
  ModuleResolver *Resolver;
  DenseMap<const Function *, uint32_t> Numbers;
  std::vector<const Function *> Functions;
  EffectGraph Graph;
};

EffectTable::EffectTable(Program &P, ModuleResolver *Resolver)
    : Table(std::make_unique<Storage>(P, Resolver)) {}
EffectTable::~EffectTable() = default;

const Effects *EffectTable::of(const Function &F) {
  if (const Effects *Stored = Table->stored(F))
    return Stored;
  const Function *Body = Table->P.body(F);
  return Body ? &Table->Graph.of(Table->number(*Body)) : nullptr;
}
