//===- LoweredModule.cpp - One EK9 file as LLVM IR ------------------------===//

#include "refute/EK9/LoweredModule.h"
#include "Lowering.h"

using namespace llvm;

namespace refute::ek9 {

LoweredModule::LoweredModule(const ParsedModule &Source, LLVMContext &Context)
    : Source(Source), M(Source.File.name(), Context),
      SiteKind(Context.getMDKindID("ek9.site")) {
  auto Defined = make_filter_range(Source.Routines,
                                   [](const Routine &R) { return R.HasBody; });
  for (const Routine &R : Defined)
    declare(R);
  for (const Routine &R : Defined) {
    Function &F = declare(R);
    Lowering(*this, R, F).run();
    // Taking its address tells the engine that it does not see every caller.
    if (R.isHelper() && R.HasHiddenCallers)
      new GlobalVariable(M, F.getType(), /*isConstant=*/true,
                         GlobalValue::ExternalLinkage, &F,
                         F.getName() + ".address");
  }
}

static FunctionType *signatureOf(const Routine &R, Module &M) {
  ScalarBuilder B(M);
  SmallVector<llvm::Type *> Takes, Gives;
  auto Add = [&](SmallVectorImpl<llvm::Type *> &To, const Variable *Var) {
    if (Var && Var->Ty.isScalar())
      To.append({B.typeOf(Var->Ty.Kind), B.getInt1Ty()});
  };
  if (R.isMethod())
    Takes.push_back(B.getPtrTy());
  Add(Gives, R.Result);
  for (const Variable *Parameter : R.Parameters) {
    Add(Takes, Parameter);
    if (R.Does.Mutates[Parameter->Index])
      Add(Gives, Parameter);
  }
  Takes.append(LoweredModule::SharedFlag, B.getInt1Ty());
  return FunctionType::get(
      Gives.empty() ? B.getVoidTy() : StructType::get(M.getContext(), Gives),
      Takes, /*isVarArg=*/false);
}

std::string symbolOf(const Routine &R) {
  const ParsedModule &Home = *R.Owner->Module;
  std::string Name = (Home.Name + "::" + R.displayName()).str();
  // Methods can be overloaded, so they are told apart by their place.
  if (R.isMethod())
    Name += "." + std::to_string(R.Name.data() - Home.File.text().data());
  return Name;
}

Function &LoweredModule::declare(const Routine &R) {
  std::string Name = symbolOf(R);
  if (Function *Known = M.getFunction(Name))
    return *Known;
  Function *F = Function::Create(signatureOf(R, M),
                                 GlobalValue::ExternalLinkage, Name, M);
  if (R.isMethod()) {
    F->addParamAttr(0, Attribute::NonNull);
    F->addDereferenceableParamAttr(0, FieldSize);
  }
  Routines[F] = &R;
  return *F;
}

Function &LoweredModule::declare(StringRef Prefix, const Twine &Name,
                                 FunctionType *Signature) {
  std::string Symbol = (Prefix + ":" + Name).str();
  Function *F = M.getFunction(Symbol);
  if (!F)
    F = Function::Create(Signature, GlobalValue::ExternalLinkage, Symbol, M);
  return *F;
}

void LoweredModule::record(Instruction &I, Site From) {
  LLVMContext &Context = M.getContext();
  Constant *Number = ConstantInt::get(Context, APInt(32, Sites.size()));
  I.setMetadata(SiteKind,
                MDNode::get(Context, ConstantAsMetadata::get(Number)));
  Sites.push_back(std::move(From));
}

const Site *LoweredModule::siteOf(const Instruction &I) const {
  const MDNode *Number = I.getMetadata(SiteKind);
  if (!Number)
    return nullptr;
  return &Sites[mdconst::extract<ConstantInt>(Number->getOperand(0))
                    ->getZExtValue()];
}

FunctionRole LoweredModule::role(const Function &F) {
  const Routine *R = Routines.lookup(&F);
  if (!R)
    return FunctionRole::Library;
  return R->isHelper() ? FunctionRole::Helper : FunctionRole::Entry;
}

static SourceType scalarType(TypeKind Kind) {
  SourceType Result;
  switch (Kind) {
  case TypeKind::Integer:
    Result = {SourceType::Integer, "Integer", 64, true, nullptr, {}, {}};
    break;
  case TypeKind::Float:
    Result = {SourceType::Float, "Float", 64, true, nullptr, {}, {}};
    break;
  case TypeKind::Boolean:
    Result = {SourceType::Bool, "Boolean", 8, false, nullptr, {}, {}};
    break;
  default:
    break;
  }
  return Result;
}

const SourceType *LoweredModule::describe(const Variable &Var) {
  SourceType &Result = Types.emplace_back(scalarType(Var.Ty.Kind));
  if (!Var.Written.Name.Name.empty())
    Result.Name = Var.Written.Name.Name;
  return &Result;
}

const SourceType *LoweredModule::describeSelf(const Construct &Owner) {
  const SourceType *Flag = &Types.emplace_back(scalarType(TypeKind::Boolean));
  SourceType &Record = Types.emplace_back();
  Record.Kind = SourceType::Record;
  Record.Name = Owner.Name;
  for (const Construct *C = &Owner; C; C = C->Parent) {
    for (const Variable *Field : C->Fields) {
      uint64_t Start = 8 * FieldSize * uint64_t(Field->Index);
      Record.Bits = std::max(Record.Bits, Start + 8 * FieldSize);
      Record.Fields.push_back({Field->Name.str(), Start, 0, describe(*Field)});
      Record.Fields.push_back(
          {Field->Name.str() + "?", Start + 8 * FieldIsSet, 0, Flag});
    }
  }
  return &Types.emplace_back(SourceType{
      SourceType::Reference, Record.Name, 64, false, &Record, {}, {}});
}

SourceFunction LoweredModule::describe(const Routine &R) {
  SourceFunction Result;
  Result.Name = R.displayName();
  Result.Span = R.Owner->Module->File.span(R.Name);
  unsigned ArgNo = 0;
  if (R.isMethod())
    Result.Parameters.push_back({"this", describeSelf(*R.Owner), {{ArgNo++}}});
  for (const Variable *Var : R.Parameters) {
    Result.Parameters.push_back({Var->Name.str(), describe(*Var), {}});
    if (Var->Ty.isScalar()) {
      Result.Parameters.back().Pieces.push_back({ArgNo++});
      Result.Flags.push_back(
          {ArgNo++, message(diag::EK9IsUnset, Var->Name), Var->Name.str()});
    }
  }
  Result.Flags.push_back({ArgNo++, diag::EK9IsShared});
  Result.Flags.push_back({ArgNo++, diag::EK9IsUnmet});
  return Result;
}

const SourceFunction &LoweredModule::function(const Function &F) {
  auto [Entry, IsNew] = Descriptions.try_emplace(F.getName());
  if (!IsNew)
    return Entry->second;
  if (const Routine *R = Routines.lookup(&F))
    return Entry->second = describe(*R);
  Entry->second.Name = F.getName().split(':').second;
  return Entry->second;
}

SiteFacts LoweredModule::site(const Instruction &I, Check) {
  const Site *From = siteOf(I);
  if (!From)
    return {function(*I.getFunction()).Span, ""};
  return {Source.File.span(From->Caret, From->Range), From->Operand.str()};
}

AssertFacts LoweredModule::assertion(const CallBase &Handler) {
  AssertFacts Facts = {site(Handler, Check::Assert).Span, "", {}};
  if (const Site *From = siteOf(Handler)) {
    Facts.Text = oneLine(From->Condition->Text);
    for (const Value *Branch : From->Branches)
      if (Branch)
        Facts.Tests.push_back(cast<Instruction>(Branch));
  }
  return Facts;
}

/// The tests of a `case` do not spell their subject.
static std::string spellCase(const Expr &Test) {
  if (Test.Op == Operator::Or)
    return spellCase(*Test.Operands[0]) + " or " + spellCase(*Test.Operands[1]);
  return oneLine(Test.Operands[0]->Text) + " " + Test.Id.Name.str() + " " +
         oneLine(Test.Operands[1]->Text);
}

std::optional<ConditionFacts>
LoweredModule::condition(const Instruction &Terminator, unsigned Successor) {
  const Site *From = siteOf(Terminator);
  if (!From || !From->Tests)
    return std::nullopt;
  ConditionFacts Facts;
  Facts.Span = Source.File.span(From->Range);
  Facts.Text = From->Tests->Kind == Stmt::Switch ? spellCase(*From->Condition)
                                                 : oneLine(From->Range);
  if (Successor)
    Facts.Text = "not (" + Facts.Text + ")";
  Facts.Statement = Source.File.span(From->Keyword).Caret;
  Facts.InAssert = From->Tests->Kind == Stmt::Require;
  Facts.EntersArm = From->EntersArm[Successor];
  return Facts;
}

} // namespace refute::ek9
