//===- FunctionSummary.cpp - What callers know of a function --------------===//

#include "Summarize.h"
#include "refute/Symbolic/ConstantTables.h"
#include "refute/Symbolic/FunctionPlan.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;

Examination::Examination(SummaryCache &Summaries, const Function &F,
                         const Strategy &How, uint64_t RunWork,
                         uint64_t ProofWork)
    : Run(Summaries.runs(), F, How, RunWork), Work(ProofWork),
      Proofs(Run, Summaries.solvers(), Work),
      Origins(Run, Proofs, Summaries.program()),
      FileWork(Summaries.budgets().fileWork()), Granted(RunWork + ProofWork) {}

Examination::~Examination() {
  FileWork.spend(Granted - Run.Work.left() - Work.left());
}

void Examination::renew(uint64_t Units) {
  if (Work.isExhausted())
    Origins.forget();
  Granted += Units - Work.left();
  Work.renew(Units);
}

SummaryCache::SummaryCache(Program &P, ModuleResolver *Resolver)
    : P(P), Resolver(Resolver), Table(P, Resolver), Runs(P, *this), Work(Runs) {
}

SummaryCache::~SummaryCache() = default;

std::optional<ConstantRange> SummaryCache::resultsOf(const Function &F) {
  const FunctionSummary *Summary = cached(F);
  return Summary ? Summary->Result : std::nullopt;
}

std::vector<const Function *> refute::directCallees(const Function &F) {
  std::vector<const Function *> Callees;
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I))
      if (const Function *Callee = Program::callee(*Call))
        Callees.push_back(Callee);
  return Callees;
}

std::vector<const Function *>
SummaryCache::calleesFirst(ArrayRef<const Function *> Roots, bool OnlyNew) {
  std::vector<const Function *> Order;
  DenseSet<const Function *> Seen;
  SmallVector<std::pair<const Function *, std::vector<const Function *>>> Stack;
  auto Enter = [&](const Function *F) {
    if (!F->isDeclaration() && F->getParent() == &P.module() &&
        !(OnlyNew && Summaries.contains(F)) && Seen.insert(F).second)
      Stack.emplace_back(F, directCallees(*F));
  };
  for (const Function *Root : Roots) {
    for (Enter(Root); !Stack.empty();) {
      std::vector<const Function *> &Left = Stack.back().second;
      if (Left.empty()) {
        Order.push_back(Stack.pop_back_val().first);
        continue;
      }
      const Function *Callee = Left.back();
      Left.pop_back();
      Enter(Callee);
    }
  }
  return Order;
}

const FunctionSummary *SummaryCache::cached(const Function &F) const {
  auto Found = Summaries.find(&F);
  return Found != Summaries.end() && Found->second->IsComplete &&
                 F.getParent() == &P.module()
             ? &Found->second->Summary
             : nullptr;
}

const FunctionSummary &SummaryCache::of(const Function &F) {
  // Only a chain of modules, or a long cycle of calls, nests this deep.
  constexpr unsigned MaxNesting = 200, ShallowNesting = 16;
  static const FunctionSummary Empty;
  if (!Summaries.contains(&F)) {
    if (Nesting == MaxNesting)
      return Empty;
    // Callees are summarised when they turn out to matter, but a long chain of
    // them is taken from its far end.
    if (Nesting == ShallowNesting)
      for (const Function *Callee : calleesFirst(&F, /*OnlyNew=*/true))
        if (!Summaries.contains(Callee))
          survey(*Callee);
    if (!Summaries.contains(&F))
      survey(F);
  }
  return Summaries[&F]->Summary;
}

bool SummaryCache::isPrecondition(const Obligation &O) {
  return O.Shape == Obligation::Assertion &&
         binary_search(of(*O.At->getFunction()).Preconditions, &O);
}

/// Whether anything could use the hazards of \p F.
static bool mayBeCalled(const Function &F, const Program &P) {
  // A callee in another module may call back.
  return !F.use_empty() || F.getParent() != &P.module() ||
         (P.linked() && !F.hasLocalLinkage());
}

bool SummaryCache::passesCallback(Trace &Run, const CallRecord &Call) {
  return Call.Known && Call.Known->isCheap() && Run.mayCallBack(Call);
}

bool SummaryCache::callsPasser(const CallRecord &Call) {
  return Call.Known && Call.Known->NamesFunction &&
         Call.Known->CallsIndirectly && !Call.Callee->isDeclaration() &&
         P.host(*Call.Callee).role(*Call.Callee) != FunctionRole::Entry &&
         of(*Call.Callee).PassesCallback;
}

std::optional<ReturnedBlock> SummaryCache::blockFrom(Trace &Run,
                                                     const CallRecord &Call) {
  constexpr unsigned MaxCost = 5000;
  if (!Call.Known->Allocates || Call.Known->Cost > MaxCost ||
      !Call.Call->getType()->isPointerTy())
    return std::nullopt;
  const Function *Body = P.body(*Call.Callee);
  if (!Body || !Program::fits(*Call.Call, *Body))
    return std::nullopt;
  const FunctionSummary &Summary = of(*Body);
  if (!Summary.Block)
    return std::nullopt;
  return ReturnedBlock{
      atCall(Run, Call, Summary.BlockFeeds)(Summary.Block->Size),
      Summary.Block->MayBeNull, Summary.Block->Family};
}

/// Proofs rest on what a survey finds, so it gets more work for their sake.
uint64_t SummaryCache::surveyAllowance(const Function &F, Odds Chance) {
  return P.options().Verdicts ? Work.allowance(F)
                              : Work.searchAllowance(F, Chance);
}

/// Returns the run from which the needs of \p F were drawn.
std::unique_ptr<Survey> SummaryCache::findNeeds(const Function &F) {
  assert(!Needs.contains(&F) && "callers hold references to the first result");
  TimeTraceScope Scope("refute: memory needs", F.getName());
  SaveAndRestore Nested(Nesting, Nesting + 1);
  MemoryNeeds &Own = *(Needs[&F] = std::make_unique<MemoryNeeds>());
  auto S = std::make_unique<Survey>(
      *this, F, Strategy{.KnowsBuffers = false}, 2 * Work.allowance(F),
      surveyAllowance(F, goesByBuffers(F) ? Odds::Fair : Odds::Poor));
  MemoryNeeds Found;
  findBuffers(*this, *S, Found);
  if (KeepsAllHazards || mayBeCalled(F, P)) {
    collectAccesses(*this, *S, Found.Accesses);
    collectUses(*this, *S, Found.Uses);
  }
  Own = std::move(Found);
  return S;
}

const MemoryNeeds &SummaryCache::needsOf(const Function &F) {
  constexpr unsigned MaxNesting = 64;
  static const MemoryNeeds Empty;
  if (!Needs.contains(&F) && Nesting < MaxNesting)
    findNeeds(F);
  auto Known = Needs.find(&F);
  return Known == Needs.end() ? Empty : *Known->second;
}

/// A helper's callers tell what it is given, so only an entry point goes by the
/// buffers that it seems to take.
bool SummaryCache::goesByBuffers(const Function &F) {
  const Effects *Does = Table.of(F);
  return Does && F.getParent() == &P.module() && mayTakeBuffer(F, *Does) &&
         P.host(F).role(F) == FunctionRole::Entry;
}

ArrayRef<BufferArgument> SummaryCache::buffersOf(const Function &F) {
  return goesByBuffers(F) ? ArrayRef(needsOf(F).Buffers)
                          : ArrayRef<BufferArgument>();
}

bool SummaryCache::hasDoubtfulCount(const Argument &Pointer) {
  const Function &F = *Pointer.getParent();
  return goesByBuffers(F) && is_contained(needsOf(F).Doubtful, &Pointer);
}

std::unique_ptr<Survey> SummaryCache::survey(const Function &F) {
  TimeTraceScope Scope("refute: survey", F.getName());
  SaveAndRestore Nested(Nesting, Nesting + 1);
  auto [Slot, IsNew] = Summaries.try_emplace(&F);
  if (IsNew)
    Slot->second = std::make_unique<Entry>();
  Entry &Own = *Slot->second;

  // The run that looks for buffers will do, if it finds none.
  std::unique_ptr<Survey> S =
      goesByBuffers(F) && !Needs.contains(&F) ? findNeeds(F) : nullptr;
  if (S && needsOf(F).Buffers.empty() && !P.options().Verdicts &&
      !S->Work.isExhausted())
    renew(*S, Odds::Poor);
  else
    S = std::make_unique<Survey>(
        *this, F, Strategy{.Unwinds = P.options().Verdicts},
        2 * Work.allowance(F), surveyAllowance(F, Odds::Poor));
  FunctionSummary &Summary = Own.Summary;
  if (IsNew) {
    Summary.Preconditions = findPreconditions(*S, P);
    Summary.MustNotBeCalled = any_of(S->Run.Sites, [&](const Site &Assert) {
      return !Assert.Reached->Parent &&
             binary_search(Summary.Preconditions, Assert.Obligation);
    });
    if (S->Run.root().Result && S->Run.Gaps.empty() &&
        F.getReturnType()->isIntegerTy())
      Summary.Result = S->Run.Arena.range(S->Run.root().Result);
    findReturnedBlock(*this, *S, Summary);
  }
  // A function that calls itself is held to its own hazards, once.
  bool Collects = IsNew && (KeepsAllHazards || mayBeCalled(F, P));
  if (Collects)
    collectOwnHazards(*this, *S, Summary);
  applyHazards(*this, *S);
  if (Collects) {
    collectCalleeHazards(*this, *S, Summary);
    Summary.PassesCallback = any_of(S->Run.Calls, [&](const CallRecord &Call) {
      return passesCallback(S->Run, Call) || callsPasser(Call);
    });
  }
  Own.IsComplete = true;
  return S;
}
