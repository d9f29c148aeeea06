//===- RecordFacts.cpp - Takes down a host's answers ----------------------===//

#include "StoredFacts.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace refute;

static bool isSame(const SiteFacts &A, const SiteFacts &B) {
  auto Key = [](const SiteFacts &S) {
    return std::tie(S.Span.File, S.Span.Caret, S.Span.Begin, S.Span.End,
                    S.OperandText, S.InMacro, S.Suppressed);
  };
  return Key(A) == Key(B);
}

namespace {

class FunctionRecorder {
public:
  FunctionRecorder(Program &P, const Function &F)
      : P(P), F(F), Facts(P.host(F)) {}

  FunctionFacts run();

private:
  InstructionFacts &at(const Instruction &I) {
    return Result.Instructions[Positions.lookup(&I)];
  }
  void addSite(const Instruction &I, Check C);
  void addObligation(const Obligation &O);
  void addTargets(const CallBase &Call);
  void addConditions(const Instruction &Terminator);

  Program &P;
  const Function &F;
  Host &Facts;
  DenseMap<const Instruction *, uint32_t> Positions;
  FunctionFacts Result;
};

} // namespace

void FunctionRecorder::addSite(const Instruction &I, Check C) {
  std::vector<StoredSite> &Sites = at(I).Sites;
  uint32_t Bit = 1U << static_cast<unsigned>(C);
  if (any_of(Sites, [&](const StoredSite &S) { return S.Checks & Bit; }))
    return;
  SiteFacts Site = Facts.site(I, C);
  // Whoever reads the store does not see the warnings of this compile.
  Site.HostWarns = false;
  auto Same = find_if(
      Sites, [&](const StoredSite &S) { return isSame(S.Facts, Site); });
  if (Same == Sites.end())
    Sites.push_back({Bit, std::move(Site)});
  else
    Same->Checks |= Bit;
}

void FunctionRecorder::addObligation(const Obligation &O) {
  if (O.Shape == Obligation::Assertion) {
    AssertFacts Assert = Facts.assertion(cast<CallBase>(*O.At));
    StoredAssert Stored{std::move(Assert.Span), std::move(Assert.Text), {}};
    for (const Instruction *Test : Assert.Tests) {
      Stored.Tests.push_back(Positions.lookup(Test));
      // The reader keeps track of only the instructions that have an entry.
      at(*Test);
    }
    at(*O.At).Assert = std::move(Stored);
  }
  // A failure in a library is reported at the user's call, but the census
  // itself asks about shifts.
  if (Result.Role != FunctionRole::Library || O.Kind == Check::Shift)
    for (const Instruction *I : {O.Site, O.At})
      addSite(*I, O.Kind);
}

/// Only a call without a body can fill its arguments with inputs.
void FunctionRecorder::addTargets(const CallBase &Call) {
  const Function *Callee = Program::callee(Call);
  if (Callee && !Callee->isDeclaration() && !P.model(*Callee))
    return;
  for (auto [ArgNo, Argument] : enumerate(Call.args()))
    if (Argument->getType()->isPointerTy())
      if (SourceVariable Target = Facts.argumentTarget(Call, ArgNo);
          Target.Type)
        at(Call).Targets[ArgNo] = std::move(Target);
}

void FunctionRecorder::addConditions(const Instruction &Terminator) {
  addSite(Terminator, Check::DeadBranch);
  for (unsigned Successor : seq(Terminator.getNumSuccessors()))
    if (auto Condition = Facts.condition(Terminator, Successor))
      at(Terminator).Conditions[Successor] = std::move(*Condition);
}

FunctionFacts FunctionRecorder::run() {
  Result.Source = Facts.function(F);
  if (F.isDeclaration())
    return std::move(Result);
  Result.Role = Facts.role(F);
  for (const Instruction &I : instructions(F))
    Positions.try_emplace(&I, Positions.size());
  for (const Obligation &O : P.census(F).all())
    addObligation(O);
  if (Result.Role == FunctionRole::Library)
    return std::move(Result);

  if (Result.Source.BodyStart.Caret.Line)
    Result.Place = Facts.assertPlace(F);
  Result.Constants = Facts.constantSites(F);
  for (const Instruction &I : instructions(F)) {
    if (isa<CallBase>(I) && !isa<IntrinsicInst>(I)) {
      for (const CheckInfo &C : allChecks())
        addSite(I, C.Id);
      addTargets(cast<CallBase>(I));
    } else if (I.isTerminator() && I.getNumSuccessors() > 1) {
      addConditions(I);
    }
  }
  return std::move(Result);
}

RecordedFacts refute::recordFacts(Program &P, StringRef Directory) {
  SourceContext Context(Directory);
  RecordedFacts Result;
  Result.Build = P.host().build();
  for (const Function &F : P.module())
    if (!F.isIntrinsic())
      Result.Symbols[F.getName()] =
          encode(FunctionRecorder(P, F).run(), &Context);
  for (const GlobalVariable &G : P.module().globals())
    Result.Symbols[G.getName()] = encode(P.host(G).variable(G), &Context);

  // Writing a type adds the types that it refers to.
  Writer Types(&Context);
  for (size_t Next = 0; Next < Context.Types.size(); ++Next)
    Types(*Context.Types[Next]);
  Result.Types = encode(Context.Types.size()) + Types.take();
  return Result;
}

std::string RecordedFacts::encoded() const {
  return encode(ModuleFacts{Types, {Symbols.begin(), Symbols.end()}, Build});
}
