//===- Baseline.cpp - Findings that the user has accepted -----------------===//

#include "Baseline.h"
#include "FileLock.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/WholeFile.h"
#include "refute/Report/Report.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;

static constexpr int FormatVersion = 2;
/// Stands for every caller. Version 1 named none, and accepted them all.
static constexpr const char *AnyCaller = "*";
/// An entry keeps at most so many bytes of a line.
static constexpr size_t MaxCode = 200;

BaselineEntry BaselineEntry::of(const Finding &F, StringRef File,
                                SourceFiles &Sources) {
  SmallVector<StringRef> Words;
  StringRef Line = Sources.line(F.Span.File, F.Span.Caret.Line).Text;
  SplitString(Line.ltrim().take_front(MaxCode), Words);
  return {validUTF8(File), validUTF8(F.Function), info(F.Kind).Name.str(),
          validUTF8(join(Words, " "))};
}

static std::string shapeOf(StringRef Code) {
  auto IsWord = [](char C) { return isAlnum(C) || C == '_'; };
  std::string Shape;
  while (!(Code = Code.ltrim()).empty() && !Code.starts_with("//")) {
    if (Code.consume_front("/*")) {
      Code = Code.split("*/").second;
      continue;
    }
    StringRef Token =
        IsWord(Code[0]) ? Code.take_while(IsWord) : Code.take_front();
    Shape += isDigit(Token[0]) ? "0" : Token;
    Code = Code.drop_front(Token.size());
  }
  return Shape;
}

BaselineEntry BaselineEntry::shape() const {
  // The name of a lambda may hold its line.
  return {"", shapeOf(Function), Check, shapeOf(Code)};
}

namespace {

/// One line of the file.
struct Row {
  BaselineEntry Entry;
  std::vector<std::string> Callers;
};

bool fromJSON(const json::Value &Json, Row &R, json::Path Where) {
  json::ObjectMapper In(Json, Where);
  return In && In.map("file", R.Entry.File) &&
         In.map("function", R.Entry.Function) &&
         In.map("check", R.Entry.Check) && In.map("code", R.Entry.Code) &&
         In.mapOptional("callers", R.Callers);
}

} // namespace

bool Baseline::Accepted::covers(StringRef Caller) const {
  std::string Shape = shapeOf(validUTF8(Caller));
  return Caller.empty() || any_of(Callers, [&](StringRef Known) {
           return Known == AnyCaller || shapeOf(Known) == Shape;
         });
}

Baseline::Baseline(StringRef Path)
    : Path(Path),
      Folder(canonicalPath(sys::path::parent_path(canonicalPath(Path)))) {}

Expected<Baseline> Baseline::read(StringRef Path) {
  Expected<std::string> Text = readText("baseline", Path);
  if (!Text)
    return Text.takeError();
  Expected<json::Value> Json = json::parse(*Text);
  if (!Json)
    return makeError(diag::DamagedBaseline, Path, toString(Json.takeError()));

  json::Path::Root Root("baseline");
  json::ObjectMapper In(*Json, Root);
  int Version = FormatVersion;
  std::vector<Row> Listed;
  bool HasVersion = In && In.map("version", Version);
  if (Version != 1 && Version != FormatVersion)
    return makeError(diag::BaselineVersion, Path, Version, FormatVersion);
  if (!HasVersion || !In.map("findings", Listed))
    return makeError(diag::DamagedBaseline, Path, toString(Root.getError()));

  Baseline Result(Path);
  for (const Row &R : Listed) {
    Accepted &Known = Result.Entries[R.Entry];
    ++Known.Sites;
    Known.Callers.insert(R.Callers.begin(), R.Callers.end());
    if (Version == 1)
      Known.Callers.insert(AnyCaller);
  }
  return Result;
}

Error Baseline::write() const {
  return writeFile("baseline", Path, [&](raw_ostream &OS) {
    // Each entry has a line to itself, so that a diff shows whole findings.
    OS << "{\"version\": " << FormatVersion << ", \"findings\": [";
    ListSeparator Comma(",");
    for (const auto &[Entry, Known] : Entries)
      for (unsigned I = 0; I != Known.Sites; ++I) {
        OS << Comma << "\n  {\"file\": " << json::Value(Entry.File)
           << ", \"function\": " << json::Value(Entry.Function)
           << ", \"check\": " << json::Value(Entry.Check)
           << ", \"code\": " << json::Value(Entry.Code);
        if (!Known.Callers.empty())
          OS << ", \"callers\": " << json::Value(json::Array(Known.Callers));
        OS << '}';
      }
    OS << "\n]}\n";
  });
}

std::vector<Baseline::Site>
Baseline::sitesOf(const ModuleVerdict &Result) const {
  SourceFiles Sources;
  std::vector<Site> Sites;
  std::map<std::tuple<StringRef, SourcePoint, Check, StringRef>, size_t>
      Numbers;
  for (const ConstructVerdict &V : Result.Functions)
    for (const Finding *F : findingsOf(V)) {
      // Without a line, only the function tells sites apart.
      auto [Number, IsNew] = Numbers.try_emplace(
          {F->Span.File, F->Span.Caret, F->Kind,
           F->Span.Caret.Line ? "" : StringRef(F->Function)},
          Sites.size());
      if (IsNew) {
        std::string File = relativePath(canonicalPath(F->Span.File), Folder);
        Sites.push_back({BaselineEntry::of(*F, File, Sources), {}});
      }
      Sites[Number->second].Findings.push_back(F);
    }
  return Sites;
}

bool Baseline::add(ArrayRef<Site> Sites) {
  std::map<BaselineEntry, unsigned> Seen;
  bool Grew = false;
  for (const Site &S : Sites) {
    Accepted &Known = Entries[S.Entry];
    if (++Seen[S.Entry] > Known.Sites) {
      ++Known.Sites;
      Grew = true;
    }
    for (const Finding *F : S.Findings)
      if (!Known.covers(F->ForcedBy)) {
        Known.Callers.insert(validUTF8(F->ForcedBy));
        Grew = true;
      }
  }
  return Grew;
}

Expected<size_t> Baseline::record(const ModuleVerdict &Result, StringRef Path,
                                  Coverage Covers) {
  std::optional<FileLock> Lock;
  if (Covers == Coverage::Part)
    if (std::error_code Cause = Lock.emplace(Path).acquire())
      return makeError(diag::CannotWriteFile, "baseline", Path,
                       Cause.message());
  // What is there is read even to be replaced: it may be no baseline at all.
  uint64_t Size = 0;
  bool IsFresh = sys::fs::file_size(Path, Size) || Size == 0;
  Expected<Baseline> Known = IsFresh ? Baseline(Path) : read(Path);
  if (!Known)
    return Known.takeError();
  if (Covers == Coverage::Whole)
    Known->Entries.clear();
  std::vector<Site> Sites = Known->sitesOf(Result);
  if (Known->add(Sites) || IsFresh || Covers == Coverage::Whole)
    if (Error Cause = Known->write())
      return Cause;
  return Sites.size();
}

/// The part of the canonical \p Path below the root of its Git checkout; empty
/// if it is in none.
static StringRef withinCheckout(StringRef Path) {
  for (StringRef Root = sys::path::parent_path(Path); !Root.empty();
       Root = sys::path::parent_path(Root))
    if (sys::fs::exists(Root + "/.git"))
      return Path.drop_front(Root.size());
  return "";
}

/// Whether the file that was \p From can be \p To now. If both exist, the
/// second is a copy, whose findings are new, unless it is that of another
/// checkout.
bool Baseline::mayHaveMoved(StringRef From, StringRef To) const {
  std::string Old = canonicalPath(Folder + "/" + From);
  std::string New = canonicalPath(Folder + "/" + To);
  StringRef Tracked = withinCheckout(Old);
  return !sys::fs::exists(Old) ||
         (!Tracked.empty() && Tracked == withinCheckout(New));
}

std::vector<const BaselineEntry *> Baseline::match(ArrayRef<Site> Sites) const {
  std::map<BaselineEntry, std::vector<const BaselineEntry *>> Unused;
  for (const auto &[Entry, Known] : Entries) {
    std::vector<const BaselineEntry *> &Alike = Unused[Entry.shape()];
    Alike.insert(Alike.end(), Known.Sites, &Entry);
  }

  std::vector<const BaselineEntry *> Matches(Sites.size());
  auto Pair = [&](auto Fits) {
    for (auto [S, Match] : zip_equal(Sites, Matches)) {
      if (Match)
        continue;
      std::vector<const BaselineEntry *> &Alike = Unused[S.Entry.shape()];
      auto Old =
          find_if(Alike, [&, &New = S.Entry](const BaselineEntry *Entry) {
            return Fits(*Entry, New);
          });
      if (Old == Alike.end())
        continue;
      Match = *Old;
      Alike.erase(Old);
    }
  };
  // Closer matches go first, so that the site left over is the new one.
  Pair(std::equal_to());
  Pair([](auto &Old, auto &New) { return Old.File == New.File; });
  Pair([&](auto &Old, auto &New) {
    return Old.Code == New.Code && mayHaveMoved(Old.File, New.File);
  });
  Pair([&](auto &Old, auto &New) { return mayHaveMoved(Old.File, New.File); });
  return Matches;
}

size_t Baseline::removeFrom(ModuleVerdict &Result) const {
  std::vector<Site> Sites = sitesOf(Result);
  std::vector<const BaselineEntry *> Matches = match(Sites);
  SmallPtrSet<const Finding *, 16> Unwanted;
  for (auto [S, Match] : zip_equal(Sites, Matches)) {
    bool HasOwnFinding = any_of(
        S.Findings, [](const Finding *F) { return F->ForcedBy.empty(); });
    for (const Finding *F : S.Findings)
      if (Match ? Entries.at(*Match).covers(F->ForcedBy)
                : HasOwnFinding && !F->ForcedBy.empty())
        Unwanted.insert(F);
  }
  eraseFindings(Result,
                [&](const Finding &F) { return Unwanted.contains(&F); });
  return Matches.size() - count(Matches, nullptr);
}
