//===- DebugText.cpp - Source text for values -----------------------------===//

#include "DebugInfoHost.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace refute;

namespace {

/// An expression, and its type if that is known.
struct Spelling {
  std::string Text = diag::Unnamed;
  const SourceType *Type = nullptr;
};

class Speller {
public:
  explicit Speller(DebugTypes &Types) : Types(Types) {}

  Spelling value(const Value &V, bool IsSigned = true);
  std::string condition(const Value &Condition, bool Holds);

private:
  std::optional<Spelling> variable(const Value &V, bool IsAddress);
  Spelling loaded(const LoadInst &Load);

  DebugTypes &Types;
  /// How many more values are spelled out, which bounds the recursion.
  unsigned Left = 16;
};

} // namespace

static StringRef operatorOf(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::FAdd:
    return "+";
  case Instruction::Sub:
  case Instruction::FSub:
    return "-";
  case Instruction::Mul:
  case Instruction::FMul:
    return "*";
  case Instruction::SDiv:
  case Instruction::UDiv:
  case Instruction::FDiv:
    return "/";
  case Instruction::Shl:
    return "<<";
  case Instruction::AShr:
  case Instruction::LShr:
    return ">>";
  case Instruction::And:
    return "&";
  case Instruction::Or:
    return "|";
  case Instruction::Xor:
    return "^";
  default:
    return "%";
  }
}

static StringRef operatorOf(CmpInst::Predicate Predicate) {
  return StringSwitch<StringRef>(
             CmpInst::getPredicateName(Predicate).take_back(2))
      .Case("eq", "==")
      .Case("lt", "<")
      .Case("le", "<=")
      .Case("gt", ">")
      .Case("ge", ">=")
      .Default("!=");
}

/// The variable that holds \p V, or whose address it is.
std::optional<Spelling> Speller::variable(const Value &V, bool IsAddress) {
  const DIVariable *Found = nullptr;
  if (const auto *Global = dyn_cast<GlobalVariable>(&V); Global && IsAddress) {
    SmallVector<DIGlobalVariableExpression *, 1> Infos;
    Global->getDebugInfo(Infos);
    Found = Infos.empty() ? nullptr : Infos[0]->getVariable();
  } else if (!isa<Constant>(V)) {
    SmallVector<DbgVariableRecord *> Records;
    findDbgUsers(const_cast<Value *>(&V), Records);
    // Of several names, the one declared first is the least likely a copy.
    for (const DbgVariableRecord *R : Records)
      if (R->isAddressOfVariable() == IsAddress &&
          !R->getExpression()->getNumElements() &&
          (!Found || R->getVariable()->getLine() < Found->getLine()))
        Found = R->getVariable();
  }
  if (!Found)
    return std::nullopt;
  return Spelling{Found->getName().str(), Types.of(Found->getType())};
}

Spelling Speller::loaded(const LoadInst &Load) {
  const DataLayout &Layout = Load.getDataLayout();
  APInt Offset(Layout.getIndexTypeSizeInBits(Load.getPointerOperandType()), 0);
  const Value &Base =
      *Load.getPointerOperand()->stripAndAccumulateInBoundsConstantOffsets(
          Layout, Offset);
  StringRef Access = ".";
  std::optional<Spelling> Object = variable(Base, /*IsAddress=*/true);
  if (!Object) {
    Object = value(Base);
    if (!Object->Type || !Object->Type->Element)
      return {};
    if (Object->Type->Kind == SourceType::Pointer)
      Access = "->";
    Object->Type = Object->Type->Element;
  }

  uint64_t Bit = Offset.getZExtValue() * 8;
  while (Object->Type && Object->Type->Kind == SourceType::Record) {
    const auto &Fields = Object->Type->Fields;
    auto Field = find_if(Fields, [&](const SourceType::Field &F) {
      return !F.BitWidth && F.Type && Bit - F.BitOffset < F.Type->Bits;
    });
    if (Field == Fields.end())
      return {};
    if (!Field->Name.empty())
      Object->Text += (std::exchange(Access, ".") + Field->Name).str();
    Bit -= Field->BitOffset;
    Object->Type = Field->Type;
  }
  if (Bit || !Object->Type || Object->Type->Kind == SourceType::Array)
    return {};
  if (Access == "->")
    Object->Text.insert(0, "*");
  return *Object;
}

Spelling Speller::value(const Value &V, bool IsSigned) {
  if (const auto *Integer = dyn_cast<ConstantInt>(&V))
    return {toString(Integer->getValue(), 10, IsSigned)};
  if (const auto *Float = dyn_cast<ConstantFP>(&V)) {
    SmallString<16> Text;
    Float->getValue().toString(Text);
    return {std::string(Text)};
  }
  if (isa<ConstantPointerNull>(V))
    return {"NULL"};
  if (std::optional<Spelling> Named = variable(V, /*IsAddress=*/false))
    return *Named;
  if (!Left)
    return {};
  --Left;
  if (const auto *Cast = dyn_cast<CastInst>(&V))
    return value(*Cast->getOperand(0));
  if (const auto *Load = dyn_cast<LoadInst>(&V))
    return loaded(*Load);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&V)) {
    std::string First = value(*Binary->getOperand(0)).Text;
    return {formatv("({0} {1} {2})", First, operatorOf(*Binary),
                    value(*Binary->getOperand(1)).Text)};
  }
  if (const auto *Call = dyn_cast<CallBase>(&V);
      Call && Call->getCalledFunction())
    return {functionName(*Call->getCalledFunction()) +
            (Call->arg_empty() ? "()" : "(...)")};
  return {};
}

std::string Speller::condition(const Value &Condition, bool Holds) {
  using namespace PatternMatch;
  const Value *Tested = &Condition;
  for (const Value *Inner = nullptr; match(Tested, m_Not(m_Value(Inner)));
       Tested = Inner)
    Holds = !Holds;
  const auto *Compare = dyn_cast<CmpInst>(Tested);
  if (!Compare)
    return (Holds ? "" : "!") + value(*Tested).Text;

  Spelling First = value(*Compare->getOperand(0));
  bool IsSigned =
      Compare->isSigned() ||
      (!Compare->isUnsigned() && (!First.Type || First.Type->IsSigned));
  std::string Text =
      formatv("{0} {1} {2}", First.Text, operatorOf(Compare->getPredicate()),
              value(*Compare->getOperand(1), IsSigned).Text);
  return Holds ? Text : "!(" + Text + ")";
}

std::string refute::conditionText(const Value &Condition, bool Holds,
                                  DebugTypes &Types) {
  return Speller(Types).condition(Condition, Holds);
}

std::string refute::valueText(const Value &V, DebugTypes &Types) {
  return Speller(Types).value(V).Text;
}
