//===- Policy.cpp - Rules on functions and places -------------------------===//

#include "refute/Policy/Policy.h"
#include "refute/Basic/PathPatterns.h"
#include "refute/Summary/ModuleResolver.h"

using namespace llvm;
using namespace refute;

bool Policy::isNamedEntry(const Function &F) {
  return !Opts.Entries.empty() &&
         (is_contained(Opts.Entries, F.getName()) ||
          is_contained(Opts.Entries, P.host(F).function(F).Name));
}

Exposure Policy::exposureOf(const Function &F) {
  if (Opts.Entries.empty() ? P.host(F).role(F) == FunctionRole::Entry
                           : isNamedEntry(F))
    return Exposure::Entry;
  bool IsCalled = any_of(F.users(), [&](const User *U) {
    const auto *Call = dyn_cast<CallBase>(U);
    return Call && Call->getFunction() != &F;
  });
  if (IsCalled &&
      !F.hasAddressTaken(nullptr, false, true, /*IgnoreLLVMUsed=*/true))
    return Exposure::Private;
  return Opts.Entries.empty() ? Exposure::Indirect : Exposure::Unused;
}

FreeInputs Policy::freeInputs(Exposure How) const {
  if (Opts.Level == ReportLevel::State)
    return {trait::Outside | trait::Argument | trait::State, Rule::Argument};
  if (Opts.Level == ReportLevel::Outside)
    return {trait::Outside, Rule::Argument};
  if (How == Exposure::Indirect)
    return {trait::Outside, Rule::Callback};
  return {trait::Outside | trait::Argument, Rule::Argument};
}

std::optional<Rule> FreeInputs::ruleAgainst(Term Cause) const {
  const std::pair<uint16_t, Rule> Rules[] = {
      {trait::Unknown | trait::Clobbered, Rule::UnknownResult},
      {trait::State, Rule::State},
      {trait::Argument, OnArguments},
      {trait::Looped, Rule::LoopBound},
      {trait::Skipped, Rule::UnknownResult}};
  for (auto [Traits, By] : Rules)
    if (Cause->traits() & Traits & ~Allowed)
      return By;
  return std::nullopt;
}

/// \p Patterns were checked when the options were read.
static bool isDeclaredIn(const SourceFunction &Source,
                         ArrayRef<std::string> Patterns) {
  PathPatterns Matcher;
  for (const std::string &Pattern : Patterns)
    cantFail(Matcher.add(Pattern));
  return any_of(Source.Headers,
                [&](const std::string &Path) { return Matcher.matches(Path); });
}

bool Policy::findsInternal(const Function &F) {
  const SourceFunction &Source = P.host(F).function(F);
  if (Source.Visibility == SourceFunction::Exported || isNamedEntry(F))
    return false;
  if (Source.Visibility == SourceFunction::Hidden || Source.IsInHeader)
    return true;
  if (!Source.KnowsHeaders)
    return false;
  if (!Opts.PublicHeaders.empty())
    return !isDeclaredIn(Source, Opts.PublicHeaders);
  ModuleResolver *Others = Summaries.resolver();
  return Others && !isDeclaredIn(Source, {"include"}) &&
         (Others->isUsedInTarget(F) ||
          (hasMangledName(F) && Others->targetHasCInterface(F)));
}

bool Policy::isInternal(const Function &F) {
  auto [Entry, IsNew] = Internal.try_emplace(&F);
  if (IsNew)
    Entry->second = findsInternal(F);
  return Entry->second;
}

bool Policy::mutes(const Instruction &At, Check Kind) {
  SiteFacts Facts = P.host(At).site(At, Kind);
  if (!Facts.Suppressed && !Facts.HostWarns)
    return false;
  record(Facts.Suppressed ? Rule::Suppressed : Rule::CompilerWarns, Kind,
         Facts.Span);
  return true;
}

/// Files are told apart later, when they have the names that the user sees.
void Policy::record(Rule By, Check Kind, const SourceSpan &Span) {
  if (any_of(Opts.Why, [&](StringRef Asked) {
        std::optional<NamedLine> Named = NamedLine::parse(Asked);
        return Named && Named->Line == Span.Caret.Line;
      }))
    Silences.push_back({Kind, Span, info(By).Name.str()});
}

void Policy::record(Rule By, Check Kind, const Instruction &At) {
  if (explains())
    record(By, Kind, P.host(At).site(At, Kind).Span);
}

void Policy::recordLeftToCallers(const Function &F, Exposure How) {
  if (!explains())
    return;
  for (const Obligation &O : P.census(F).all()) {
    if (Summaries.isPrecondition(O))
      record(Rule::Precondition, O.Kind, *O.Site);
    else if (How == Exposure::Private || How == Exposure::Unused)
      record(Opts.Entries.empty() ? Rule::Helper : Rule::NotAnEntry, O.Kind,
             *O.Site);
  }
}
