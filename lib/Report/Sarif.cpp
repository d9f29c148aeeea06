//===- Sarif.cpp - Findings as SARIF 2.1.0 --------------------------------===//
//
// Clang's SarifDocumentWriter needs a SourceManager, which a merged result has
// none of, and writes neither fingerprints nor fixes.
//
//===----------------------------------------------------------------------===//

#include "Baseline.h"
#include "Formats.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Version.h"
#include "refute/Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace refute;
using json::Array;
using json::Object;

/// A message; SARIF takes single braces for placeholders.
static Object textOf(StringRef Message) {
  std::string Text;
  for (char C : validUTF8(Message))
    Text.append(C == '{' || C == '}' ? 2 : 1, C);
  return Object{{"text", std::move(Text)}};
}

static std::string uriOf(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + toHex(StringRef(&C, 1));
  return Uri;
}

static Object artifactOf(StringRef Path) {
  Object Artifact{{"uri", uriOf(Path)}};
  if (!Path.starts_with("/"))
    Artifact["uriBaseId"] = "SRCROOT";
  return Artifact;
}

static Object ruleOf(const CheckInfo &C) {
  // Help takes no arguments, and viewers show its braces as they are.
  std::string Explanation = withoutLinks(C.Explanation);
  auto Explain = [&](StringRef Open, StringRef Close) {
    return message(diag::RuleHelp, Explanation, Open, C.Example, Close, C.Fix);
  };
  Object Help{{"text", Explain("", "")},
              {"markdown", Explain("```c\n", "\n```")}};
  return Object{{"id", ruleName(C.Id)},
                {"shortDescription", textOf(C.Summary)},
                {"fullDescription", textOf(Explanation)},
                {"help", std::move(Help)},
                {"defaultConfiguration",
                 Object{{"level", "warning"}, {"enabled", C.Enabled}}},
                {"properties", Object{{"precision", "very-high"},
                                      {"tags", Array{"correctness"}}}}};
}

namespace {

class ResultWriter {
public:
  Object resultOf(const Finding &F, const SourceSpan &Entry);

private:
  size_t columnOf(StringRef File, SourcePoint Point);
  Object regionOf(StringRef File, SourcePoint Begin, SourcePoint End);
  Object locationOf(const SourceSpan &Span, StringRef Message);
  Array flowOf(const Finding &F, const SourceSpan &Entry);
  Object fixOf(const Note &N);
  std::string fingerprintOf(const Finding &F);

  SourceFiles Sources;
  StringMap<unsigned> Fingerprints;
};

} // namespace

/// Compilers count bytes, and SARIF code points.
size_t ResultWriter::columnOf(StringRef File, SourcePoint Point) {
  SourceLine Line = Sources.line(File, Point.Line);
  if (Line.Text.empty())
    return std::max(Point.Column, 1U);
  std::string Before =
      validUTF8(Line.Text.take_front(Line.offsetOf(Point.Column)));
  return 1 + count_if(Before, [](char C) { return (C & 0xC0) != 0x80; });
}

Object ResultWriter::regionOf(StringRef File, SourcePoint Begin,
                              SourcePoint End) {
  return Object{{"startLine", Begin.Line},
                {"startColumn", columnOf(File, Begin)},
                {"endLine", End.Line},
                {"endColumn", columnOf(File, End)}};
}

Object ResultWriter::locationOf(const SourceSpan &Span, StringRef Message) {
  Object Location{{"message", textOf(Message)}};
  if (Span.File.empty())
    return Location;
  // `#line 0` is valid C, but SARIF counts from 1.
  if (!Span.Caret.Line) {
    Location["physicalLocation"] =
        Object{{"artifactLocation", artifactOf(Span.File)},
               {"region", Object{{"startLine", 1}}}};
    return Location;
  }
  // The region starts on the caret's line, which is the one that viewers show.
  SourceLine Line = Sources.line(Span.File, Span.Caret.Line);
  SourcePoint Begin = Span.Caret, End = {Begin.Line, Begin.Column + 1};
  if (!Line.Text.empty()) {
    auto [First, Last] = underlined(Span, Line);
    Begin.Column = Line.FirstColumn + First;
    End.Column = Line.FirstColumn + Last;
  }
  Location["physicalLocation"] =
      Object{{"artifactLocation", artifactOf(Span.File)},
             {"region", regionOf(Span.File, Begin, End)}};
  return Location;
}

/// In the order in which they run: the failing call, which is the note at \p
/// Entry, the steps that lead to \p F, and \p F.
Array ResultWriter::flowOf(const Finding &F, const SourceSpan &Entry) {
  Array Steps;
  auto Add = [&](const auto &Step) {
    Steps.push_back(Object{{"location", locationOf(Step.Span, Step.Message)}});
  };
  for (const Note &N : F.Notes)
    if (N.Span.File == Entry.File && N.Span.Caret == Entry.Caret)
      Add(N);
  for (const Note &N : F.Notes)
    if (N.IsStep || F.Kind == Check::DeadBranch)
      Add(N);
  Add(F);
  return Array{
      Object{{"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}}};
}

Object ResultWriter::fixOf(const Note &N) {
  std::map<std::string, Array> ByFile;
  for (const auto &[At, Text] : N.Fix)
    ByFile[At.File].push_back(
        Object{{"deletedRegion", regionOf(At.File, At.Caret, At.Caret)},
               {"insertedContent", Object{{"text", validUTF8(Text)}}}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifactOf(File)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"description", textOf(N.Message)},
                {"artifactChanges", std::move(Changes)}};
}

/// What a baseline would know \p F by, and which of its like in the file it is.
std::string ResultWriter::fingerprintOf(const Finding &F) {
  BaselineEntry Shape = BaselineEntry::of(F, "", Sources).shape();
  std::string Hash = utohexstr(
      xxh3_64bits(join_items('\n', Shape.Function, Shape.Check, Shape.Code)),
      /*LowerCase=*/true, /*Width=*/16);
  return Hash + ":" + utostr(++Fingerprints[Hash + F.Span.File]);
}

Object ResultWriter::resultOf(const Finding &F, const SourceSpan &Entry) {
  Array Related, Fixes;
  for (auto [Index, N] : enumerate(F.Notes)) {
    Object Location = locationOf(N.Span, N.Message);
    Location["id"] = Index + 1;
    Related.push_back(std::move(Location));
    if (!N.Fix.empty() && all_of(N.Fix, [](const Note::Insertion &Piece) {
          return Piece.At.Caret.Line;
        }))
      Fixes.push_back(fixOf(N));
  }
  Object Site = locationOf(F.Span.File.empty() ? Entry : F.Span, F.Message);
  Site["logicalLocations"] = Array{Object{
      {"fullyQualifiedName", validUTF8(F.Function)}, {"kind", "function"}}};
  return Object{
      {"ruleId", ruleName(F.Kind)},
      {"ruleIndex", static_cast<unsigned>(F.Kind)},
      {"level", "warning"},
      {"message", textOf(F.Message)},
      {"locations", Array{std::move(Site)}},
      {"relatedLocations", std::move(Related)},
      {"codeFlows", flowOf(F, Entry)},
      {"fixes", std::move(Fixes)},
      // GitHub's uploader adds primaryLocationLineHash, by a rule
      // of its own.
      {"partialFingerprints", Object{{"refuteSite/v1", fingerprintOf(F)}}}};
}

/// Without this, a scan that failed would read as one that found nothing.
static Object invocationOf(ArrayRef<ScanFailure> Failures) {
  Array Errors;
  for (const ScanFailure &Failure : Failures) {
    Object File{{"artifactLocation", artifactOf(Failure.File)}};
    Errors.push_back(Object{
        {"level", "error"},
        {"message", textOf(Failure.Message)},
        {"locations", Array{Object{{"physicalLocation", std::move(File)}}}}});
  }
  return Object{{"executionSuccessful", Failures.empty()},
                {"toolExecutionNotifications", std::move(Errors)}};
}

static void printRun(json::OStream &Out, const ModuleVerdict &Result,
                     ArrayRef<ScanFailure> Failures) {
  Array Rules;
  for (const CheckInfo &C : allChecks())
    Rules.push_back(ruleOf(C));
  Out.attribute("tool",
                Object{{"driver", Object{{"name", "refute"},
                                         {"semanticVersion", Version},
                                         {"rules", std::move(Rules)}}}});
  Out.attribute("invocations", Array{invocationOf(Failures)});
  std::string Root =
      uriOf(StringRef(canonicalPath(".")).rtrim('/').str() + "/");
  Out.attribute("originalUriBaseIds",
                Object{{"SRCROOT", Object{{"uri", Root}}}});
  Out.attribute("columnKind", "unicodeCodePoints");
  // One at a time: a value takes many times the memory of its text.
  Out.attributeArray("results", [&] {
    ResultWriter Writer;
    for (const ConstructVerdict &V : Result.Functions)
      for (const Finding *F : findingsOf(V))
        Out.value(Writer.resultOf(*F, V.Span));
  });
}

void refute::printSarif(raw_ostream &OS, const ModuleVerdict &Result,
                        ArrayRef<ScanFailure> Failures) {
  json::OStream Out(OS, /*IndentSize=*/2);
  Out.object([&] {
    Out.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    Out.attribute("version", "2.1.0");
    Out.attributeArray(
        "runs", [&] { Out.object([&] { printRun(Out, Result, Failures); }); });
  });
  OS << '\n';
}
