//===- Effects.cpp - What a call without a body can do --------------------===//

#include "refute/Symbolic/Effects.h"

using namespace llvm;
using namespace refute;

Effects refute::opaqueEffects(MemoryEffects Memory, bool IsUnknown) {
  Effects E;
  E.CallsUnknown = IsUnknown;
  E.Reads = isRefSet(Memory.getModRef());
  E.WritesElsewhere =
      isModSet(Memory.getWithoutLoc(IRMemLocation::ArgMem)
                   .getWithoutLoc(IRMemLocation::InaccessibleMem)
                   .getModRef());
  E.Captures = ArgumentSet::all();
  if (isModSet(Memory.getModRef(IRMemLocation::ArgMem)))
    E.Writes = ArgumentSet::all();
  return E;
}

static void addWrite(Effects &E, const ModelStep &Target) {
  const ModelStep &Start = Target.start();
  if (Start.Op == Primitive::Argument)
    E.Writes.insert(Start.Value);
  E.WritesElsewhere |= Start.Op == Primitive::LoadPointer;
}

static Effects modelEffects(const LibraryModel &Model) {
  Effects E;
  E.ReadsOutside = Model.readsOutside();
  E.Leaves = Model.leaves();
  E.Waits = Model.has(Primitive::Waits);
  E.CallsIndirectly = Model.has(Primitive::EndCatch);
  E.Reads = !E.Leaves && Model.signature().contains('p');
  for (const ModelStep &S : Model.steps()) {
    switch (S.Op) {
    case Primitive::Copy:
    case Primitive::Carry:
    case Primitive::Fill:
    case Primitive::Store:
    case Primitive::Print:
      E.Spills = ArgumentSet::all();
      [[fallthrough]];
    case Primitive::Write:
    case Primitive::Change:
    case Primitive::Input:
    case Primitive::InputText:
      addWrite(E, S[0]);
      break;
    case Primitive::Scans:
      E.Writes = ArgumentSet::from(S[0].Value + 1);
      break;
    case Primitive::Parse:
      addWrite(E, S[2]);
      if (S[2].Op == Primitive::Argument)
        E.Captures.insert(S[0].Value);
      break;
    case Primitive::Release:
      E.Releases.insert(S[0].Value);
      break;
    case Primitive::Escape:
    case Primitive::Throw:
      E.Captures = ArgumentSet::all();
      break;
    default:
      break;
    }
  }
  return E;
}

Effects refute::assumedEffects(Program &P, const Function &F) {
  const LibraryModel *Model = P.model(F);
  Effects E = Model ? modelEffects(*Model)
                    : opaqueEffects(F.getMemoryEffects(), !F.isIntrinsic());
  if (F.isIntrinsic() && !Model) {
    E.Spills = E.Writes;
    E.Captures = ArgumentSet();
    for (const Argument &A : F.args())
      if (!A.hasNoCaptureAttr())
        E.Captures.insert(A.getArgNo());
  }
  E.Leaves |= F.doesNotReturn();
  // A proof then follows the calls that lead here, and finds this one proved.
  if (F.hasFnAttribute(ProvedAttribute))
    E.Checks |= 1U << static_cast<unsigned>(Check::Require);
  return E;
}

bool refute::hasEffectsOfCallee(Program &P, const CallBase &Call) {
  const Function *Callee = Program::callee(Call);
  return Callee && (!P.model(*Callee) || P.model(Call, *Callee));
}
