//===- Explain.cpp - Puts a failing run into words ------------------------===//

#include "refute/Explain/Explain.h"
#include "Facts.h"
#include "Fix.h"
#include "Misuse.h"
#include "Reproducer.h"
#include "Sequence.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Census/Annotation.h"
#include "refute/Census/Locals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;

/// Beyond these, a loop or a recursion would bury the warning in notes.
static constexpr size_t MaxSteps = 32, MaxAssumptions = 32;

namespace {

class Explainer {
public:
  Explainer(Program &P, const Counterexample &C)
      : P(P), C(C), Failure(*C.Failing.Failure), Calls(C.Failing.Calls),
        Depth(reportedDepth(P, Failure, C.Kind, Calls)),
        Words(P, *C.Entry, C.Failing.Inputs) {}

  /// \p Needed are the facts that the failure needs.
  Finding explainFault(ArrayRef<std::string> Needed);
  Finding explain();

private:
  const SourceFunction &source(const Function &F) {
    return P.host(F).function(F);
  }
  SourceSpan spanOf(const Instruction &I) {
    return P.host(I).site(I, C.Kind).Span;
  }
  /// The function that call number \p Index enters.
  const Function &entered(size_t Index) const {
    return *(Index + 1 < Calls.size() ? Calls[Index + 1] : Failure.At)
                ->getFunction();
  }
  AssertFacts assertion() {
    return P.host(*Failure.At).assertion(*cast<CallBase>(Failure.At));
  }
  bool isPrecondition() const {
    return C.Kind != Failure.Kind && !Calls.empty();
  }

  const Function &requirer();
  std::string fault();
  std::string objectName();
  std::string accessFault();
  void noteObject();
  std::string calleeValues(StringRef Condition);
  void notePrecondition();
  void noteSteps();
  void noteAssumptions(ArrayRef<Fact> Facts);

  Program &P;
  const Counterexample &C;
  const Obligation &Failure;
  ArrayRef<const CallBase *> Calls;
  size_t Depth;
  Wording Words;
  Finding Result;
};

} // namespace

/// The function that has the precondition, as far as the user can tell.
const Function &Explainer::requirer() {
  return inLibrary(P, *Failure.At) ? entered(Depth)
                                   : *Failure.At->getFunction();
}

/// A negative count stays negative when the front end widens it.
static APInt shiftCount(const Obligation &O, const APInt &Count) {
  const auto *Widened = dyn_cast<ZExtInst>(O.Operand);
  unsigned Width = Widened ? Widened->getSrcTy()->getScalarSizeInBits() : 0;
  return Width >= 32 ? Count.trunc(Width) : Count;
}

std::string Explainer::objectName() {
  const Overrun &Outside = C.Failing.Outside;
  // An array that is handed to a library function has its name there.
  const Value *Left = Outside.IsMember ? Failure.Source.Start : Outside.Object;
  if (const auto *Call = dyn_cast<CallBase>(Failure.At); Call && Left)
    for (auto [ArgNo, Given] : enumerate(Call->args())) {
      if (Given->stripPointerCasts() != Left->stripPointerCasts())
        continue;
      SourceVariable Array = P.host(*Call).argumentTarget(*Call, ArgNo);
      if (Array.Type && Array.Type->Bits == 8 * Outside.Size)
        return message(diag::Quoted, Array.Name);
    }
  if (Outside.IsMember)
    return diag::MemberArray;
  if (const auto *Maker = dyn_cast_or_null<CallBase>(Outside.Object);
      Maker && !Maker->getFunction()->hasFnAttribute(TrustedAttribute))
    return diag::HeapBlock;
  if (!Outside.Object || isa<CallBase>(Outside.Object))
    return diag::Storage;
  if (const auto *Parameter = dyn_cast_or_null<Argument>(Outside.Object))
    return message(diag::Quoted, argumentName(P, *Parameter->getParent(),
                                              Parameter->getArgNo()));
  if (const auto *Local = dyn_cast_or_null<AllocaInst>(Outside.Object);
      Local && !localName(*Local).empty())
    return message(diag::Quoted, localName(*Local));
  const auto *Global = dyn_cast_or_null<GlobalVariable>(Outside.Object);
  return Global && !Global->hasPrivateLinkage()
             ? message(diag::Quoted, P.host(*Global).variable(*Global).Name)
             : diag::SomeVariable;
}

std::string Explainer::accessFault() {
  const Overrun &Outside = C.Failing.Outside;
  std::string Text =
      message(diag::BadAccess, counted(Outside.Length, diag::Byte),
              toString(C.Failing.Operand, 10, /*Signed=*/true), objectName(),
              counted(Outside.Size, diag::Byte));
  return Failure.InModel
             ? message(diag::InLibraryCall,
                       calleeName(P, cast<CallBase>(*Failure.At)), Text)
             : Text;
}

/// Says where the object that was left has its size from.
void Explainer::noteObject() {
  const Overrun &Outside = C.Failing.Outside;
  if (Outside.IsMember)
    return;
  const auto *Made = dyn_cast_or_null<Instruction>(Outside.Object);
  if (Made && !inLibrary(P, *Made) && Made->getDebugLoc() &&
      localName(*Made).empty())
    Result.Notes.push_back(
        {spanOf(*Made),
         message(diag::AllocatedHere, counted(Outside.Size, diag::Byte))});
  for (const Input &In : C.Failing.Inputs)
    if (In.Buffer && Outside.Object == C.Entry->getArg(In.ArgNo))
      Result.Notes.push_back(
          {source(*C.Entry).Span,
           message(diag::Assuming,
                   message(diag::BufferHolds,
                           argumentName(P, *C.Entry, In.ArgNo),
                           bufferSize(P, *C.Entry, *In.Buffer)))});
}

std::string Explainer::fault() {
  const APInt &Operand = C.Failing.Operand;
  switch (Failure.Shape) {
  case Obligation::Divisor:
  case Obligation::Folded:
    return diag::DivisionByZero;
  case Obligation::FloatDivisor:
    return diag::FloatDivisionByZero;
  case Obligation::Quotient:
    return diag::DivisionOverflows;
  case Obligation::Arithmetic:
  case Obligation::Conversion:
    return diag::SignedOverflow;
  case Obligation::ShiftCount:
    return message(diag::BadShift,
                   toString(shiftCount(Failure, Operand), 10, /*Signed=*/true),
                   Failure.Limit);
  case Obligation::Subscript:
    // The limit of a mere address allows for the one past the end.
    return message(diag::BadIndex, toString(Operand, 10, /*Signed=*/true),
                   counted(Failure.Limit - isa<GetElementPtrInst>(Failure.At),
                           diag::Element));
  case Obligation::Index: {
    // The zero at the end of a string may be read.
    StringRef Class = memberOf(*Failure.At).rsplit("::").first;
    bool IsString = Class == "std::string";
    return message(diag::BadElement, toString(Operand, 10, /*Signed=*/true),
                   Class,
                   counted(C.Failing.Outside.Size - IsString,
                           IsString ? diag::Character : diag::Element));
  }
  case Obligation::Precondition:
    return message(diag::BrokenPrecondition, memberOf(*Failure.At));
  case Obligation::Access:
    return accessFault();
  case Obligation::Dereference:
  case Obligation::Liveness:
  case Obligation::Release:
  case Obligation::Use:
    return Depth == Calls.size() || inLibrary(P, *Failure.At) || Failure.InModel
               ? describeMisuse(P, C)
               : message(diag::InLibraryCall, source(entered(Depth)).Name,
                         describeMisuse(P, C));
  case Obligation::Assertion:
    if (isPrecondition())
      return message(diag::BrokenPrecondition, source(requirer()).Name);
    std::string Condition = assertion().Text;
    if (Annotation::is(*Failure.At, Annotation::Postcondition))
      return message(diag::PostconditionFails, Condition);
    if (Annotation::is(*Failure.At, Annotation::LoopInvariant))
      return message(diag::LoopInvariantFails, Condition);
    if (Annotation::is(*Failure.At, Annotation::ExitInvariant))
      return message(diag::InvariantFails, Condition,
                     source(*Failure.At->getFunction()).Name);
    return Condition.empty() ? diag::SomeAssertionFails
                             : message(diag::AssertionFails, Condition);
  }
  llvm_unreachable("unknown shape of obligation");
}

/// The scalar parameters of the asserting function that \p Condition names, or
/// all of them if it is empty.
std::string Explainer::calleeValues(StringRef Condition) {
  const Function &Callee = *Failure.At->getFunction();
  SmallVector<StringRef> Named = identifiersIn(Condition);
  SmallVector<std::string> Values;
  for (const SourceParameter &Parameter : source(Callee).Parameters) {
    if (Parameter.Pieces.size() != 1 || Parameter.IsIndirect ||
        !(Condition.empty() || is_contained(Named, Parameter.Name)))
      continue;
    const std::optional<APInt> &Given =
        C.Failing.CalleeArguments[Parameter.Pieces[0].ArgNo];
    SourceType::KindType Kind = Parameter.Type->Kind;
    if (!Given)
      continue;
    if (any_of(source(Callee).Flags, [&](const HiddenFlag &Flag) {
          return Flag.Voids == Parameter.Name &&
                 C.Failing.CalleeArguments[Flag.ArgNo] == APInt(1, 1);
        }))
      Values.push_back(message(diag::Equals, Parameter.Name, diag::NoValue));
    else if (Kind == SourceType::Pointer && Given->isZero())
      Values.push_back(
          message(diag::Equals, Parameter.Name, Wording::null(Callee)));
    else if (is_contained({SourceType::Bool, SourceType::Integer,
                           SourceType::Enum, SourceType::Float},
                          Kind))
      Values.push_back(message(diag::Equals, Parameter.Name,
                               spellNumber(*Given, Parameter.Type)));
  }
  return enumeration(Values);
}

void Explainer::notePrecondition() {
  AssertFacts Assert = assertion();
  // `assert(0)` says nothing itself: the way to it is what is forbidden.
  if (Assert.Tests.empty())
    Assert.Text.clear();
  const std::string &Name = source(requirer()).Name;
  std::string Text = Assert.Text.empty()
                         ? message(diag::MustNotFail, Name)
                         : message(diag::Requires, Name, Assert.Text);
  if (std::string Values = calleeValues(Assert.Text); !Values.empty())
    Text = message(diag::Here, Text, Values);
  Result.Notes.push_back(
      {inLibrary(P, *Failure.At) ? Result.Span : Assert.Span, Text});
}

void Explainer::noteSteps() {
  SmallPtrSet<const CallBase *, 8> Noted;
  for (auto [Index, Call] : enumerate(Calls.take_front(Depth))) {
    if (inLibrary(P, *Call) || Noted.size() == MaxSteps ||
        !Noted.insert(Call).second)
      continue;
    Result.Notes.push_back(
        {.Span = spanOf(*Call),
         .Message = message(diag::CallsHere, source(*Call->getFunction()).Name,
                            source(entered(Index)).Name),
         .IsStep = true});
  }
}

void Explainer::noteAssumptions(ArrayRef<Fact> Facts) {
  std::vector<Fact> Assumed;
  copy_if(Facts, std::back_inserter(Assumed),
          [](const Fact &F) { return !F.IsHeadline; });
  StringSet<> Harmless;
  for (const CallBase *Call : C.AssumedHarmless)
    if (std::string Name = calleeName(P, *Call); Harmless.insert(Name).second)
      Assumed.push_back({message(diag::LeavesMemory, Name), Call, false});

  const SourceSpan &AtEntry = source(*C.Entry).Span;
  for (const Fact &F : ArrayRef(Assumed).take_front(MaxAssumptions))
    Result.Notes.push_back(
        {F.Call && !inLibrary(P, *F.Call) ? spanOf(*F.Call) : AtEntry,
         message(diag::Assuming, F.Text)});
  if (Assumed.size() > MaxAssumptions)
    Result.Notes.push_back({AtEntry, message(diag::AssumingMore,
                                             Assumed.size() - MaxAssumptions)});
}

Finding Explainer::explainFault(ArrayRef<std::string> Needed) {
  const Instruction &Site = reportedAt(P, Failure, C.Kind, Calls);
  Result.Kind = C.Kind;
  Result.Function = source(*Site.getFunction()).Name;
  Result.Span = Failure.Shape == Obligation::Assertion && &Site == Failure.At
                    ? assertion().Span
                    : spanOf(Site);

  Result.Message = Needed.empty()
                       ? fault()
                       : message(diag::When, fault(), enumeration(Needed));

  if (isPrecondition())
    notePrecondition();
  if (Failure.Shape == Obligation::Precondition)
    Result.Notes.push_back(
        {Result.Span,
         message(diag::Requires, memberOf(*Failure.At), Failure.condition())});
  if (Failure.isAboutValidity())
    append_range(Result.Notes, misuseNotes(P, C));
  else
    noteObject();
  noteSteps();
  if (Failure.isAboutValidity() && Depth != Calls.size() &&
      !inLibrary(P, *Failure.At))
    Result.Notes.push_back({spanOf(*Failure.At), diag::UsedHere});
  return std::move(Result);
}

Finding Explainer::explain() {
  std::vector<Fact> Facts = Words.facts();
  SmallVector<std::string> Needed;
  for (const Fact &F : Facts)
    if (F.IsHeadline)
      Needed.push_back(F.Text);
  Result = explainFault(Needed);
  if (C.Sequence.Calls.empty()) {
    Result.Notes.push_back(
        {source(*C.Entry).Span, message(diag::FailingCall, Words.call())});
  } else {
    SequenceWording Sequence(P, C.Sequence);
    Result.Message += (Needed.empty() ? " " : ", ") + Sequence.lead();
    Result.Notes.push_back(
        {source(*C.Entry).Span, message(diag::FailingCalls, Sequence.all())});
    Result.Calls = std::move(Sequence.Calls);
  }
  noteAssumptions(Facts);
  return std::move(Result);
}

Finding refute::explainFault(Program &P, const Counterexample &C,
                             ArrayRef<std::string> Needed) {
  return Explainer(P, C).explainFault(Needed);
}

Finding refute::explain(Program &P, const Counterexample &C) {
  Finding Result = Explainer(P, C).explain();
  if (std::optional<Note> Offer =
          C.Sequence.Calls.empty() ? offerPrecondition(P, C) : std::nullopt)
    Result.Notes.push_back(std::move(*Offer));
  if (!P.options().Repro.empty())
    Result.Replica = reproduce(P, C, Result);
  return Result;
}
