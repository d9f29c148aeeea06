//===- Merge.cpp - Many modules as one result -----------------------------===//

#include "refute/Basic/Diagnostics.h"
#include "refute/Report/Files.h"
#include "refute/Report/Report.h"
#include "llvm/Support/Path.h"

#include <map>
#include <set>

using namespace llvm;
using namespace refute;

static void forEachSpan(ConstructVerdict &V,
                        function_ref<void(SourceSpan &)> Visit) {
  Visit(V.Span);
  for (ObligationStatus &O : V.Obligations)
    Visit(O.Span);
  for (Finding &F : concat<Finding>(V.Counterexamples, V.DeadBranches)) {
    Visit(F.Span);
    for (Note &N : F.Notes) {
      Visit(N.Span);
      for (Note::Insertion &Insertion : N.Fix)
        Visit(Insertion.At);
    }
  }
}

void refute::relocate(ModuleVerdict &Result, StringRef Directory) {
  std::string There = canonicalPath(Directory);
  StringMap<std::string> Names = {{"", ""}};
  auto Rename = [&](SourceSpan &Span) {
    auto [Entry, IsNew] = Names.try_emplace(Span.File);
    if (IsNew) {
      SmallString<128> Path(Span.File);
      sys::path::make_absolute(There, Path);
      Entry->second = displayPath(canonicalPath(Path));
    }
    Span.File = Entry->second;
  };
  for (ConstructVerdict &V : Result.Functions)
    forEachSpan(V, Rename);
  for (Silence &S : Result.Silences)
    Rename(S.Span);
}

using Site = std::tuple<std::string, SourcePoint, Check>;

template <typename T> static Site siteOf(const T &Item) {
  return {Item.Span.File, Item.Span.Caret, Item.Kind};
}

/// Adds what another module concluded about the same function.
static void absorb(ConstructVerdict &Kept, ConstructVerdict &Other) {
  if (Other.Result > Kept.Result)
    std::swap(Kept, Other);
  if (Kept.hasProof())
    Kept.Basis.merge(Other.Basis);
  append_range(Kept.Counterexamples, Other.Counterexamples);
  append_range(Kept.DeadBranches, Other.DeadBranches);

  // A macro can put several obligations at one site; the worst stands for all.
  std::map<Site, size_t> Worst;
  for (auto [Index, O] : enumerate(Kept.Obligations)) {
    size_t &Known = Worst.try_emplace(siteOf(O), Index).first->second;
    if (O.Outcome > Kept.Obligations[Known].Outcome)
      Known = Index;
  }
  for (ObligationStatus &O : Other.Obligations) {
    auto [Known, IsNew] = Worst.try_emplace(siteOf(O), Kept.Obligations.size());
    if (IsNew)
      Kept.Obligations.push_back(std::move(O));
    else if (O.Outcome > Kept.Obligations[Known->second].Outcome)
      Kept.Obligations[Known->second] = std::move(O);
  }
}

/// Leaves each site the first finding of the best kind with the fewest calls on
/// the way, as a scan of one module does by taking callees first. The callers
/// that force a site each keep one too.
static void keepShortestWitnesses(ModuleVerdict &Result) {
  auto StepsOf = [](const Finding &F) {
    return std::pair(F.Witness, count_if(F.Notes, std::mem_fn(&Note::IsStep)));
  };
  auto KeyOf = [](const Finding &F) {
    return std::pair(siteOf(F), F.ForcedBy);
  };
  std::map<std::pair<Site, std::string>, std::pair<WitnessKind, ptrdiff_t>>
      Fewest;
  for (const ConstructVerdict &V : Result.Functions)
    for (const Finding *F : findingsOf(V)) {
      auto &Steps = Fewest.try_emplace(KeyOf(*F), StepsOf(*F)).first->second;
      Steps = std::min(Steps, StepsOf(*F));
    }
  eraseFindings(Result, [&](const Finding &F) {
    auto Open = Fewest.find(KeyOf(F));
    if (Open == Fewest.end() || Open->second != StepsOf(F))
      return true;
    Fewest.erase(Open);
    return false;
  });
}

/// The search for inputs does not tell preconditions from other asserts. One
/// that a call is known to break needs no second warning.
static void dropRepeatedAsserts(ModuleVerdict &Result) {
  std::set<std::pair<std::string, SourcePoint>> Broken;
  for (const ConstructVerdict &V : Result.Functions)
    for (const Finding &F : V.Counterexamples)
      if (F.Kind == Check::Require)
        for (const Note &N : F.Notes)
          Broken.emplace(N.Span.File, N.Span.Caret);
  eraseFindings(Result, [&](const Finding &F) {
    return F.Kind == Check::Assert && F.Witness != WitnessKind::Call &&
           Broken.contains({F.Span.File, F.Span.Caret});
  });
}

/// A function's own module does not know that a caller elsewhere made it fail.
static void adoptRefutations(ModuleVerdict &Result) {
  std::set<std::pair<Site, StringRef>> Failing;
  for (const ConstructVerdict &V : Result.Functions)
    for (const Finding &F : V.Counterexamples)
      Failing.emplace(siteOf(F), F.Function);
  for (ConstructVerdict &V : Result.Functions)
    for (ObligationStatus &O : V.Obligations) {
      if (O.Outcome == Verdict::Refuted ||
          !Failing.contains({siteOf(O), V.Function}))
        continue;
      O.Outcome = Verdict::Refuted;
      O.Reason.clear();
      if (V.Result != Verdict::Refuted)
        V.overrule(Verdict::Refuted,
                   message(diag::AtPlace, info(O.Kind).Name, O.Span.Caret.Line,
                           O.Span.Caret.Column) +
                       " " + diag::Fails);
    }
}

ModuleVerdict refute::merge(std::vector<ModuleVerdict> Modules) {
  ModuleVerdict Result;
  std::map<std::tuple<std::string, SourcePoint, std::string>,
           ConstructVerdict *>
      Functions;
  for (ModuleVerdict &M : Modules) {
    for (ConstructVerdict &V : M.Functions)
      if (auto [Kept, IsNew] = Functions.try_emplace(
              {V.Span.File, V.Span.Caret, V.Function}, &V);
          !IsNew)
        absorb(*Kept->second, V);
    append_range(Result.Silences, M.Silences);
    for (const auto &[Name, Count] : M.Counts)
      Result.Counts[Name] += Count;
  }
  for (ConstructVerdict *V : make_second_range(Functions))
    Result.Functions.push_back(std::move(*V));

  dropRepeatedAsserts(Result);
  keepShortestWitnesses(Result);
  adoptRefutations(Result);
  return Result;
}
