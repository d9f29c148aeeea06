//===- ModelLibrary.cpp - Finds the model of a function -------------------===//

#include "refute/Models/ModelLibrary.h"
#include "FormatSteps.h"
#include "TargetLibrary.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Instructions.h"
#include <algorithm>
#include <array>
#include <string_view>

using namespace llvm;
using namespace refute;

namespace {

/// An operator that Value operands follow, or a number.
struct Token {
  constexpr Token(int64_t Number) : Value(Number) {}
  constexpr Token(Primitive Op, int64_t Count)
      : Op(Op), IsOperator(true), Value(Count) {}

  Primitive Op = Primitive::Number;
  bool IsOperator = false;
  int64_t Value;
};

struct Definition {
  StringLiteral Signature;
  ArrayRef<Token> Tokens;
};

struct Row {
  std::string_view Symbol;
  const Definition *Behaviour;
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
#define REFUTE_OPERATOR(Op, Count) Token(Primitive::Op, Count)
#define REFUTE_MODEL(Id, Signature, ...)                                       \
  static constexpr Token Id##Tokens[] = {__VA_ARGS__};                         \
  static constexpr Definition Id = {Signature, Id##Tokens};
#include "refute/Basic/Models.inc"
// NOLINTEND(readability-identifier-naming)

/// Sorted by the compiler, so that loading the plugin builds no index.
static constexpr auto Rows = [] {
  auto Table = std::to_array<Row>({
#define REFUTE_MODELLED_SYMBOL(Id, Name, Behaviour) {Name, &(Behaviour)},
#include "refute/Basic/Models.inc"
  });
  std::sort(Table.begin(), Table.end(),
            [](const Row &A, const Row &B) { return A.Symbol < B.Symbol; });
  return Table;
}();

static const Definition *definitionOf(std::string_view Symbol) {
  const auto *Found =
      partition_point(Rows, [&](const Row &R) { return R.Symbol < Symbol; });
  return Found != Rows.end() && Found->Symbol == Symbol ? Found->Behaviour
                                                        : nullptr;
}

bool refute::builtinHas(StringRef Symbol, Primitive Op) {
  const Definition *Found = definitionOf(Symbol);
  return Found &&
         any_of(Found->Tokens, [&](const Token &T) { return T.Op == Op; });
}

/// The value of \p Op, if it is a number that only depends on the target.
static std::optional<int64_t> targetNumber(Primitive Op, const Module &Target) {
  switch (Op) {
  case Primitive::PointerBytes:
    return Target.getDataLayout().getPointerSize();
  case Primitive::LongBytes:
    return longBits(Target) / 8;
  case Primitive::IntMax:
    return maxIntN(intBits(Target));
  case Primitive::RandMax:
    return randMax(Target);
  default:
    return std::nullopt;
  }
}

/// Adds the step at the front of \p Tokens to \p Into.
static const ModelStep *consumeStep(ArrayRef<Token> &Tokens,
                                    const Module &Target, LibraryModel &Into) {
  Token First = Tokens.consume_front();
  if (!First.IsOperator)
    return Into.number(First.Value);
  if (First.Op == Primitive::Number || First.Op == Primitive::Argument)
    return Into.make(First.Op, {}, Tokens.consume_front().Value);
  if (std::optional<int64_t> Number = targetNumber(First.Op, Target))
    return Into.number(*Number);
  SmallVector<const ModelStep *> Operands;
  for (int64_t I = 0; I != First.Value; ++I)
    Operands.push_back(consumeStep(Tokens, Target, Into));
  return Into.make(First.Op, Operands);
}

const LibraryModel *ModelLibrary::build(StringRef Symbol) {
  const Definition *Found = definitionOf(Symbol);
  if (!Found)
    return nullptr;
  std::unique_ptr<LibraryModel> &Model = Built[Found];
  if (!Model) {
    Model = std::make_unique<LibraryModel>(Found->Signature);
    ArrayRef<Token> Tokens = Found->Tokens;
    consumeStep(Tokens, Target, *Model);
  }
  return Model.get();
}

StringRef refute::libraryName(const GlobalValue &G) {
  StringRef Name = GlobalValue::dropLLVMManglingEscape(G.getName());
  Name.consume_back(".inline");
  return Name;
}

const LibraryModel *ModelLibrary::builtin(const Function &F) {
  StringRef Name = libraryName(F);
  // A front end may declare one of refute's own functions under many names.
  if (Name.starts_with("__refute_"))
    Name = Name.take_front(Name.find_first_of(".:"));
  return build(Name);
}

/// The user may name a C++ function by its symbol or by its qualified name.
static const ModelOption *optionFor(const ModelOptions &Asked, StringRef Name) {
  auto Found = Asked.find(Name);
  if (Found == Asked.end() && !Asked.empty()) {
    std::unique_ptr<char, decltype(&std::free)> Plain(
        itaniumDemangle(Name, /*ParseParams=*/false), &std::free);
    if (Plain)
      Found = Asked.find(Plain.get());
  }
  return Found == Asked.end() ? nullptr : &Found->second;
}

const LibraryModel *ModelLibrary::asked(const Function &F) {
  const ModelOption *Option = optionFor(Asked, libraryName(F));
  if (!Option)
    return nullptr;
  if (!Option->Min || !Option->Max || !F.getReturnType()->isIntegerTy())
    return build(Option->Like);
  std::unique_ptr<LibraryModel> &Source = Built[Option];
  if (!Source) {
    Source = std::make_unique<LibraryModel>("i:");
    const ModelStep *Result =
        Source->make(Primitive::Choose, {Source->number(*Option->Min),
                                         Source->number(*Option->Max)});
    Source->make(Primitive::Do, {Source->make(Primitive::Outside),
                                 Source->make(Primitive::Returns, Result)});
  }
  return Source.get();
}

/// Whether the module may have a stream that writes to its own variables.
bool ModelLibrary::redirectsStreams() {
  if (!RedirectsStreams)
    RedirectsStreams = any_of(Target, [](const Function &F) {
      return F.isDeclarationForLinker() &&
             builtinHas(F.getName(), Primitive::Redirects);
    });
  return *RedirectsStreams;
}

bool ModelLibrary::isComplete(const LibraryModel &Model) {
  return !Model.has(Primitive::Redirects) &&
         !Model.has(Primitive::Rearranges) &&
         !Model.has(Primitive::LoopsBack) &&
         !(Model.has(Primitive::UsesStream) && redirectsStreams());
}

bool refute::isStandardStream(const Value &V) {
  return isa<GlobalVariable>(V) &&
         is_contained({"_ZSt3cin", "_ZSt4cout", "_ZSt4cerr", "_ZSt4clog",
                       "_ZNSt3__13cinE"},
                      V.getName());
}

bool refute::isFileStream(const Value &V) {
  const auto *Local = dyn_cast<AllocaInst>(&V);
  const auto *Class =
      Local ? dyn_cast<StructType>(Local->getAllocatedType()) : nullptr;
  return Class && Class->hasName() &&
         Class->getName().starts_with("class.std::") &&
         Class->getName().contains("::basic_ifstream");
}

/// Whether \p Call is one of the operators in `std::cin >> a >> b` or the like.
/// Any other stream may be a string of the program's own. For one that \p
/// Reads, a replay can tell that of an argument.
static bool isOnStandardStream(const CallBase &Call, bool Reads) {
  constexpr unsigned MaxChain = 32;
  const Value *Stream = &Call;
  for (unsigned I = 0; I != MaxChain && isa<CallBase>(Stream); ++I) {
    const auto &Operator = *cast<CallBase>(Stream);
    StringRef Name = Operator.getCalledOperand()->getName();
    if (Operator.arg_empty() ||
        !(Name.starts_with("_ZNS") || Name.starts_with("_ZSt")))
      return false;
    Stream = Operator.getArgOperand(0);
  }
  return isStandardStream(*Stream) ||
         (Reads && (isa<Argument>(Stream) || isFileStream(*Stream)));
}

const LibraryModel *ModelLibrary::forCall(const LibraryModel &Model,
                                          const CallBase &Call) {
  if (!Model.fits(Call) ||
      (Model.has(Primitive::StandardStream) &&
       !isOnStandardStream(Call, Model.has(Primitive::FromStream))))
    return nullptr;
  if (!Model.has(Primitive::Prints) && !Model.has(Primitive::Scans))
    return &Model;
  auto [Known, IsNew] = Formatted.try_emplace({&Model, &Call});
  if (IsNew)
    Known->second = withFormatOf(Call, Model);
  return Known->second.get();
}
