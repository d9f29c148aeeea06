//===- VerdictWriter.cpp - From assessments to verdicts -------------------===//

#include "VerdictWriter.h"
#include "PathNames.h"
#include "refute/Basic/Containers.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Census/Annotation.h"
#include "refute/Replay/InputNames.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace refute;

VerdictWriter::VerdictWriter(SummaryCache &Summaries, const Assessor &Proofs,
                             ArrayRef<const Function *> Exposed,
                             ArrayRef<const Function *> All)
    : Summaries(Summaries), P(Summaries.program()), Proofs(Proofs) {
  // A callee that was passed over may have been given anything.
  SetVector<const Function *> Roots(from_range, Exposed);
  // Functions that only call each other have no callers to be judged through.
  DenseSet<const Function *> Reached(from_range,
                                     Summaries.calleesFirst(Exposed));
  for (const Function *F : All)
    if (!Reached.contains(F))
      Roots.insert(F);
  for (unsigned I = 0; I != Roots.size(); ++I) {
    if (const Assessment *Root = Proofs.find(*Roots[I])) {
      absorb(*Roots[I], *Root);
      Roots.insert_range(Root->PassedOver);
    } else if (Roots[I]->getParent() == &P.module()) {
      Roots.insert_range(directCallees(*Roots[I]));
    }
  }
}

void VerdictWriter::absorb(const Function &Caller, const Assessment &Root) {
  auto Spread = [&](const Judgement &J, std::optional<Claim> About,
                    const Function *Spared = nullptr) {
    for (const Function *F : J.Running)
      if (Worst &W = Functions[F]; F != Spared && J.Outcome > W.Why.Outcome)
        W = {J, About};
  };
  for (const auto &[C, J] : Root.Claims) {
    // An entry point that says what it requires is not to blame for its
    // callers.
    const Function *Owner = C.place().getFunction();
    bool IsCallers = Owner != &Caller && accessesGivenMemory(P, C.obligation());
    if (!IsCallers)
      Claims[C].merge(J);
    Spread(J, C, IsCallers ? Owner : nullptr);
  }
  IntoVariables.insert_range(Root.IntoVariables);
  for (const Judgement &Skipped : Root.Unchecked)
    Spread(Skipped, std::nullopt);
  for (const auto &[What, Running] : Root.Assumptions)
    for (const Function *F : Running)
      if (!is_contained(Assumptions[F], What))
        Assumptions[F].push_back(What);
}

std::string VerdictWriter::nameOf(const Function &F) {
  const std::string &Name = P.host(F).function(F).Name;
  return Name == diag::TheLibrary ? Name : message(diag::Quoted, Name);
}

static std::string reasonText(const Judgement &J, StringRef Callee) {
  static constexpr const char *Formats[] = {
#define REFUTE_REASON(Id, Format, ...) Format,
#include "refute/Basic/Diagnostics.inc"
  };
  return formatv(/*Validate=*/false, Formats[static_cast<unsigned>(J.Why)],
                 Callee);
}

std::string VerdictWriter::reason(const Judgement &J) {
  if (J.Outcome == Verdict::Bounded)
    return message(J.IsRecursion ? diag::UpToDepth : diag::UpToIterations,
                   J.Bound);
  if (J.Outcome != Verdict::Undecided)
    return J.Outcome == Verdict::Verified && J.AssumesSuccess
               ? diag::IfCallsSucceed
               : "";
  return reasonText(J, J.Callee ? nameOf(*J.Callee) : diag::IndirectCall);
}

/// \p What with the place of \p At, for the remark on \p F.
std::string VerdictWriter::placed(const Function &F, StringRef What,
                                  const Instruction &At, Check Kind) {
  // The user can't open the source of a model.
  if (At.getFunction()->hasFnAttribute(TrustedAttribute))
    return message(diag::InCallee, What, diag::TheLibrary);
  SourceSpan Span = P.host(At).site(At, Kind).Span;
  std::string Text = What.str();
  if (Span.Caret.Line)
    Text =
        Span.File == P.host(F).function(F).Span.File
            ? message(diag::AtPlace, Text, Span.Caret.Line, Span.Caret.Column)
            : message(diag::AtPlaceInFile, Text, Span.Caret.Line,
                      Span.Caret.Column, sys::path::filename(Span.File));
  if (At.getFunction() != &F)
    Text = message(diag::InCallee, Text, nameOf(*At.getFunction()));
  return Text;
}

std::string VerdictWriter::blame(const Function &F, const Worst &W) {
  if (W.Why.Outcome == Verdict::Verified || W.Why.Outcome == Verdict::Bounded)
    return reason(W.Why);
  Check Kind = W.About ? W.About->kind() : Check::Require;
  const Instruction &At = W.About ? W.About->place() : *W.Why.At;
  std::string Text =
      placed(F, W.About ? StringRef(info(Kind).Name) : diag::SomeCode, At,
             Kind) +
      " " + (W.Why.Outcome == Verdict::Refuted ? diag::Fails : reason(W.Why));
  std::string Remedy =
      W.About && W.Why.Outcome == Verdict::Undecided && At.getFunction() == &F
          ? Proofs.remedyFor(*W.About)
          : "";
  return Remedy.empty() ? Text : message(diag::WouldSettle, Text, Remedy);
}

std::string VerdictWriter::assumption(const Function &F,
                                      const Assumption &What) {
  if (What.Kind == Assumption::IsAllScanned)
    return message(diag::OnlyScannedWrite, Record::decode(*What.Of).Name);
  if (What.Kind == Assumption::IsSetFirst)
    return message(diag::FieldsAreSet,
                   Record::decode(*What.Known->Subject->Record).Name);
  if (What.Kind == Assumption::IsSeparate)
    return diag::NoAliasIsReleased;
  if (What.Kind == Assumption::IsNotReadBack)
    return diag::NoUnsetIsReadBack;
  if (What.Kind == Assumption::Sets)
    return message(diag::SetsMemory,
                   What.Callee ? nameOf(*What.Callee) : diag::IndirectCall);
  if (What.Kind == Assumption::Succeeds)
    return message(
        diag::CallSucceeds,
        placed(F,
               message(diag::Quoted, calleeName(P, cast<CallBase>(*What.At))),
               *What.At, Check::Null));
  if (std::optional<Annotation> Stated = What.Kind == Assumption::IsKept
                                             ? Annotation::of(*What.At)
                                             : std::nullopt) {
    const Function *Callee = What.At->getModule()->getFunction(Stated->Callee);
    return Callee
               ? message(diag::Ensures, P.host(*Callee).function(*Callee).Name,
                         Stated->Text)
               : placed(F, Stated->Text, *What.At, Check::Assert);
  }
  if (What.Kind == Assumption::IsKept && !memberOf(*What.At).empty())
    return message(diag::Holds,
                   placed(F, message(diag::ThePrecondition, memberOf(*What.At)),
                          *What.At, Check::Require));
  if (What.Kind == Assumption::IsKept)
    return isa<UnreachableInst>(What.At)
               ? message(diag::IsNotReached,
                         placed(F, diag::SomeCode, *What.At, Check::Assert))
               : message(diag::IsTrue, placed(F, diag::TheCondition, *What.At,
                                              Check::Assert));
  if (What.Kind == Assumption::IsInBounds)
    return message(diag::StaysInBounds,
                   placed(F, diag::TheAccess, *What.Site->Site, Check::Bounds));
  if (What.Kind != Assumption::Holds)
    return message(What.Kind == Assumption::DoesNotFail
                       ? diag::DoesNotFail
                       : diag::CalleesDoNotFail,
                   What.Callee ? nameOf(*What.Callee) : diag::IndirectCall);
  const Obligation &O = *What.Site;
  auto Placed = [&](StringRef Name) {
    return placed(F, Name, *O.Site, O.Kind);
  };
  if (O.Shape == Obligation::Conversion)
    return message(diag::IsInRange, Placed(diag::TheConversion));
  if (O.Shape == Obligation::Arithmetic || O.Shape == Obligation::Quotient)
    return Placed(diag::NoOverflow);
  return message(diag::DoesNotFail, Placed(info(O.Kind).Name));
}

/// How the source of \p F writes \p Pointer.
static std::string pointerName(Program &P, const Function &F,
                               const AccessPath &Pointer) {
  std::string Name = memberAt(P, F, Pointer).Name;
  // The members with reserved names are the standard library's own.
  SmallVector<StringRef, 1> Match;
  return Regex("(\\.|->)_[A-Z_].*").match(Name, &Match)
             ? Name.substr(0, Name.size() - Match[0].size())
             : Name;
}

/// Empty if the type of a reference says it already.
std::string VerdictWriter::requirement(const Function &F,
                                       const Requirement &R) {
  std::string Name = R.Pointer.Root
                         ? message(diag::Quoted, pointerName(P, F, R.Pointer))
                         : diag::SomePointer;
  if (R.IsBlock && !R.Indexed && !R.IsText)
    return R.Bytes ? message(diag::RequiresBlockOf, Name,
                             counted(R.Bytes, diag::Byte))
                   : message(diag::RequiresBlock, Name);
  if (R.Indexed)
    return message(
        diag::RequiresRoom, Name,
        placed(F, isa<CallBase>(R.Indexed) ? diag::TheCall : diag::TheAccess,
               *R.Indexed, Check::Bounds));
  if (R.IsText)
    return message(diag::RequiresText, Name);
  const auto *Parameter = R.Pointer.Offsets.empty()
                              ? dyn_cast_or_null<Argument>(R.Pointer.Root)
                              : nullptr;
  if (Parameter && (Parameter->hasStructRetAttr() ||
                    R.Bytes <= Parameter->getDereferenceableBytes()))
    return {};
  return message(diag::RequiresSize, Name, counted(R.Bytes, diag::Byte));
}

void VerdictWriter::listRequirements(const Function &F, ProofBasis &Into) {
  for (const Obligation *O : Summaries.of(F).Preconditions) {
    AssertFacts Assert = P.host(F).assertion(cast<CallBase>(*O->At));
    Into.require(
        Assert.Tests.empty() || Assert.Text.empty()
            ? message(diag::RequiresNoCall,
                      placed(F, diag::TheAssert, *O->At, Check::Assert))
            : Assert.Text);
  }
  for (const BufferArgument &Buffer : Summaries.buffersOf(F))
    Into.require(
        message(diag::RequiresSize,
                message(diag::Quoted, argumentName(P, F, Buffer.ArgNo)),
                bufferSize(P, F, Buffer)));
  for (const Requirement &R : Proofs.find(F)->Requirements)
    if (std::string Text = requirement(F, R); !Text.empty())
      Into.require(std::move(Text));
}

void VerdictWriter::listObligations(const Function &F, ConstructVerdict &Into,
                                    Statistics &Counts) {
  const Assessment &Own = *Proofs.find(F);

  MapVector<std::pair<const Instruction *, unsigned>,
            std::pair<Judgement, bool>>
      Places;
  // The outcomes of the sites that are not constant, by place and kind of site.
  DenseMap<std::pair<const Instruction *, StringRef>, Verdict> Varying;
  auto Add = [&](Claim C) {
    auto &[J, Varies] = Places[{&C.place(), static_cast<unsigned>(C.kind())}];
    Varies |= !C.obligation().IsTrivial;
    Judgement One = Claims.lookup(C);
    if (Own.IsCutShort && !C.obligation().IsTrivial && !Own.Claims.contains(C))
      One.merge({Verdict::Undecided, Reason::OutOfBudget});
    J.merge(One);
    if (!C.obligation().IsTrivial) {
      Verdict &Worst = Varying[{&C.place(), Proofs.kindOfSite(C)}];
      Worst = std::max(Worst, One.Outcome);
    }
  };
  std::vector<ConstantSite> Constants = P.host(F).constantSites(F);
  // A constant subscript of a global shows in the access that uses it too.
  auto IsAmongConstants = [&](const Obligation &O) {
    return !Constants.empty() && O.Shape == Obligation::Subscript &&
           O.IsTrivial && !isa<GetElementPtrInst>(O.Site);
  };
  // An access is only an obligation where it is into a known variable.
  for (const Obligation &O : P.census(F).all())
    if (O.isChecked(P.options().Checks) && !Summaries.isPrecondition(O) &&
        !IsAmongConstants(O) &&
        ((O.Shape != Obligation::Access && !O.isAboutValidity()) ||
         IntoVariables.contains(&O)))
      Add({&O, nullptr});
  for (Claim C : Own.Claims.keys())
    if (C.second && C.second->getFunction() == &F)
      Add(C);

  for (auto [Site, Outcome] : Varying)
    ++Counts[("varying." + Site.second + "." + outcomeName(Outcome)).str()];

  auto List = [&](Check Kind, SourceSpan Span, const Judgement &J,
                  bool Varies) {
    Into.Obligations.push_back({Kind, std::move(Span), J.Outcome, reason(J)});
    ++Counts[("obligations." + info(Kind).Name + "." + outcomeName(J.Outcome))
                 .str()];
    Counts["obligations.constant"] += !Varies;
    if (J.Outcome == Verdict::Undecided)
      ++Counts["undecided." + reasonText(J, diag::SomeFunction)];
  };
  for (const auto &[Place, Status] : Places) {
    auto Kind = static_cast<Check>(Place.second);
    List(Kind, P.host(F).site(*Place.first, Kind).Span, Status.first,
         Status.second);
  }
  for (ConstantSite &Folded : Constants) {
    if (!P.options().Checks.contains(Folded.Kind))
      continue;
    List(Folded.Kind, std::move(Folded.Span), {}, /*Varies=*/false);
    ++Counts["obligations.folded"];
  }
  sort(Into.Obligations, [](const auto &A, const auto &B) {
    return std::tie(A.Span.Caret, A.Kind, A.Outcome, A.Reason) <
           std::tie(B.Span.Caret, B.Kind, B.Outcome, B.Reason);
  });
}

void VerdictWriter::write(const Function &F, ConstructVerdict &Into,
                          Statistics &Counts) {
  assert(Proofs.find(F) && "each function that the user wrote is assessed");
  Worst W = Functions.lookup(&F);
  Into.Result = W.Why.Outcome;
  listObligations(F, Into, Counts);
  Into.Reason = blame(F, W);
  if (!Into.hasProof())
    return;
  const Effects *Does = Summaries.effectsOf(F);
  Into.Basis.HasSites =
      !Into.Obligations.empty() ||
      (Does && hasCheckedObligations(*Does, P.options().Checks)) ||
      any_of(Proofs.find(F)->Requirements, std::mem_fn(&Requirement::Indexed));
  listRequirements(F, Into.Basis);
  for (const Assumption &What : Assumptions[&F]) {
    if (What.Kind == Assumption::IsInvariant)
      Into.Basis.use(What.Known->text());
    else
      Into.Basis.assume({What.Kind, assumption(F, What)});
  }
}
