//===- AssessState.cpp - Sites that invariants prove ----------------------===//

#include "Assessor.h"
#include "refute/Basic/Limits.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace refute;

/// Only the closer looks have a watcher.
bool Assessor::excludesByInvariants(Examination &E, const Event &When,
                                    Term Condition, Assessment &Result) {
  // There has to be room left for what is really assumed.
  constexpr size_t MaxListed = 32;
  auto *Watch = static_cast<CellWatcher *>(E.Run.Heap.Watch);
  if (!Watch)
    return false;
  auto Used = State.excludes(*Watch, E.Work, When, Condition);
  for (const Invariant *Known : Used) {
    if (const MDNode *Of = Known->Subject->Record;
        Of && State.cells().describe(*Of).IsPlain)
      Result.assume({.Kind = Assumption::IsSetFirst, .Known = Known}, When.In);
    for (const Instruction *At : Known->Promises)
      Result.assume({.Kind = Assumption::IsKept, .At = At, .Known = Known},
                    When.In);
    if (Result.Assumptions.size() < MaxListed)
      Result.assume({.Kind = Assumption::IsInvariant, .Known = Known}, When.In);
  }
  return !Used.empty();
}

/// A proof that is taken over from the callees in \p In brings its invariants.
void Assessor::inheritInvariants(const Frame *In, Assessment &Result) {
  for (; In->Caller; In = In->Caller)
    if (const Assessment *Own = find(*In->Function))
      for (const auto &[What, Running] : Own->Assumptions)
        if (What.Known || What.Of)
          Result.assume(What, In);
}

/// What holds of public records rests on the scan being of the whole program.
/// So they get a look of their own, which only counts if it proves more.
void Assessor::usePublicRecords(const Case &Subject, Assessment &Result) {
  constexpr size_t MaxRecords = 4;
  if (!Summaries.resolver() || Result.IsCutShort)
    return;
  FunctionSet Doubtful;
  for (const Judgement &J : make_second_range(Result.Claims))
    Doubtful.insert_range(J.Running);
  SmallSetVector<const MDNode *, MaxRecords> Records;
  CellIndex &Cells = State.cells();
  for (const Function *F : Doubtful)
    for (const Instruction &I : instructions(*F))
      if (const MDNode *Of = fieldMark(I).Of;
          Of && Records.size() != MaxRecords && Cells.describe(*Of).IsPublic &&
          any_of(Cells.of(*Of), [&](const Cell *C) {
            return !C->IsPointer && any_of(I.users(), [&](const User *U) {
              return C->Loads.contains(cast<Instruction>(U));
            });
          }))
        Records.insert(Of);
  if (Records.empty())
    return;

  uint64_t Work = Summaries.budgets().allowance(Subject.Root);
  CellWatcher Watch(Cells, Records.getArrayRef());
  Examination E(Summaries, Subject.Root,
                {.Enters = enteringFor(Result),
                 .CalleeWork = limit::ProofCallees,
                 .Reentries = 1,
                 .Unwinds = true,
                 .Watch = &Watch},
                2 * Work, 2 * Work);
  if (E.Run.isCutShort())
    return;
  Assessment Closer = judge(Subject, E, Depth::Exhaustive, &Result);
  // It only speaks for the same calls, if it has entered no fewer.
  if (any_of(Closer.PassedOver,
             [&](const Function *F) { return !Result.PassedOver.contains(F); }))
    return;
  bool HasProvedMore = false;
  for (auto &[C, J] : Result.Claims) {
    const auto *Now = Closer.Claims.find(C);
    if (J.Outcome != Verdict::Undecided || Now == Closer.Claims.end() ||
        Now->second.Outcome != Verdict::Verified)
      continue;
    for (const MDNode *Of : Records)
      for (const Function *F : J.Running)
        Result.assumeIn({.Kind = Assumption::IsAllScanned, .Of = Of}, *F);
    J = Now->second;
    HasProvedMore = true;
  }
  if (HasProvedMore) {
    Result.assumeAll(Closer);
    Result.requireAll(Closer);
  }
}
