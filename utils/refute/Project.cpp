//===- Project.cpp - Brings a store up to date ----------------------------===//

#include "Project.h"
#include "InputSearch.h"
#include "Summarize.h"
#include "Workers.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Clang/Lowering.h"
#include "refute/Passes/Pipeline.h"
#include "refute/Report/Files.h"
#include "refute/Report/Filter.h"
#include "refute/Report/Report.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using namespace refute;
using Step = CommandLine::Step;

void Results::fail(StringRef File, StringRef Cause, StringRef Details) {
  Failures.push_back(
      {File.str(), message(diag::CannotScan, File, Cause), Details.str()});
  printError(createStringError(Failures.back().Message));
}

Project::Project(const CommandLine &Line, ArrayRef<Compile> Compiles,
                 const ProjectOptions &Settings, StringRef Folder, Results &Out)
    : Line(Line), Settings(Settings), Store(Folder), Out(Out) {
  for (auto [Number, C] : enumerate(Compiles))
    Files.push_back(
        {&C, &Settings.of(C.File), Number % Line.Shards == Line.Shard});
  Writer Key;
  Key(Sources.of(Line.Program));
  for (StringRef Name :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "INCLUDE"})
    Key(sys::Process::GetEnv(Name));
  Tool = Key.digest();
}

Digest Project::recipeOf(const File &F) const {
  return Writer()(Tool, F.How->Id, F.Chosen->SummaryKey).digest();
}

std::vector<Project::File *>
Project::collectUnits(SymbolIndex::Builder &Index) {
  std::vector<File *> Stale;
  for (File &F : Files) {
    if (F.HasFailed || (Line.Until == Step::Summarize && !F.IsInShard))
      continue;
    std::optional<UnitFile> Stored = Store.readUnit(F.How->Id);
    if (!Stored || Stored->Parts.Recipe != recipeOf(F) ||
        !Sources.match(Stored->Parts.Inputs)) {
      Stale.push_back(&F);
      continue;
    }
    F.Checksum = Stored->File.Checksum;
    Index.add(F.How->Id, *Stored);
  }
  return Stale;
}

void Project::fail(File &F, StringRef Cause, StringRef Details) {
  F.HasFailed = true;
  if (!DeferredStop::isRequested())
    Out.fail(displayPath(F.How->File), Cause, Details);
}

static unsigned jobs(const CommandLine &Line) {
  return Line.Jobs ? Line.Jobs : hardware_concurrency().compute_thread_count();
}

void Project::forEach(StringRef Activity, ArrayRef<File *> Some,
                      function_ref<Error(const File &)> Task) {

  std::vector<TaskOutcome> Outcomes =
      runTasks(Activity, Some.size(), jobs(Line),
               [&](size_t N) { return Task(*Some[N]); });
  for (auto [F, Outcome] : zip_equal(Some, Outcomes)) {
    errs() << Outcome.Output;
    if (!Outcome.Failure.empty())
      fail(*F, Outcome.Failure, Outcome.Output);
  }
}

/// An editor waits for the other files only if they are few.
void Project::postponeUnwanted(std::vector<File *> &Stale) {
  constexpr ptrdiff_t Few = 8;
  auto IsUnwanted = [](const File *F) { return !F->How->IsScanned; };
  if (count_if(Stale, IsUnwanted) <= Few)
    return;
  for (File *F : make_filter_range(Stale, IsUnwanted)) {
    F->HasFailed = true;
    ++Out.Postponed;
  }
  erase_if(Stale, IsUnwanted);
}

void Project::summarizeAll(ArrayRef<File *> Stale) {
  Out.Work["files-parsed"] = Stale.size();
  forEach(diag::Parsing, Stale, [&](const File &F) {
    Expected<std::string> Encoded =
        summarize(*F.How, F.Chosen->Opts, recipeOf(F));
    return Encoded ? Store.writeUnit(F.How->Id, *Encoded) : Encoded.takeError();
  });
}

Error Project::scan(const File &F, Linker &Links) const {
  std::optional<UnitFile> Stored = Store.readUnit(F.How->Id);
  if (!Stored || Stored->File.Checksum != F.Checksum)
    return makeError(diag::ChangedMeanwhile);
  // The process is about to end, which frees the context faster.
  auto *Context = new LLVMContext;
  Expected<StoredModule> Code = StoredModule::load(Stored->Parts, *Context);
  if (!Code)
    return Code.takeError();
  if (Error Cause = Code->materializeAll())
    return Cause;

  StoreResolver Resolver(Links, Code->module(), F.How->Target);
  const Options &Opts = F.Chosen->Opts;
  Expected<ModuleVerdict> Result =
      runPrepared(Code->module(), Code->host(), Opts, &Resolver);
  if (!Result)
    return Result.takeError();
  if (Links.hasLostUnits())
    return makeError(diag::ChangedMeanwhile);
  if (Opts.Verdicts)
    addSkipped(*Result, skippedFunctions(Stored->Parts));
  ScanRecord Record{*F.Checksum, IndexChecksum, Resolver.queries(),
                    std::move(*Result)};
  return Store.writeScan(F.How->Id, F.Chosen->ScanKey, Record.encoded());
}

std::optional<ModuleVerdict> Project::currentScan(const File &F,
                                                  Linker &Links) const {
  std::optional<SealedFile> Stored =
      Store.readScan(F.How->Id, F.Chosen->ScanKey);
  std::optional<ScanRecord> Record =
      Stored ? ScanRecord::decoded(Stored->Contents) : std::nullopt;
  auto IsUnchanged = [&](const LinkQuery &Q) {
    return Links.answer(Q) == Q.Answer;
  };
  if (!Record || Record->Unit != F.Checksum)
    return std::nullopt;
  if (Record->Index != IndexChecksum) {
    Links.linkAll();
    if (!all_of(Record->Queries, IsUnchanged))
      return std::nullopt;
  }
  return std::move(Record->Result);
}

/// Each finding follows the settings of its file.
void Project::addSearched(ModuleVerdict Found) {
  Out.Searched.emplace_back().Counts = std::move(Found.Counts);
  for (ConstructVerdict &V : Found.Functions) {
    auto Holder =
        find_if(Files, [Path = canonicalPath(V.Span.File)](const File &F) {
          return F.How->File == Path;
        });
    File &F = Holder == Files.end() ? Files.front() : *Holder;
    if (Holder == Files.end() ||
        F.Chosen->Opts.Checks.contains(V.Counterexamples.front().Kind))
      addResult(F, {{std::move(V)}, {}}, Out.Searched);
  }
}

void Project::addResult(File &F, ModuleVerdict Result,
                        std::vector<ModuleVerdict> &Into) {
  relocate(Result, ".");
  // The overall settings are applied to the report as a whole.
  if (const Options &Own = F.Chosen->Opts; &Own != &Settings.overall()) {
    Options Filters;
    Filters.Excludes = Own.Excludes;
    if (Own.Baseline != Settings.overall().Baseline &&
        Own.WriteBaseline.empty())
      Filters.Baseline = Own.Baseline;
    if (Error Cause = filterFindings(Result, Filters, Coverage::Part))
      return fail(F, toString(std::move(Cause)));
  }
  Into.push_back(std::move(Result));
}

/// What the lanes of this shard find.
std::vector<ModuleVerdict> Project::searchAll(Linker &Links) {
  const Options &Overall = Settings.overall();
  if (Line.Does == CommandLine::Action::Serve || !Overall.Passes.empty())
    return {};
  DenseMap<Digest, uint32_t> Rows;
  for (auto [Number, Row] : enumerate(Links.index().units()))
    Rows[Row.Id] = Number;
  std::vector<SearchedUnit> Units;
  Writer Key;
  Digest First = 0;
  for (const File &F : Files)
    if (F.How->IsScanned && Rows.contains(F.How->Id)) {
      Units.push_back({Rows[F.How->Id], &F.Chosen->Opts});
      Key(F.How->Id, F.Chosen->ScanKey);
      First = First ? First : F.How->Id;
    }
  std::vector<Lane> Lanes = planLanes(Units, Links.index(), Overall), Stale;
  erase_if(Lanes, [&](const Lane &Share) {
    return Share.Number % Line.Shards != Line.Shard;
  });
  // A lane's record and its corpus are filed under the first unit.
  Key(Tool, Overall.Effort);
  auto KeyOf = [&](const Lane &Share, bool IsCorpus = false) {
    return Writer()(Key.digest(), Share.Number, Share.Count, IsCorpus).digest();
  };
  auto Search = [&](const Lane &Share) -> Error {
    Digest CorpusKey = KeyOf(Share, /*IsCorpus=*/true);
    std::optional<SealedFile> Stored = Store.readScan(First, CorpusKey);
    std::string Kept = Stored ? Stored->Contents.str() : "";
    ScanRecord Record{
        0, IndexChecksum, {}, searchLane(Units, Links, Share, Kept)};
    if (Links.hasLostUnits())
      return makeError(diag::ChangedMeanwhile);
    if (Error Cause = Store.writeScan(First, KeyOf(Share), Record.encoded()))
      return Cause;
    return Store.writeScan(First, CorpusKey, Kept);
  };
  auto Current = [&](const Lane &Share) -> std::optional<ModuleVerdict> {
    std::optional<SealedFile> Stored = Store.readScan(First, KeyOf(Share));
    std::optional<ScanRecord> Record =
        Stored ? ScanRecord::decoded(Stored->Contents) : std::nullopt;
    return Record && Record->Index == IndexChecksum
               ? std::optional(std::move(Record->Result))
               : std::nullopt;
  };
  copy_if(Lanes, std::back_inserter(Stale), std::not_fn(Current));
  Out.Work["lanes-searched"] = Stale.size();
  for (const TaskOutcome &Outcome :
       runTasks(diag::Searching, Stale.size(), jobs(Line),
                [&](size_t N) { return Search(Stale[N]); }))
    if (errs() << Outcome.Output;
        !Outcome.Failure.empty() && !DeferredStop::isRequested())
      Out.fail(diag::TheSearch, Outcome.Failure, Outcome.Output);
  std::vector<ModuleVerdict> Found;
  for (const Lane &Share : Lanes)
    if (std::optional<ModuleVerdict> Result = Current(Share))
      Found.push_back(std::move(*Result));
  return Found;
}

void Project::scanAll(Linker &Links) {
  std::vector<std::pair<File *, std::optional<ModuleVerdict>>> Wanted;
  std::vector<File *> Stale;
  for (File &F : Files) {
    if (F.HasFailed || !F.IsInShard || !F.How->IsScanned)
      continue;
    // A user's pipeline may print, which no record replays.
    Wanted.emplace_back(&F, F.Chosen->Opts.Passes.empty()
                                ? currentScan(F, Links)
                                : std::nullopt);
    if (!Wanted.back().second)
      Stale.push_back(&F);
  }
  Out.Work["files-scanned"] = Stale.size();
  if (!Stale.empty())
    Links.linkAll();
  forEach(diag::Scanning, Stale, [&](const File &F) { return scan(F, Links); });

  for (auto &[F, Result] : Wanted) {
    if (F->HasFailed)
      continue;
    if (!Result)
      Result = currentScan(*F, Links);
    if (Result)
      addResult(*F, std::move(*Result), Out.Modules);
    else
      fail(*F, diag::ChangedMeanwhile);
  }
  for (ModuleVerdict &Found : searchAll(Links))
    addSearched(std::move(Found));
}

void Project::lookUpEntries(EntryCheck &Entries) const {
  for (const File &F : Files) {
    if (Entries.isSatisfied())
      return;
    std::optional<UnitFile> Stored = Store.readUnit(F.How->Id);
    if (!Stored)
      continue;
    for (const ConstructVerdict &V : skippedFunctions(Stored->Parts))
      Entries.define(V.Function);
    LLVMContext Context;
    std::optional<StoredModule> Code =
        expectedToOptional(StoredModule::load(Stored->Parts, Context));
    if (!Code || errorToBool(Code->materializeAll()))
      continue;
    for (const Function &Defined : Code->module())
      if (!Defined.isDeclaration()) {
        Entries.define(Defined.getName());
        Entries.define(Code->host().function(Defined).Name);
      }
  }
}

Error Project::run() {
  if (Error Cause = Store.create())
    return Cause;
  for (File &F : Files)
    if (!F.How->Obstacle.empty())
      fail(F, F.How->Obstacle);
  SymbolIndex::Builder Builder;
  std::vector<File *> Stale = collectUnits(Builder);
  if (Line.Does == CommandLine::Action::Serve)
    postponeUnwanted(Stale);
  summarizeAll(Stale);
  if (Line.Until == Step::Summarize && Line.Shards > 1)
    return Error::success();
  if (!Stale.empty())
    for (File *F : collectUnits(Builder = {}))
      fail(*F, diag::ChangedMeanwhile);

  std::string Encoded = Builder.encoded();
  IndexChecksum = digestOf(Encoded);
  if (Error Cause = Store.writeIndex(Encoded))
    return Cause;
  if (!Stale.empty())
    Store.prune(map_to_vector(Files, [](const File &F) { return F.How->Id; }));
  if (Line.Until == Step::Summarize)
    return Error::success();

  SymbolIndex Index = *SymbolIndex::over(Encoded);
  Linker Links(Store, Index, /*Sources=*/nullptr);
  lookUpEntries(Out.Entries);
  scanAll(Links);
  return Error::success();
}
