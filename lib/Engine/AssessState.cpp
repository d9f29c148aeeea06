//===- AssessState.cpp - Sites that invariants prove ----------------------===//

#include "Assessor.h"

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
        if (What.Known)
          Result.assume(What, In);
}
