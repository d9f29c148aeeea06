//===- StoredHost.cpp - Answers from stored facts -------------------------===//

#include "StoredFacts.h"
#include "refute/Store/StoredModule.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;

namespace {

class StoredHost : public Host {
public:
  bool read(StringRef Bytes);

  FunctionRole role(const Function &F) override { return of(F).Facts.Role; }
  const SourceFunction &function(const Function &F) override {
    return of(F).Facts.Source;
  }
  SourceVariable variable(const GlobalVariable &G) override;
  SiteFacts site(const Instruction &I, Check C) override;
  bool isAssert(const CallBase &Call, bool) override {
    return of(Call).Assert.has_value();
  }
  AssertFacts assertion(const CallBase &Handler) override;
  std::optional<ConditionFacts> condition(const Instruction &Terminator,
                                          unsigned Successor) override;
  SourceVariable argumentTarget(const CallBase &Call, unsigned ArgNo) override;
  std::vector<ConstantSite> constantSites(const Function &F) override {
    return of(F).Facts.Constants;
  }
  AssertPlace assertPlace(const Function &F) override {
    return of(F).Facts.Place;
  }
  std::optional<BuildFacts> build() override { return Encoded.Build; }

private:
  struct BoundFunction {
    FunctionFacts Facts;
    /// False until the body has been read.
    bool HasInstructions = false;
    /// The instructions that the facts speak of. A user's pipeline may delete
    /// them, and make others at their addresses.
    DenseMap<uint64_t, WeakVH> Instructions;
    DenseMap<const Instruction *, uint32_t> Positions;
  };

  template <typename T> std::optional<T> lookUp(const GlobalValue &G) const {
    auto Found = Encoded.Symbols.find(G.getName());
    return Found == Encoded.Symbols.end() ? std::nullopt
                                          : decode<T>(Found->second, Types);
  }
  BoundFunction &of(const Function &F);
  const InstructionFacts &of(const Instruction &I);

  ModuleFacts Encoded;
  std::vector<SourceType> Types;
  StringMap<BoundFunction> Functions;
  InstructionFacts Nothing;
};

} // namespace

bool StoredHost::read(StringRef Bytes) {
  if (!Reader(Bytes)(Encoded).succeeded())
    return false;
  // Types refer to each other, so all have their places before any is read.
  Types.resize(Reader(Encoded.Types).length());
  Reader In(Encoded.Types, Types);
  In.length();
  for (SourceType &Type : Types)
    In(Type);
  return In.succeeded();
}

StoredHost::BoundFunction &StoredHost::of(const Function &F) {
  auto [Entry, IsNew] = Functions.try_emplace(F.getName());
  BoundFunction &Bound = Entry->second;
  if (IsNew) {
    if (std::optional<FunctionFacts> Facts = lookUp<FunctionFacts>(F))
      Bound.Facts = std::move(*Facts);
    else
      Bound.Facts.Source.Name = F.getName();
  }
  if (F.isMaterializable() || std::exchange(Bound.HasInstructions, true))
    return Bound;
  uint32_t Position = 0;
  for (const Instruction &I : instructions(F)) {
    if (Bound.Facts.Instructions.contains(Position)) {
      Bound.Instructions[Position] = const_cast<Instruction *>(&I);
      Bound.Positions[&I] = Position;
    }
    ++Position;
  }
  return Bound;
}

const InstructionFacts &StoredHost::of(const Instruction &I) {
  BoundFunction &Bound = of(*I.getFunction());
  auto Found = Bound.Positions.find(&I);
  if (Found == Bound.Positions.end() || !Bound.Instructions[Found->second])
    return Nothing;
  return Bound.Facts.Instructions[Found->second];
}

SourceVariable StoredHost::variable(const GlobalVariable &G) {
  return lookUp<SourceVariable>(G).value_or(SourceVariable{G.getName().str()});
}

static SourceSpan debugSpan(const Instruction &I) {
  SourceSpan Span;
  if (const DILocation *Place = I.getDebugLoc()) {
    SmallString<256> File = Place->getFilename();
    sys::path::make_absolute(Place->getDirectory(), File);
    Span.File = File.str();
    Span.Caret = {Place->getLine(), Place->getColumn()};
  }
  return Span;
}

SiteFacts StoredHost::site(const Instruction &I, Check C) {
  const std::vector<StoredSite> &Sites = of(I).Sites;
  for (const StoredSite &Site : Sites)
    if (Site.Checks >> static_cast<unsigned>(C) & 1)
      return Site.Facts;
  SiteFacts Facts;
  Facts.Span = Sites.empty() ? debugSpan(I) : Sites.front().Facts.Span;
  return Facts;
}

AssertFacts StoredHost::assertion(const CallBase &Handler) {
  const std::optional<StoredAssert> &Stored = of(Handler).Assert;
  if (!Stored)
    return {debugSpan(Handler), "", {}};
  AssertFacts Facts{Stored->Span, Stored->Text, {}};
  for (uint32_t Position : Stored->Tests)
    if (Value *Test = of(*Handler.getFunction()).Instructions.lookup(Position))
      Facts.Tests.push_back(cast<Instruction>(Test));
  return Facts;
}

std::optional<ConditionFacts>
StoredHost::condition(const Instruction &Terminator, unsigned Successor) {
  const auto &Conditions = of(Terminator).Conditions;
  auto Found = Conditions.find(Successor);
  if (Found == Conditions.end())
    return std::nullopt;
  return Found->second;
}

SourceVariable StoredHost::argumentTarget(const CallBase &Call,
                                          unsigned ArgNo) {
  const auto &Targets = of(Call).Targets;
  auto Found = Targets.find(ArgNo);
  return Found == Targets.end() ? SourceVariable() : Found->second;
}

std::unique_ptr<Host> refute::createStoredHost(StringRef Facts) {
  auto Stored = std::make_unique<StoredHost>();
  if (!Stored->read(Facts))
    return nullptr;
  return Stored;
}
