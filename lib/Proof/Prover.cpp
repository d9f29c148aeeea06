//===- Prover.cpp - Proofs about one run ----------------------------------===//

#include "refute/Proof/Prover.h"
#include "refute/Basic/Limits.h"
#include "refute/Logic/Traversal.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

/// A query looks this far back along its path, and takes so many literals and
/// facts. The cost of a function is then linear in its size.
static constexpr unsigned MaxReach = 256, MaxFacts = 48;

Prover::Prover(Trace &Run, SolverContext &Solvers, Budget &Work,
               std::function<bool(const Site &)> Trusts)
    : Run(Run), Arena(Run.Arena), Work(Work), Solver(Solvers, Arena),
      Trusts(std::move(Trusts)), TermsPaidFor(Arena.size()),
      Attempts(Run.Sites.size()) {}

Answer Prover::check(ArrayRef<Term> Conjuncts, Effort Limit) {
  // Whoever built terms since the last query pays for them now.
  Work.spend(2 * (Arena.size() - TermsPaidFor));
  TermsPaidFor = Arena.size();
  Budget Query(Limit == Effort::Full ? limit::FullQueryWork
                                     : limit::CheapQueryWork,
               Work);
  return Query.isExhausted() ? Answer::unknown()
                             : Solver.check(Conjuncts, Limit, Query);
}

void Prover::addLiterals(Path P, SmallVectorImpl<Term> &Conjuncts, Depth How) {
  SmallPtrSet<Term, 16> Relevant;
  // Two reads of one object may be of the same bytes.
  SmallVector<Term, 4> Reads;
  auto MayAgree = [&](Term V) {
    const Location &Where = Run.Variables[V].Where;
    return any_of(Reads, [&](Term Read) {
      const Location &Other = Run.Variables[Read].Where;
      return Where.Base == Other.Base &&
             !Arena.sub(Where.Offset, Other.Offset)->isConstant();
    });
  };
  uint64_t Mask = 0;
  bool IsVague = false;
  auto Note = [&](Term T) {
    Mask |= T->variableMask();
    if (auto Variables = Run.Variables.support(T))
      Relevant.insert_range(*Variables);
    else
      IsVague = true;
  };
  auto Bears = [&](Term T) {
    if (!Reads.empty() &&
        any_of(Run.Variables.support(T).value_or(ArrayRef<Term>()), MayAgree))
      return true;
    if (!(Mask & T->variableMask()))
      return false;
    auto Variables = Run.Variables.support(T);
    return IsVague || !Variables ||
           any_of(*Variables, [&](Term V) { return Relevant.contains(V); });
  };
  for_each(Conjuncts, Note);
  if (How == Depth::Exhaustive && !Conjuncts.empty())
    copy_if(Run.Variables.support(Conjuncts[0]).value_or(ArrayRef<Term>()),
            std::back_inserter(Reads),
            [&](Term V) { return Run.Variables[V].Where.Base; });

  SmallVector<Term, 32> Others;
  for (; P->Parent && Others.size() < MaxReach; P = P->Parent)
    if (!is_contained(Conjuncts, P->Literal))
      Others.push_back(P->Literal);
  for (size_t Limit = Conjuncts.size() + limit::ProofTests, Before = 0;
       std::exchange(Before, Conjuncts.size()) != Conjuncts.size();) {
    Work.spend(1 + Others.size() / 8);
    for (Term &Literal : Others)
      if (Literal && Conjuncts.size() < Limit && Bears(Literal))
        Note(Conjuncts.emplace_back(std::exchange(Literal, nullptr)));
  }
}

Term Prover::carry(Term Fact, Path There, Path Here) {
  Path Shared = commonStart(There, Here);
  Work.spend((Here->Depth - Shared->Depth) / 8 + There->Depth - Shared->Depth);
  return Arena.implies(Run.Paths.since(Shared, There), Fact);
}

/// The sites that \p Subject has to get past, in order.
ArrayRef<const Site *> Prover::checksOf(Term Subject) {
  if (!std::exchange(HasIndexedChecks, true)) {
    for (const Site &S : Run.Sites) {
      if (S.Subject && !S.Obligation->IsSilent && !S.Subject->isConstant())
        Checks[withoutExtension(S.Subject)].push_back(&S);
    }
  }
  auto Found = Checks.find(Subject);
  return Found == Checks.end() ? ArrayRef<const Site *>() : Found->second;
}

/// Whether the proof under way may take \p Earlier not to fail, which it then
/// does.
bool Prover::relyOn(const Site &Earlier) {
  if (Earlier.Obligation->isChecked(Run.program().options().Checks))
    return true;
  if (Trusts && !Trusts(Earlier))
    return false;
  if (Collected)
    Collected->insert(&Earlier);
  return true;
}

void Prover::addFacts(const Event &When, SmallVectorImpl<Term> &Conjuncts,
                      Depth How) {
  constexpr unsigned ChecksPerValue = 4, MaxTerms = 2000, MaxReads = 16;
  SmallVector<Term> Reads;
  TermSet Seen;
  size_t Limit = Conjuncts.size() + MaxFacts;
  auto Add = [&](Term Fact, Path There) {
    if (Conjuncts.size() < Limit && !is_contained(Conjuncts, Fact) &&
        When.Reached->Depth < There->Depth + 4 * MaxReach)
      Conjuncts.push_back(carry(Fact, There, When.Reached));
  };
  SmallMapVector<const LoopRecord *, SmallVector<Term, 2>, 2> Met;
  auto Visit = [&](Term T) {
    if (Run.Variables.is(T, Origin::Iteration))
      Met[Run.Variables[T].Loop].push_back(T);
    if (auto Fact = Run.Facts.find(T);
        Fact != Run.Facts.end() && Fact->second.Time < When.Time)
      Add(Fact->second.Holds, Fact->second.Reached);
    if (Oracle && T->isVariable())
      for (const ValueFact &Fact : Oracle(T)) {
        if (Run.Variables.is(T, Origin::Iteration))
          Loops[Run.Variables[T].Loop->Time].Wishes.insert(Fact.Holds);
        else if (Fact.Time < When.Time)
          Add(Fact.Holds, Fact.Reached);
      }
    if (How == Depth::Exhaustive && T->isVariable() &&
        Run.Variables[T].Where.Base && Reads.size() != MaxReads) {
      for (Term Earlier : Reads)
        if (Term Agree = Run.Heap.agreement(Earlier, T))
          Add(Agree, When.Reached);
      Reads.push_back(T);
    }
    ArrayRef<const Site *> All = checksOf(T);
    const auto *End = partition_point(
        All, [&](const Site *S) { return S->Time < When.Time; });
    for (const Site *S : ArrayRef(All.begin(), End).take_back(ChecksPerValue))
      if (relyOn(*S))
        Add(Arena.makeNot(S->Fails), S->Reached);
  };

  for (size_t Next = 0; Next != Conjuncts.size();) {
    while (Next != Conjuncts.size())
      visitPostOrder(Conjuncts[Next++], Seen, Visit, [&](Term T) {
        return !T->isConstant() && Seen.size() < MaxTerms;
      });
    for (auto &[Loop, Variables] : std::exchange(Met, {})) {
      for (Term Invariant : invariants(*Loop, Variables, Conjuncts[0], How))
        Add(Invariant, Loop->Reached);
      if (Collected)
        Collected->insert_range(Loops[Loop->Time].Rests);
    }
  }
  Work.spend(Seen.size());
}

bool Prover::excludes(const Event &When, SmallVectorImpl<Term> &Conjuncts,
                      Depth How) {
  if (Work.isExhausted())
    return false;
  Premises Own, *Outer = Collected;
  SaveAndRestore Collecting(Collected, &Own);
  addLiterals(When.Reached, Conjuncts, How);
  size_t Literals = Conjuncts.size();
  addFacts(When, Conjuncts, How);
  if (Conjuncts.size() != Literals)
    addLiterals(When.Reached, Conjuncts);
  if (!check(Conjuncts,
             How == Depth::Exhaustive ? Effort::Full : Effort::Ranges)
           .isUnsatisfiable())
    return false;
  if (Outer)
    Outer->insert_range(Own);
  return true;
}

bool Prover::excludes(const Event &When, Term Condition, Depth How,
                      Premises *Into) {
  SaveAndRestore Collecting(Collected, Into ? Into : Collected);
  if (Arena.range(Condition).getUnsignedMax().isZero())
    return true;
  SmallVector<Term, 16> Conjuncts;
  if (!Condition->isConstant())
    Conjuncts.push_back(Condition);
  // Otherwise the path itself must be impossible, most likely by its last
  // tests.
  unsigned Tests = How == Depth::Exhaustive ? limit::ProofTests : 2;
  if (Condition->isConstant())
    for (Path P = When.Reached; P->Parent && Tests--; P = P->Parent)
      Conjuncts.push_back(P->Literal);
  return !Conjuncts.empty() && excludes(When, Conjuncts, How);
}

bool Prover::proves(const Site &S, Depth How) {
  auto &[Tried, IsProved] = Attempts[&S - Run.Sites.data()];
  Premises Used;
  for (; !IsProved && Tried <= static_cast<unsigned>(How); ++Tried) {
    auto Next = static_cast<Depth>(Tried);
    if (Next != Depth::Inductive ||
        (S.Fails->traits() | S.Reached->Condition->traits()) & trait::Looped)
      IsProved = excludes(S, S.Fails, Next, &Used);
    // A later step may have the work for it.
    if (!IsProved && Work.isExhausted())
      break;
  }
  if (!Used.empty())
    Rests[&S] = std::move(Used);
  return IsProved;
}

ArrayRef<const Site *> Prover::premisesOf(const Site &S) const {
  auto Found = Rests.find(&S);
  return Found == Rests.end() ? ArrayRef<const Site *>()
                              : Found->second.getArrayRef();
}
