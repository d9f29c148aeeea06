//===- DefinitionDigests.cpp - Tells when a definition changes ------------===//
//
// LLVM's StructuralHash does not serve: it is meant to find look-alikes, and
// ignores flags, attributes and the elements of types.
//
//===----------------------------------------------------------------------===//

#include "DefinitionDigests.h"
#include "refute/Summary/Components.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace refute;

namespace {

/// A global value, or a constant that is made of others.
struct Node {
  std::vector<Node *> &dependencies() { return Uses; }

  Digest Own = 0, Whole = 0;
  std::vector<Node *> Uses;
};

/// Gives each node its own digest, in which the nodes it uses are just gaps.
class Hasher {
public:
  explicit Hasher(const RecordedFacts &Facts) : Facts(Facts) {}

  Node &nodeOf(const Constant &C);
  /// Hashes the nodes that have been asked for, and those that they use.
  void finish();

private:
  Digest typeDigest(const Type *T);
  Digest attributeDigest(AttributeList Attributes);
  void addOperands(const User &U);
  void addOperation(const User &U);
  void addInstruction(const Instruction &I);
  void addGlobal(const GlobalValue &G);
  void addBody(const Function &F);

  const RecordedFacts &Facts;
  DenseMap<const Constant *, std::unique_ptr<Node>> Nodes;
  std::vector<const Constant *> Pending;
  DenseMap<const Type *, Digest> Types;
  DenseMap<AttributeList, Digest> AttributeLists;

  // The node that is being hashed.
  Node *Current = nullptr;
  Writer Out;
  DenseMap<const Value *, unsigned> Locals;
};

} // namespace

Node &Hasher::nodeOf(const Constant &C) {
  std::unique_ptr<Node> &N = Nodes[&C];
  if (!N) {
    N = std::make_unique<Node>();
    Pending.push_back(&C);
  }
  return *N;
}

Digest Hasher::typeDigest(const Type *T) {
  SmallVector<const Type *> Work = {T};
  while (!Types.contains(T)) {
    const Type *Next = Work.back();
    size_t Waiting = Work.size();
    copy_if(Next->subtypes(), std::back_inserter(Work),
            [&](const Type *Part) { return !Types.contains(Part); });
    if (Work.size() != Waiting)
      continue;
    Writer Parts;
    Parts(Next->getTypeID(), Next->getPrimitiveSizeInBits().getKnownMinValue(),
          Next->isArrayTy() ? Next->getArrayNumElements() : 0,
          Next->isStructTy() && cast<StructType>(Next)->isPacked(),
          Next->isFunctionTy() && Next->isFunctionVarArg());
    for (const Type *Part : Next->subtypes())
      Parts(Types.lookup(Part));
    Types[Work.pop_back_val()] = Parts.digest();
  }
  return Types.lookup(T);
}

/// String attributes only steer the back end.
Digest Hasher::attributeDigest(AttributeList Attributes) {
  auto [Entry, IsNew] = AttributeLists.try_emplace(Attributes);
  if (!IsNew)
    return Entry->second;
  Writer Parts;
  for (unsigned Index : Attributes.indexes())
    for (Attribute A : Attributes.getAttributes(Index))
      if (!A.isStringAttribute())
        Parts(Index, A.getAsString(),
              A.isTypeAttribute() ? typeDigest(A.getValueAsType()) : 0);
  return Entry->second = Parts.digest();
}

void Hasher::addOperands(const User &U) {
  Out(U.getNumOperands());
  for (const Value *V : U.operands()) {
    Out(V->getValueID(), typeDigest(V->getType()), Locals.lookup(V));
    if (const auto *Integer = dyn_cast<ConstantInt>(V))
      Out(APSInt(Integer->getValue()));
    else if (const auto *Real = dyn_cast<ConstantFP>(V))
      Out(APSInt(Real->getValue().bitcastToAPInt()));
    else if (const auto *Data = dyn_cast<ConstantDataSequential>(V))
      Out(Data->getRawDataValues());
    else if (const auto *Assembly = dyn_cast<InlineAsm>(V))
      Out(Assembly->getAsmString(), Assembly->getConstraintString());
    else if (isa<Constant>(V) && !isa<ConstantData>(V))
      Current->Uses.push_back(&nodeOf(*cast<Constant>(V)));
  }
}

void Hasher::addOperation(const User &U) {
  Out(U.getValueID(), Operator::getOpcode(&U), U.getRawSubclassOptionalData(),
      typeDigest(U.getType()));
  if (const auto *GEP = dyn_cast<GEPOperator>(&U))
    Out(typeDigest(GEP->getSourceElementType()));
  addOperands(U);
}

void Hasher::addInstruction(const Instruction &I) {
  addOperation(I);
  Out(I.isVolatile(), I.isAtomic(), I.hasMetadataOtherThanDebugLoc());
  if (const DebugLoc &Place = I.getDebugLoc())
    Out(Place.getLine(), Place.getCol());
  if (const auto *Compare = dyn_cast<CmpInst>(&I))
    Out(Compare->getPredicate());
  else if (const auto *Call = dyn_cast<CallBase>(&I))
    Out(attributeDigest(Call->getAttributes()));
  else if (const auto *Local = dyn_cast<AllocaInst>(&I))
    Out(typeDigest(Local->getAllocatedType()));
  else if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
    Out(Extract->getIndices());
  else if (const auto *Insert = dyn_cast<InsertValueInst>(&I))
    Out(Insert->getIndices());
  else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    Out(Shuffle->getShuffleMask());
  else if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    Out(Update->getOperation());
  else if (const auto *Phi = dyn_cast<PHINode>(&I))
    for (const BasicBlock *From : Phi->blocks())
      Out(Locals.lookup(From));
  else if (const auto *Switch = dyn_cast<SwitchInst>(&I))
    for (const auto &Case : Switch->cases())
      Out(APSInt(Case.getCaseValue()->getValue()));
}

void Hasher::addBody(const Function &F) {
  auto Number = [&](const Value &V) { Locals.try_emplace(&V, Locals.size()); };
  for_each(F.args(), Number);
  for (const BasicBlock &Block : F) {
    Number(Block);
    for_each(Block, Number);
  }
  Out(attributeDigest(F.getAttributes()));
  for (const BasicBlock &Block : F)
    for (const Instruction &I : Block)
      addInstruction(I);
  Locals.shrink_and_clear();
}

void Hasher::addGlobal(const GlobalValue &G) {
  Out(G.getLinkage(), G.isThreadLocal(), G.hasSection(),
      typeDigest(G.getValueType()));
  // Literals are numbered through the module.
  if (!G.hasPrivateLinkage()) {
    auto Stored = Facts.Symbols.find(G.getName());
    Out(G.getName(), Stored == Facts.Symbols.end() ? StringRef()
                                                   : StringRef(Stored->second));
  }
  if (const auto *Variable = dyn_cast<GlobalVariable>(&G))
    Out(Variable->isConstant());
  addOperands(G);
  if (const auto *F = dyn_cast<Function>(&G))
    addBody(*F);
}

void Hasher::finish() {
  while (!Pending.empty()) {
    const Constant &C = *Pending.back();
    Pending.pop_back();
    Current = &nodeOf(C);
    Out = Writer();
    if (const auto *G = dyn_cast<GlobalValue>(&C))
      addGlobal(*G);
    else
      addOperation(C);
    Current->Own = Out.digest();
  }
}

/// Fills the gaps, for nodes that use only each other and finished ones.
static void finishComponent(ArrayRef<Node *> Component) {
  // A sum does not depend on where the search entered the component.
  Digest Shared = 0;
  for (const Node *N : Component) {
    Writer Out;
    Out(N->Own);
    for (const Node *Used : N->Uses)
      Out(Used->Own, Used->Whole);
    Shared += Out.digest();
  }
  for (Node *N : Component)
    N->Whole = Writer()(N->Own, Shared).digest();
}

DenseMap<const GlobalValue *, Digest>
refute::definitionDigests(const Module &M, const RecordedFacts &Facts) {
  Hasher Nodes(Facts);
  Node Root;
  for (const GlobalValue &G : M.global_values())
    Root.Uses.push_back(&Nodes.nodeOf(G));
  Nodes.finish();
  for (const auto &Component : componentsFrom(&Root))
    finishComponent(Component);

  // The facts name types by number.
  Digest Types = digestOf(Facts.Types);
  DenseMap<const GlobalValue *, Digest> Result;
  for (const GlobalValue &G : M.global_values())
    Result[&G] = Writer()(Nodes.nodeOf(G).Whole, Types).digest();
  return Result;
}
