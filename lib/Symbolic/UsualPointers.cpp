//===- UsualPointers.cpp - Flaws that unknown code may leave --------------===//

#include "refute/Symbolic/Trace.h"
#include "refute/Symbolic/Validity.h"

using namespace llvm;
using namespace refute;

/// What \p Pointer is if no unknown code has changed it.
static Term usualPointer(Trace &Run, Term Pointer, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  if (Depth == MaxDepth ||
      !(Pointer->traits() & (trait::Clobbered | trait::Aliased)))
    return Pointer;
  auto Usual = [&](Term Part) { return usualPointer(Run, Part, Depth + 1); };
  if (Pointer->op() == Op::Offset)
    return Run.Arena.binary(Op::Offset, Usual(Pointer->operand(0)),
                            Pointer->operand(1));
  if (Pointer->op() == Op::Ite) {
    Term Then = Usual(Pointer->operand(1));
    return Run.Arena.ite(Pointer->operand(0), Then, Usual(Pointer->operand(2)));
  }
  // A usual value overlooks the stores through a pointer that has changed.
  return Run.Variables.is(Pointer, Origin::Changed) &&
                 !Run.Variables.is(Run.Variables[Pointer].Where.Base,
                                   Origin::Changed)
             ? Usual(Run.Heap.usualValue(Pointer))
             : Pointer;
}

static Term usualBase(Trace &Run, Term Pointer) {
  // To look into each choice at each use would take too long.
  Pointer = baseOf(Pointer);
  return Pointer->isVariable() ? baseOf(usualPointer(Run, Pointer)) : Pointer;
}

Term Validity::isUsuallyUnfit(const Obligation &O, MemoryState M, Term Pointer,
                              unsigned Time) {
  Term Usual = usualPointer(Run, Pointer);
  if (Usual == Pointer)
    return Run.Arena.truth(false);
  Term IsUnfit = isUnfit(O, M, Usual, Time);
  return Run.Arena.makeAnd(IsUnfit, Run.Arena.equal(Pointer, Usual));
}

Term Validity::isUsuallyReleased(MemoryState M, Term Pointer) {
  constexpr unsigned MaxBlocks = 8;
  const auto *End = partition_point(FirstRelease, [&](const auto &Entry) {
    return M && Entry.second <= M->Time;
  });
  Term Ended = Run.Arena.truth(false);
  for (auto [Block, Time] :
       ArrayRef(FirstRelease.begin(), End).take_back(MaxBlocks))
    if ((Pointer->traits() | Block->traits()) & trait::Clobbered)
      if (Term Usual = usualBase(Run, Block);
          !Usual->isConstant() && Usual == usualBase(Run, Pointer))
        Ended = Run.Arena.makeOr(Ended, history(M, Block, 0));
  return Ended;
}
