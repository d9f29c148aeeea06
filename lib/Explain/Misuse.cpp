//===- Misuse.cpp - Words for null, released and unset values -------------===//

#include "Misuse.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Host.h"
#include "refute/Census/Locals.h"
#include "refute/Replay/InputNames.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace refute;

/// What the user writes to release a block of \p Family, or to allocate one.
static std::string operation(Program &P, const CallBase &Call,
                             BlockFamily Family, bool Releases) {
  std::string Name = Releases ? "delete" : "new";
  if (Family == BlockFamily::NewArray)
    Name += "[]";
  else if (Family != BlockFamily::New)
    Name = calleeName(P, Call);
  return message(diag::Quoted, Name);
}

static std::string objectName(Program &P, const Misuse &Wrong) {
  if (Wrong.Family == BlockFamily::Stream)
    return diag::SomeStream;
  if (const auto *Maker = dyn_cast_or_null<CallBase>(Wrong.Object))
    return Maker->getFunction()->hasFnAttribute(TrustedAttribute)
               ? diag::Storage
               : diag::HeapBlock;
  if (const auto *Global = dyn_cast_or_null<GlobalVariable>(Wrong.Object))
    return Global->hasPrivateLinkage()
               ? diag::SomeVariable
               : message(diag::Quoted, P.host(*Global).variable(*Global).Name);
  const auto *Local = dyn_cast_or_null<Instruction>(Wrong.Object);
  if (!Local)
    return diag::SomeMemory;
  StringRef Name = localName(*Local);
  return Name.empty() ? diag::LocalVariable : message(diag::Quoted, Name);
}

static std::string describeRelease(Program &P, const Counterexample &C) {
  const Misuse &Wrong = C.Failing.Misused;
  const auto &Call = cast<CallBase>(*C.Failing.Failure->At);
  const LibraryModel *Model = P.model(Call);
  std::string By = operation(P, Call, Model->family(), /*Releases=*/true);
  switch (Wrong.Kind) {
  case Misuse::NoBlock:
    return message(diag::NotABlock, By,
                   Wrong.Object ? objectName(P, Wrong) : diag::FixedAddress);
  case Misuse::Inside:
    return message(diag::InsideBlock, By,
                   counted(C.Failing.Operand.getZExtValue(), diag::Byte));
  case Misuse::WrongFamily:
    return message(diag::WrongRelease, By,
                   operation(P, cast<CallBase>(*Wrong.Object), Wrong.Family,
                             /*Releases=*/false));
  default:
    return message(diag::ReleasedAgain, objectName(P, Wrong));
  }
}

static std::string describeUse(Program &P, const Counterexample &C) {
  const Obligation &O = *C.Failing.Failure;
  const Misuse &Wrong = C.Failing.Misused;
  std::string Name = objectName(P, Wrong);
  std::string Value =
      Name == diag::LocalVariable || Name == diag::SomeMemory
          ? diag::NeverSet
          : message(isa<FreezeInst>(Wrong.Object) ? diag::NeverSetVariable
                                                  : diag::NeverSetIn,
                    Name);
  const auto *Call = dyn_cast<CallBase>(O.At);
  if (Call && Program::callee(*Call) && !isa<IntrinsicInst>(Call))
    return message(O.InModel ? diag::IsRead : diag::IsPassed, Value,
                   calleeName(P, *Call));
  return message(O.IsOnResult          ? diag::IsReturned
                 : O.At->isIntDivRem() ? diag::IsDivisor
                 : O.At->isTerminator() || isa<SelectInst>(O.At)
                     ? (Call ? diag::DecidesAddress : diag::DecidesBranch)
                     : diag::DecidesAddress,
                 Value);
}

static bool isVariable(const Misuse &Wrong) {
  return Wrong.Object && !isa<CallBase>(Wrong.Object) &&
         !(isa<Argument>(Wrong.Object) &&
           !cast<Argument>(Wrong.Object)->hasByValAttr());
}

std::string refute::describeMisuse(Program &P, const Counterexample &C) {
  const Obligation &O = *C.Failing.Failure;
  const auto *Call =
      isa<IntrinsicInst>(O.At) ? nullptr : dyn_cast<CallBase>(O.At);
  if (O.Shape == Obligation::Use)
    return describeUse(P, C);
  if (O.Shape == Obligation::Release)
    return describeRelease(P, C);
  if (O.Shape == Obligation::Dereference) {
    if (!Call || inLibrary(P, *Call))
      return diag::NullIsUsed;
    return O.Operand == Call->getCalledOperand()
               ? diag::NullIsCalled
               : message(diag::NullIsPassed, calleeName(P, *Call));
  }
  const Misuse &Wrong = C.Failing.Misused;
  if (O.IsOnResult)
    return message(isVariable(Wrong) ? diag::LocalIsReturned
                                     : diag::ReleasedIsReturned,
                   objectName(P, Wrong));
  if (O.IsOnArgument)
    return message(diag::PassedAfterEnd, objectName(P, Wrong),
                   calleeName(P, *Call),
                   isVariable(Wrong) ? diag::ItsScope : diag::ItsRelease);
  std::string Text =
      message(diag::UsedAfterEnd, objectName(P, Wrong),
              isVariable(Wrong) ? diag::ItsScope : diag::ItsRelease);
  return Call ? message(diag::InLibraryCall, calleeName(P, *Call), Text) : Text;
}

std::vector<Note> refute::misuseNotes(Program &P, const Counterexample &C) {
  const Misuse &Wrong = C.Failing.Misused;
  std::vector<Note> Notes;
  auto Add = [&](const Value *Where, StringRef Text) {
    const auto *At = dyn_cast_or_null<Instruction>(Where);
    if (At && At->getDebugLoc() && !inLibrary(P, *At))
      Notes.push_back({P.host(*At).site(*At, C.Kind).Span, Text.str()});
  };
  if (C.Failing.Failure->Shape == Obligation::Dereference)
    return Notes;
  Add(Wrong.Object,
      isVariable(Wrong) ? diag::DeclaredHere : diag::BlockAllocatedHere);
  if (Wrong.Kind == Misuse::Ended)
    Add(Wrong.EndedAt,
        isVariable(Wrong) ? diag::ScopeEndsHere : diag::ReleasedHere);
  return Notes;
}
