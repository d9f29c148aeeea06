//===- Preconditions.cpp - Which asserts are preconditions ----------------===//

#include "Summarize.h"
#include "refute/Census/Annotation.h"
#include "refute/Census/Locals.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;

namespace {

class Classifier {
public:
  Classifier(Examination &E, Program &P) : Run(E.Run), Proofs(E.Proofs), P(P) {}

  bool isPrecondition(const Site &S);
  bool canBeMet(const Site &S);

private:
  bool readsOnlyInputs(const Instruction &Branch);
  bool isPlain(Path Node);
  bool isPassedByAll(Path Node);

  Trace &Run;
  Prover &Proofs;
  Program &P;
  /// Whether all tests up to a node are plain, or are passed by every run.
  DenseMap<Path, bool> IsClean;
};

} // namespace

/// Whether the source computes the condition of \p Branch in one expression.
bool Classifier::readsOnlyInputs(const Instruction &Branch) {
  constexpr unsigned MaxInstructions = 200;
  SmallSetVector<const Instruction *, 16> Slice;
  Slice.insert(&Branch);
  for (unsigned I = 0; I != Slice.size(); ++I) {
    if (I == MaxInstructions || isComputedLocal(*Slice[I]) ||
        Run.Computed.contains(Slice[I]))
      return false;
    // The front end would have folded this, had it not been a variable.
    if (isa<CmpInst, CastInst>(Slice[I]) &&
        all_of(Slice[I]->operands(), IsaPred<ConstantData>))
      return false;
    for (const Value *Operand : Slice[I]->operands())
      if (const auto *Source = dyn_cast<Instruction>(Operand))
        Slice.insert(Source);
  }
  return true;
}

bool Classifier::isPlain(Path Node) {
  constexpr uint16_t Inputs = trait::Argument | trait::State | trait::Address;
  constexpr unsigned MaxTests = 200;
  if (Node->Literal->traits() & ~Inputs)
    return false;
  SmallSetVector<Path, 8> Tests;
  Tests.insert(Node);
  for (unsigned I = 0; I != Tests.size(); ++I) {
    Path Test = Tests[I];
    if (I == MaxTests ||
        (Test->In == &Run.root() && !readsOnlyInputs(*Test->Branch)))
      return false;
    for (Path Arm : Test->Arms)
      for (; Arm != Test->Parent; Arm = Arm->Parent)
        Tests.insert(Arm);
  }
  return true;
}

/// Whether \p Node is no branch that leads to what follows: it is in a callee,
/// gets past an earlier assert, or ends a loop.
bool Classifier::isPassedByAll(Path Node) {
  while (!Node->Arms.empty()) {
    if (Node->Arms.back()->In == &Run.root() &&
        !isa<BranchInst>(Node->Arms.back()->Branch))
      return false;
    Node = Node->Arms.back();
  }
  if (Node->In != &Run.root() || isa<CallBase>(Node->Branch))
    return true;
  if (!isa<BranchInst>(Node->Branch))
    return false;
  const BasicBlock &Other = *Node->Branch->getSuccessor(1 - Node->Successor);
  ArrayRef<Obligation> Obligations = P.census(*Other.getParent()).in(Other);
  if (!Obligations.empty() && Obligations.back().Shape == Obligation::Assertion)
    return true;
  return any_of(Run.Loops, [&](const LoopRecord &Loop) {
    return Loop.Header == Node->Branch->getParent() && Loop.Back &&
           !extends(Loop.Back, Node);
  });
}

bool Classifier::isPrecondition(const Site &S) {
  if (std::optional<Annotation> Stated = Annotation::of(*S.Obligation->At))
    return Stated->Kind == Annotation::EntryInvariant;
  // The assert's own tests are not on the path if they can only fail.
  for (const BasicBlock *From : predecessors(S.Obligation->At->getParent()))
    if (isa<BranchInst>(From->back()) && !readsOnlyInputs(From->back()))
      return false;
  if (!S.Reached->Parent || !isPlain(S.Reached))
    return !S.Reached->Parent;
  SmallVector<Path> Unseen;
  Path Node = S.Reached->Parent;
  for (; Node->Parent && !IsClean.contains(Node); Node = Node->Parent)
    Unseen.push_back(Node);
  bool Clean = IsClean.lookup_or(Node, true);
  for (Path Next : reverse(Unseen))
    IsClean[Next] = Clean = Clean && (isPassedByAll(Next) || isPlain(Next));
  return Clean;
}

/// Whether some input passes the assert at \p S. `assert(0)` has no test to
/// pass: it only forbids the way to it.
bool Classifier::canBeMet(const Site &S) {
  const auto &Handler = cast<CallBase>(*S.Obligation->At);
  // The path ends with the assert's own test, unless constants settle that.
  const Instruction *Last = lastTest(S.Reached)->Branch;
  auto Tests = [&] { return P.host(Handler).assertion(Handler).Tests; };
  bool IsTested =
      Last && ((Last->isTerminator() &&
                is_contained(successors(Last), Handler.getParent())) ||
               is_contained(Tests(), Last) ||
               Last->getFunction() != Handler.getFunction());
  auto CanPass = [&](Path Test) {
    return !Proofs.excludes({S.In, Test->Parent},
                            Run.Arena.makeNot(Test->Literal), Depth::Quick);
  };
  if (IsTested && CanPass(S.Reached))
    return true;
  // `a || b` is met by `a`, even if `b` can't hold.
  auto Own = Tests();
  for (Path T = S.Reached; T->Parent && is_contained(Own, lastTest(T)->Branch);
       T = T->Parent)
    if (CanPass(T))
      return true;
  return Own.empty();
}

SmallVector<const Obligation *, 0> refute::findPreconditions(Examination &E,
                                                             Program &P) {
  Trace &Run = E.Run;
  SmallVector<const Obligation *, 0> Found;
  // Nothing calls `main`.
  if (Run.root().Function->getName() == "main")
    return Found;
  Classifier Asserts(E, P);
  for (const Site &S : Run.Sites)
    if (S.Obligation->Shape == Obligation::Assertion && !S.In->Caller &&
        Asserts.isPrecondition(S) && Asserts.canBeMet(S))
      Found.push_back(S.Obligation);
  sort(Found);
  return Found;
}
