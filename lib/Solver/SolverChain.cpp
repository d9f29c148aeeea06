//===- SolverChain.cpp - Solvers, cheapest first --------------------------===//

#include "refute/Solver/SolverChain.h"
#include "Excerpt.h"
#include "Partition.h"
#include "Tiers.h"
#include "refute/Logic/Traversal.h"

using namespace llvm;
using namespace refute;

Solver::~Solver() = default;

namespace {

struct Tier {
  /// What it is counted as. Tiers may share a name.
  StringLiteral Name;
  Effort Needs;
  std::unique_ptr<Solver> (*Create)(const Model &Latest);
};

/// For a solver that needs no model to start from.
template <std::unique_ptr<Solver> (*Create)()>
std::unique_ptr<Solver> modelFree(const Model &) {
  return Create();
}

/// Even where only a proof is wanted, a quick search pays: most queries have a
/// model, and finding it costs less than failing to prove that there is none.
constexpr Tier Order[] = {
    {"models", Effort::Ranges, createModelReuser},
    {"ranges", Effort::Ranges, modelFree<createRangeSolver>},
    {"affine", Effort::Search, createAffineInversion},
    {"repair", Effort::Ranges, createRepairSearch},
    {"classes", Effort::Ranges, createWitnessEnumerator},
    {"linear", Effort::Ranges, modelFree<createLinearSolver>},
    {"cases", Effort::Ranges, createCaseSplitter},
    {"sweep", Effort::Full, createLongSweep},
    {"repair", Effort::Full, modelFree<createLongRepairSearch>},
    {"cases", Effort::Full, createLongCaseSplitter},
    {"z3", Effort::Full, modelFree<createZ3Solver>}};
constexpr unsigned NumTiers = std::size(Order);

/// What is known about some conjuncts that are connected by their variables.
struct Part {
  ArrayRef<Term> Conjuncts;
  Answer Result = Answer::unknown();
  /// By tier: it is not worth asking again with less work than this.
  std::array<uint64_t, NumTiers> Threshold = {};
};

/// A part of the current query that has no answer yet.
struct OpenPart {
  Part *Known;
  std::unique_ptr<Query> Layout = nullptr;
};

} // namespace

struct SolverContext::Shared {
  std::array<uint64_t, NumTiers> Settled = {};
  uint64_t Constant = 0, Remembered = 0, NearGoal = 0, Unknown = 0;
};

SolverContext::SolverContext() : State(std::make_unique<Shared>()) {}
SolverContext::~SolverContext() = default;

void SolverContext::addCounts(Statistics &Counts) const {
  for (auto [T, Count] : zip_equal(Order, State->Settled))
    Counts[("queries." + T.Name).str()] += Count;
  Counts["queries.folding"] += State->Constant;
  Counts["queries.ranges"] += State->NearGoal;
  Counts["queries.cache"] += State->Remembered;
  Counts["queries.unknown"] += State->Unknown;
}

struct SolverChain::Tiers {
  Tiers(SolverContext::Shared &Context, TermArena &Arena)
      : Context(Context), Arena(Arena) {}

  Answer check(ArrayRef<Term> Formulas, Effort Limit, Budget &Work);
  Answer checkParts(ArrayRef<Term> Conjuncts, Effort Limit, Budget &Work);
  Answer descend(SmallVectorImpl<OpenPart> &Open, Effort Limit, Budget &Work);
  void ask(unsigned Tier, OpenPart &P, Budget &Work);
  Part &partFor(ArrayRef<Term> Conjuncts);
  Answer giveUp() {
    ++Context.Unknown;
    return Answer::unknown();
  }

  SolverContext::Shared &Context;
  TermArena &Arena;
  std::array<std::unique_ptr<Solver>, NumTiers> Solvers;
  /// The value that each variable had in the last model that included it.
  Model Latest;
  Partitioner Splitter;
  BumpPtrAllocator Memory;
  SpecificBumpPtrAllocator<Part> PartMemory;
  DenseMap<ArrayRef<Term>, Part *> Parts;
};

Part &SolverChain::Tiers::partFor(ArrayRef<Term> Conjuncts) {
  if (Part *Known = Parts.lookup(Conjuncts))
    return *Known;
  Part *New = new (PartMemory.Allocate()) Part{Conjuncts.copy(Memory)};
  Parts[New->Conjuncts] = New;
  return *New;
}

void SolverChain::Tiers::ask(unsigned Tier, OpenPart &P, Budget &Work) {
  uint64_t Offered = Work.left(), Twice = SaturatingAdd(Offered, Offered);
  if (Offered <= P.Known->Threshold[Tier])
    return;
  if (!P.Layout &&
      !(P.Layout = Query::create(Arena, P.Known->Conjuncts, Work))) {
    for (uint64_t &Threshold : P.Known->Threshold)
      Threshold = std::max(Threshold, Twice);
    return;
  }
  if (!Solvers[Tier])
    Solvers[Tier] = Order[Tier].Create(Latest);
  P.Known->Result = Solvers[Tier]->check(*P.Layout, Work);
  // The costly tiers do more if they are offered more.
  P.Known->Threshold[Tier] =
      Work.isExhausted() || Order[Tier].Needs == Effort::Full ? Twice
                                                              : UINT64_MAX;
  Latest.merge(P.Known->Result.model());
}

/// Sends the parts down the chain side by side. A model is left in each part.
Answer SolverChain::Tiers::descend(SmallVectorImpl<OpenPart> &Open,
                                   Effort Limit, Budget &Work) {
  for (unsigned Tier = 0; Tier != NumTiers; ++Tier) {
    if (Order[Tier].Needs > Limit)
      continue;
    for (OpenPart &P : Open) {
      ask(Tier, P, Work);
      if (P.Known->Result.isUnsatisfiable()) {
        ++Context.Settled[Tier];
        return Answer::unsatisfiable();
      }
    }
    erase_if(Open, [](OpenPart &P) { return !P.Known->Result.isUnknown(); });
    if (Open.empty()) {
      ++Context.Settled[Tier];
      return Answer::satisfiable({});
    }
  }
  return giveUp();
}

Answer SolverChain::Tiers::check(ArrayRef<Term> Formulas, Effort Limit,
                                 Budget &Work) {
  SmallVector<Term, 64> Conjuncts;
  for (Term Formula : Formulas)
    appendConjuncts(Arena, Formula, Conjuncts);
  // These need no work, so they are answered even when none is left.
  if (Conjuncts.empty() || is_contained(Conjuncts, Arena.truth(false))) {
    ++Context.Constant;
    return Conjuncts.empty() ? Answer::satisfiable({})
                             : Answer::unsatisfiable();
  }
  if (Work.isExhausted())
    return giveUp();

  if (isRefutedNearGoal(Arena, Conjuncts, Work)) {
    ++Context.NearGoal;
    return Answer::unsatisfiable();
  }
  if (Limit == Effort::Ranges)
    if (std::unique_ptr<Excerpt> Top = takeExcerpt(Arena, Conjuncts, Work)) {
      Answer A =
          Tiers(Context, Top->Arena).checkParts(Top->Conjuncts, Limit, Work);
      return A.isSatisfiable() ? Answer::unknown() : A;
    }
  return checkParts(Conjuncts, Limit, Work);
}

Answer SolverChain::Tiers::checkParts(ArrayRef<Term> Conjuncts, Effort Limit,
                                      Budget &Work) {
  SmallVector<const Part *, 32> All;
  SmallVector<OpenPart> Open;
  for (ArrayRef<Term> Connected : Splitter.split(Conjuncts, Work)) {
    Part &P = partFor(Connected);
    if (P.Result.isUnsatisfiable()) {
      ++Context.Remembered;
      return Answer::unsatisfiable();
    }
    All.push_back(&P);
    if (P.Result.isUnknown())
      Open.push_back({&P});
  }
  if (All.empty())
    return giveUp();
  if (Open.empty())
    ++Context.Remembered;
  else if (Answer A = descend(Open, Limit, Work); !A.isSatisfiable())
    return A;

  Model Whole;
  for (const Part *P : All)
    Whole.merge(P->Result.model());
  return Answer::satisfiable(std::move(Whole));
}

SolverChain::SolverChain(SolverContext &Context, TermArena &Arena)
    : Chain(std::make_unique<Tiers>(*Context.State, Arena)) {}
SolverChain::~SolverChain() = default;

Answer SolverChain::check(ArrayRef<Term> Conjuncts, Effort Limit,
                          Budget &Work) {
  return Chain->check(Conjuncts, Limit, Work);
}

void SolverChain::suggest(const Model &M) { Chain->Latest.merge(M); }
