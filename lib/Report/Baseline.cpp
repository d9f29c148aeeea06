//===- Baseline.cpp - Findings that the user has accepted -----------------===//

#include "Baseline.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Report/Report.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;

static constexpr int FormatVersion = 1;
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

namespace refute {
static bool fromJSON(const json::Value &Json, BaselineEntry &Entry,
                     json::Path Where) {
  json::ObjectMapper In(Json, Where);
  return In && In.map("file", Entry.File) &&
         In.map("function", Entry.Function) && In.map("check", Entry.Check) &&
         In.map("code", Entry.Code);
}
} // namespace refute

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
  std::vector<BaselineEntry> Listed;
  bool HasVersion = In && In.map("version", Version);
  if (Version != FormatVersion)
    return makeError(diag::BaselineVersion, Path, Version, FormatVersion);
  if (!HasVersion || !In.map("findings", Listed))
    return makeError(diag::DamagedBaseline, Path, toString(Root.getError()));

  Baseline Result(Path);
  for (const BaselineEntry &Entry : Listed)
    ++Result.Entries[Entry];
  return Result;
}

Error Baseline::write() const {
  return writeText("baseline", Path, [&](raw_ostream &OS) {
    // Each entry has a line to itself, so that a diff shows whole findings.
    OS << "{\"version\": " << FormatVersion << ", \"findings\": [";
    ListSeparator Comma(",");
    for (const auto &[Entry, Count] : Entries)
      for (unsigned I = 0; I != Count; ++I)
        OS << Comma << "\n  {\"file\": " << json::Value(Entry.File)
           << ", \"function\": " << json::Value(Entry.Function)
           << ", \"check\": " << json::Value(Entry.Check)
           << ", \"code\": " << json::Value(Entry.Code) << '}';
    OS << "\n]}\n";
  });
}

Baseline::Listing Baseline::entriesOf(const ModuleVerdict &Result) const {
  SourceFiles Sources;
  Listing Found;
  for (const ConstructVerdict &V : Result.Functions)
    for (const Finding *F : findingsOf(V))
      Found.emplace_back(
          F,
          BaselineEntry::of(
              *F, relativePath(canonicalPath(F->Span.File), Folder), Sources));
  return Found;
}

bool Baseline::add(const ModuleVerdict &Result) {
  std::map<BaselineEntry, unsigned> Seen;
  bool Grew = false;
  for (const auto &[F, Entry] : entriesOf(Result))
    if (unsigned &Count = Entries[Entry]; ++Seen[Entry] > Count) {
      ++Count;
      Grew = true;
    }
  return Grew;
}

/// Whether the file that was \p From can be \p To now. If both exist beside the
/// baseline, the second is a copy, whose findings are new.
bool Baseline::mayHaveMoved(StringRef From, StringRef To) const {
  return To.starts_with("../") || From.starts_with("../") ||
         !sys::fs::exists(Folder + "/" + From);
}

size_t Baseline::removeFrom(ModuleVerdict &Result) const {
  std::map<BaselineEntry, std::vector<const BaselineEntry *>> Unused;
  for (const auto &[Entry, Count] : Entries) {
    std::vector<const BaselineEntry *> &Alike = Unused[Entry.shape()];
    Alike.insert(Alike.end(), Count, &Entry);
  }

  Listing Found = entriesOf(Result);
  SmallPtrSet<const Finding *, 16> Listed;
  auto Pair = [&](auto Matches) {
    for (const auto &[F, New] : Found) {
      std::vector<const BaselineEntry *> &Alike = Unused[New.shape()];
      auto Old = find_if(Alike, [&, &New = New](const BaselineEntry *Entry) {
        return Matches(*Entry, New);
      });
      if (Old != Alike.end() && Listed.insert(F).second)
        Alike.erase(Old);
    }
  };
  // Closer matches go first, so that the finding left over is the new one.
  Pair(std::equal_to());
  Pair([](auto &Old, auto &New) { return Old.File == New.File; });
  Pair([&](auto &Old, auto &New) {
    return Old.Code == New.Code && mayHaveMoved(Old.File, New.File);
  });
  Pair([&](auto &Old, auto &New) { return mayHaveMoved(Old.File, New.File); });
  eraseFindings(Result, [&](const Finding &F) { return Listed.contains(&F); });
  return Listed.size();
}
