//===- ProjectOptions.cpp - The options of each file ----------------------===//

#include "ProjectOptions.h"
#include "refute/Report/Settings.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;

namespace refute {
REFUTE_STORED_FIELDS(ModelOption, Like, Min, Max)
} // namespace refute

template <typename T> static void addTo(Writer &Key, const T &Value) {
  Key(Value);
}

static void addTo(Writer &Key, const CheckSet &Checks) {
  for (const CheckInfo &C : allChecks())
    Key(Checks.contains(C.Id));
}

static void addTo(Writer &Key, const ModelOptions &Models) {
  for (const auto &Entry : Models)
    Key(Entry.getKey(), Entry.getValue());
}

/// Every option counts, unless it is known to change only the report.
static Digest scanKey(Options Opts) {
  Writer Key;
  Key(Opts.Baseline.empty() && Opts.WriteBaseline.empty());
  Opts.Config = Opts.Summaries = Opts.Baseline = Opts.WriteBaseline =
      Opts.Output = Opts.Stamp = "";
  Opts.Excludes.clear();
  Opts.RequireVerified.clear();
  Opts.Effort.reset();
  Opts.Format = ReportFormat::Text;
  Opts.NoError = Opts.Statistics = false;
#define REFUTE_OPTION(Id, ...) addTo(Key, Opts.Id);
#include "refute/Basic/Options.inc"
  return Key.digest();
}

Error ProjectOptions::read(const CommandLine &Line, StringRef Settings) {
  if (BySettings.contains(Settings))
    return Error::success();
  Expected<Options> Opts = parseOptions(Line.Options, Settings);
  if (!Opts)
    return Opts.takeError();
  if (Settings != Overall)
    Opts->Verdicts = overall().Verdicts;
  Writer Lowering;
  addTo(Lowering, Opts->Models);
  addTo(Lowering, Opts->NoDebugParse);
  BySettings[Settings] = {*Opts, Lowering.digest(), scanKey(*Opts)};
  return Error::success();
}

/// The settings above all of \p Files. Generated files may lie outside the
/// project, so failing that, the working directory's.
static std::string sharedSettings(ArrayRef<std::string> Files) {
  StringRef Shared = Files.front();
  for (StringRef File : Files)
    Shared = Shared.take_front(mismatch(Shared, File).first - Shared.begin());
  std::string Found = findSettings(Shared.take_front(Shared.rfind('/') + 1));
  return Found.empty() ? findSettings(".") : Found;
}

Expected<ProjectOptions> ProjectOptions::find(const CommandLine &Line,
                                              ArrayRef<std::string> Files) {
  ProjectOptions Found;
  Found.Overall = sharedSettings(Files);
  if (Error Cause = Found.read(Line, Found.Overall))
    return Cause;
  for (StringRef File : Files) {
    auto [Entry, IsNew] =
        Found.ByFolder.try_emplace(sys::path::parent_path(File));
    if (!IsNew)
      continue;
    std::string Nearest = findSettings(Entry->getKey());
    Entry->second = Nearest.empty() ? Found.Overall : Nearest;
    if (Error Cause = Found.read(Line, Entry->second))
      return Cause;
  }
  return Found;
}

const FileOptions &ProjectOptions::of(StringRef File) const {
  return BySettings.at(ByFolder.at(sys::path::parent_path(File)));
}
