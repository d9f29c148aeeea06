//===- Loader.cpp - Symbols, and what they stand for ----------------------===//

#include "Loader.h"
#include "Natives.h"
#include "refute/Basic/Host.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

Loader::Loader(Program &P, AddressSpace &Objects)
    : P(P), Objects(Objects),
      ListAreaOffset(P.module().getTargetTriple().isAArch64() ? 0 : 8) {
  // No object has the number zero, which stands for no handler in an unwinding.
  Objects.add(AddressSpace::Static, 0, nullptr);
}

Loader::~Loader() = default;

bool Loader::isInRuntime(const GlobalValue &G) const {
  return G.getParent() == Runtimes[0].get() ||
         G.getParent() == Runtimes[1].get();
}

const GlobalValue *Loader::inRuntime(StringRef Name) {
  bool IsCxx = Name.starts_with("_Z") || Name == "__once_proxy";
  std::unique_ptr<Module> &Runtime = Runtimes[IsCxx];
  if (!Runtime)
    Runtime = cantFail(getLazyBitcodeModule(
        MemoryBufferRef(runtimeBitcode(IsCxx), ""), P.module().getContext()));
  const GlobalValue *Found = Runtime->getNamedValue(Name);
  if (!Found || Found->hasLocalLinkage() || Found->isDeclaration())
    return nullptr;
  // The library's own members of a string do not fit its model.
  bool IsOfString =
      Name.substr(Name.find('S')).starts_with("St7__cxx1112basic_stringIc");
  return IsOfString && Found->hasLinkOnceLinkage() ? nullptr
                                                   : Found->getAliaseeObject();
}

void Loader::use(const Module &Unit) {
  const GlobalVariable *List = Unit.getNamedGlobal("llvm.global_ctors");
  if (!Modules.insert(&Unit) || !List || !List->hasInitializer())
    return;
  for (const Value *Entry : List->getInitializer()->operand_values())
    if (const auto *Fields = dyn_cast<ConstantStruct>(Entry))
      if (const auto *F = dyn_cast<Function>(Fields->getOperand(1)))
        Constructors.push_back(F);
}

/// Whether \p Own, of the runtime, is what \p Declared means. One that is not
/// of the standard libraries has the name of its header as its section.
bool Loader::standsFor(const GlobalValue &Own, const Function *Declared) {
  if (!Own.hasSection())
    return true;
  bool IsFromHeader =
      Declared &&
      sys::path::filename(P.host(*Declared).function(*Declared).Span.File) ==
          Own.getSection();
  UsesZlib |= IsFromHeader;
  return IsFromHeader;
}

const GlobalValue &Loader::definitionOf(const GlobalValue &G) {
  if (const GlobalValue *Known = Definitions.lookup(&G))
    return *Known;
  const GlobalValue *Found = &G;
  // Two programs of one scan may each define a symbol of the same name.
  if (!isInRuntime(G) &&
      (isa<GlobalAlias>(G) || !G.isStrongDefinitionForLinker()))
    Found = &P.canonical(G);
  else if (isa<GlobalAlias>(G))
    Found = G.getAliaseeObject();
  const auto *F = dyn_cast<Function>(Found);
  StringRef Name = libraryName(*Found);
  if (F && !isInRuntime(*F) && P.model(*F))
    if (auto Asked = P.options().Models.find(Name);
        Asked != P.options().Models.end())
      Name = Asked->second.Like;
  // The inline functions of the C library's headers give way to the runtime.
  if (Found->isDeclarationForLinker() || (F && !isInRuntime(*F) && P.model(*F)))
    if (const GlobalValue *Own = findNative(Name) ? nullptr : inRuntime(Name);
        Own && standsFor(*Own, F))
      Found = Own;
  if (!Found->isDeclaration() && !isInRuntime(*Found))
    use(*Found->getParent());
  return *(Definitions[&G] = Found);
}

uint64_t Loader::addressOf(const GlobalValue &Named) {
  const GlobalValue &G = definitionOf(Named);
  auto [Entry, IsNew] = Addresses.try_emplace(&G);
  if (!IsNew)
    return Entry->second;
  const auto *Variable = dyn_cast<GlobalVariable>(&G);
  bool HasSize =
      Variable && Variable->hasInitializer() && !Variable->hasSection();
  Object *O = Objects.add(
      AddressSpace::Static,
      HasSize ? P.layout().getTypeAllocSize(G.getValueType()).getFixedValue()
              : 0,
      &G);
  if (!O)
    return 0;
  O->IsReadOnly =
      Variable && (Variable->isConstant() || (G.getParent() == &P.module() &&
                                              P.constantValue(*Variable)));
  O->IsZeroed = !Variable || O->IsReadOnly || KnowsAllConstructors ||
                isInRuntime(G) || P.startsUnchanged(*Variable);
  return Entry->second = O->Base;
}

Word Loader::valueOf(const Constant &C) {
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return Integer->getBitWidth() <= 64 ? plain(Integer->getZExtValue())
                                        : UnknownWord;
  if (const auto *Float = dyn_cast<ConstantFP>(&C))
    return plain(Float->getValue().bitcastToAPInt().getLimitedValue());
  if (isa<UndefValue>(C))
    return isa<PoisonValue>(C) ? UnknownWord : UnsetWord;
  if (C.isNullValue())
    return plain(0);
  if (const auto *G = dyn_cast<GlobalValue>(&C))
    return G->hasExternalWeakLinkage() && definitionOf(*G).isDeclaration()
               ? UnknownWord
               : plain(addressOf(*G));
  const auto *Expression = dyn_cast<ConstantExpr>(&C);
  if (!Expression || C.getType()->isVectorTy())
    return UnknownWord;
  Word Result = valueOf(*Expression->getOperand(0));
  APInt Offset(64, 0);
  if (const auto *GEP = dyn_cast<GEPOperator>(&C);
      GEP && GEP->accumulateConstantOffset(P.layout(), Offset))
    Result.Bits += Offset.getZExtValue();
  else if (!Expression->isCast() ||
           P.layout().getTypeSizeInBits(C.getType()) != 64)
    return UnknownWord;
  return Result;
}

/// Stores \p C at \p Offset of \p Bytes, which grow to its last byte that is
/// not zero. Fails if a part is unknown.
bool Loader::layOut(const Constant &C, uint64_t Offset,
                    std::vector<uint8_t> &Bytes) {
  auto Put = [&](const void *Data, uint64_t Size) {
    Bytes.resize(std::max<uint64_t>(Bytes.size(), Offset + Size));
    std::memcpy(&Bytes[Offset], Data, Size);
    return true;
  };
  const DataLayout &Layout = P.layout();
  if (C.isNullValue() || isa<UndefValue>(C))
    return true;
  if (const auto *Data = dyn_cast<ConstantDataSequential>(&C))
    return Put(Data->getRawDataValues().data(),
               Data->getRawDataValues().size());
  if (isa<ConstantAggregate>(C))
    return all_of(C.operands(), [&](const Use &Part) {
      auto *Record = dyn_cast<StructType>(C.getType());
      uint64_t Start =
          Record
              ? Layout.getStructLayout(Record)->getElementOffset(
                    Part.getOperandNo())
              : Part.getOperandNo() * Layout.getTypeAllocSize(Part->getType());
      return layOut(*cast<Constant>(Part), Offset + Start, Bytes);
    });
  uint64_t Size = Layout.getTypeStoreSize(C.getType());
  Word Value = Size <= 8 ? valueOf(C) : UnknownWord;
  return !Value.Node && Put(&Value.Bits, Size);
}

Word Loader::partOf(const Constant &C, uint64_t Offset, unsigned Width) {
  std::vector<uint8_t> Bytes(Offset + 8);
  if (!layOut(C, 0, Bytes))
    return UnknownWord;
  return plain(lowBits(support::endian::read64le(&Bytes[Offset]), Width));
}

bool Loader::loadImage(uint64_t Address) {
  const auto *G = cast<GlobalVariable>(Objects.find(Address)->Maker);
  std::vector<uint8_t> Bytes;
  if (Objects.find(Address)->IsZeroed &&
      !layOut(*G->getInitializer(), 0, Bytes))
    return false;
  Objects.find(Address)->Image = &Images.emplace_back(std::move(Bytes));
  return true;
}

/// The native function that runs in place of \p F, or null.
const Native *Loader::standInFor(const Function &F) {
  if (F.isIntrinsic())
    return findNative(Intrinsic::getBaseName(F.getIntrinsicID()));
  if (F.hasFnAttribute(UncheckedAssertAttribute))
    return findNative("model-inert");
  bool IsModelled = !isInRuntime(F) && P.model(F);
  if (auto Asked = P.options().Models.find(libraryName(F));
      IsModelled && Asked != P.options().Models.end())
    return findNative(Asked->second.Like);
  return IsModelled || F.isDeclarationForLinker() ? findNative(libraryName(F))
                                                  : nullptr;
}

const Routine &Loader::routineOf(const Function &Named) {
  const auto *Defined = dyn_cast<Function>(&definitionOf(Named));
  const Function &F = Defined ? *Defined : Named;
  std::unique_ptr<Routine> &Known = Routines[&F];
  if (Known)
    return *Known;
  Routine &Made = *(Known = std::make_unique<Routine>());
  Made.Source = &F;
  Made.Builtin = standInFor(F);
  if (Made.Builtin || F.isDeclaration() || F.hasFnAttribute(Attribute::Naked) ||
      errorToBool(const_cast<Function &>(F).materialize()))
    return Made;
  Made.InRuntime = isInRuntime(F);
  Made.InLibrary = Made.InRuntime || P.host(F).role(F) == FunctionRole::Library;
  // Each program has a `main`, and many files a function of the same name.
  uint64_t Size = F.getInstructionCount();
  uint64_t Code =
      Made.InLibrary ? Size : StructuralHash(F, /*DetailedHash=*/true);
  Made.Place = (mix(xxh3_64bits(F.getName()), Code) & ~1U) | Made.InLibrary;
  Translated += Size;
  translate(Made, *this);
  return Made;
}
