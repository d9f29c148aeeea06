//===- InputSearch.cpp - The search for inputs, over a project ------------===//

#include "InputSearch.h"
#include "refute/Basic/Limits.h"
#include "refute/Store/StoreResolver.h"
#include "refute/Store/StoredModule.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace refute;

namespace refute {
REFUTE_STORED_FIELDS(Corpus::Call, Callee, Times, Success)
REFUTE_STORED_FIELDS(Corpus::Item, Entry, Start, Zeros, Words, FileWord,
                     Numbers, Later, OthersExist, Patience, IsShrunk, Visits)
REFUTE_STORED_FIELDS(Corpus, Entries, Items, Ways)
} // namespace refute

std::vector<Lane> refute::planLanes(ArrayRef<SearchedUnit> Units,
                                    const SymbolIndex &Index,
                                    const Options &Overall) {
  if (Units.empty())
    return {};
  uint64_t Instructions = 0, Effort = Overall.Effort.value_or(1);
  for (const SearchedUnit &U : Units)
    Instructions += Index.units()[U.Row].Instructions;
  auto WorkAt = [&](uint64_t PerInstruction) {
    return (limit::ProjectInputWork + PerInstruction * Instructions) * Effort;
  };
  uint64_t Work = WorkAt(limit::ProjectInputWorkPerInstruction),
           Advance = WorkAt(limit::ProjectInputAdvance);
  std::vector<Lane> Lanes(divideCeil(Work, limit::InputLaneWork));
  for (auto [Number, Share] : enumerate(Lanes))
    Share = {static_cast<unsigned>(Number), static_cast<unsigned>(Lanes.size()),
             Work / Lanes.size(), Advance / Lanes.size(),
             limit::ProjectInputWorkPerBranch * Effort};
  return Lanes;
}

namespace {

/// One unit, and all that it is linked with.
struct LinkedProgram {
  LinkedProgram(UnitFile Stored, StoredModule Loaded, Linker &Links,
                const Options &Opts)
      : File(std::move(Stored)), Root(std::move(Loaded)),
        Resolver(Links, Root.module(), File.Parts.From.Target),
        Code(Root.module(), Root.host(), Opts, Analyses, &Resolver),
        Summaries(Code, &Resolver) {
    Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
    Analyses.registerPass(
        [&] { return ObligationCensus([&]() -> Program & { return Code; }); });
  }

  UnitFile File;
  StoredModule Root;
  StoreResolver Resolver;
  FunctionAnalysisManager Analyses;
  Program Code;
  SummaryCache Summaries;
};

} // namespace

/// Null if the unit can't be read.
static LinkedProgram *link(const SearchedUnit &U, Linker &Links,
                           LLVMContext &Context) {
  std::optional<UnitFile> File = Links.read(U.Row);
  std::optional<StoredModule> Root =
      File ? expectedToOptional(StoredModule::load(File->Parts, Context))
           : std::nullopt;
  if (!Root || errorToBool(Root->materializeAll()))
    return nullptr;
  return new LinkedProgram(std::move(*File), std::move(*Root), Links, *U.Opts);
}

ModuleVerdict refute::searchLane(ArrayRef<SearchedUnit> Units, Linker &Links,
                                 const Lane &Share, std::string &Kept) {
  // The units without a `main` that are built into one target are a library.
  MapVector<std::tuple<Digest, Digest, const Options *>,
            SmallVector<SearchedUnit>>
      Groups;
  for (const SearchedUnit &U : Units) {
    const SymbolIndex::UnitRow &Row = Links.index().units()[U.Row];
    Groups[{Row.Machine, Row.HasMain ? Row.Id : Row.Target, U.Opts}].push_back(
        U);
  }
  auto *Context = new LLVMContext;
  std::vector<Subject> Subjects;
  for (const auto &Group : make_second_range(Groups)) {
    LinkedProgram *Linked = link(Group.front(), Links, *Context);
    if (!Linked)
      continue;
    Subject &Added = Subjects.emplace_back(subjectOf(Linked->Summaries));
    Added.ReadBody = [Linked](const Function &F) {
      return Linked->Resolver.readBody(F);
    };
    Added.WithConstructors.emplace();
    for (auto [Number, Row] : enumerate(Links.index().units()))
      if (Number != Group.front().Row && !Row.HasMain &&
          SymbolIndex::runsFirst(Row, Linked->File.Parts.From))
        if (const Module *Unit = Linked->Resolver.moduleIn(Number, *Context))
          Added.WithConstructors->push_back(Unit);
    for (const SearchedUnit &U : drop_begin(Group))
      append_range(Added.Functions,
                   Linked->Resolver.exportedBy(U.Row, *Context));
  }
  Corpus Samples = decode<Corpus>(Kept).value_or(Corpus());
  ModuleVerdict Found = searchInputs(Subjects, Share, &Samples);
  Kept = encode(Samples);
  return Found;
}
