//===- Json.cpp - Verdicts as JSON ----------------------------------------===//

#include "refute/Report/Json.h"
#include "Formats.h"
#include "refute/Basic/Version.h"
#include "refute/Report/Files.h"

using namespace llvm;
using namespace refute;

/// Changes when a reader of the last version would misread this one.
static constexpr int FormatVersion = 1;

// These are in the types' own namespace, where llvm::json looks for them.
namespace refute {

static json::Object toJSON(const SourcePoint &Point) {
  return json::Object{{"line", Point.Line}, {"column", Point.Column}};
}

static json::Value toJSON(const SourceSpan &Span) {
  json::Object Json = toJSON(Span.Caret);
  Json["file"] = validUTF8(Span.File);
  if (Span.Begin.Line) {
    Json["begin"] = toJSON(Span.Begin);
    Json["end"] = toJSON(Span.End);
  }
  return Json;
}

static json::Value toJSON(const Note::Insertion &Insertion) {
  return json::Object{{"location", Insertion.At},
                      {"insert", validUTF8(Insertion.Text)}};
}

static json::Value toJSON(const Note &N) {
  return json::Object{{"location", N.Span},
                      {"message", validUTF8(N.Message)},
                      {"step", N.IsStep},
                      {"fix", N.Fix}};
}

static json::Value toJSON(const Reproducer &R) {
  return json::Object{{"program", validUTF8(R.Program)},
                      {"suffix", R.Suffix},
                      {"script", validUTF8(R.Script)},
                      {"obstacle", validUTF8(R.Obstacle)}};
}

static json::Value toJSON(const Finding &F) {
  json::Object Json{{"check", info(F.Kind).Name},
                    {"location", F.Span},
                    {"function", validUTF8(F.Function)},
                    {"message", validUTF8(F.Message)},
                    {"notes", F.Notes}};
  if (F.Replica)
    Json["reproducer"] = *F.Replica;
  return Json;
}

static json::Value toJSON(const ObligationStatus &O) {
  return json::Object{{"check", info(O.Kind).Name},
                      {"location", O.Span},
                      {"outcome", outcomeName(O.Outcome)},
                      {"reason", validUTF8(O.Reason)}};
}

static json::Value toJSON(const ConstructVerdict &V) {
  return json::Object{
      {"name", validUTF8(V.Function)},        {"location", V.Span},
      {"verdict", verdictName(V.Result)},     {"details", validUTF8(V.Details)},
      {"counterexamples", V.Counterexamples}, {"deadBranches", V.DeadBranches},
      {"obligations", V.Obligations}};
}

json::Value toJSON(const Statistics &Counts) {
  json::Object Json;
  for (const auto &[Name, Count] : Counts)
    Json[Name] = Count;
  return Json;
}

void printJson(raw_ostream &OS, const ModuleVerdict &Result) {
  json::OStream Out(OS, /*IndentSize=*/2);
  Out.object([&] {
    // One at a time: a value takes many times the memory of its text.
    Out.attributeArray("functions", [&] {
      for (const ConstructVerdict &V : Result.Functions)
        Out.value(toJSON(V));
    });
    Out.attribute("refute", Version);
    Out.attribute("statistics", toJSON(Result.Counts));
    Out.attribute("version", FormatVersion);
  });
  OS << '\n';
}

static bool fromJSON(const json::Value &Json, Check &Kind, json::Path Where) {
  for (const CheckInfo &C : allChecks())
    if (Json.getAsString() == C.Name) {
      Kind = C.Id;
      return true;
    }
  Where.report("expected a check");
  return false;
}

static bool fromJSON(const json::Value &Json, Verdict &Result,
                     json::Path Where) {
  for (Verdict V : {Verdict::Verified, Verdict::Bounded, Verdict::Undecided,
                    Verdict::Refuted})
    if (is_contained({verdictName(V), outcomeName(V)}, Json.getAsString())) {
      Result = V;
      return true;
    }
  Where.report("expected a verdict");
  return false;
}

static bool fromJSON(const json::Value &Json, SourcePoint &Point,
                     json::Path Where) {
  json::ObjectMapper In(Json, Where);
  return In && In.map("line", Point.Line) && In.map("column", Point.Column);
}

static bool fromJSON(const json::Value &Json, SourceSpan &Span,
                     json::Path Where) {
  json::ObjectMapper In(Json, Where);
  return fromJSON(Json, Span.Caret, Where) && In.map("file", Span.File) &&
         In.mapOptional("begin", Span.Begin) && In.mapOptional("end", Span.End);
}

static bool fromJSON(const json::Value &Json, Note::Insertion &Insertion,
                     json::Path Where) {
  json::ObjectMapper In(Json, Where);
  return In && In.map("location", Insertion.At) &&
         In.map("insert", Insertion.Text);
}

static bool fromJSON(const json::Value &Json, Note &N, json::Path Where) {
  json::ObjectMapper In(Json, Where);
  return In && In.map("location", N.Span) && In.map("message", N.Message) &&
         In.map("step", N.IsStep) && In.map("fix", N.Fix);
}

static bool fromJSON(const json::Value &Json, Reproducer &R, json::Path Where) {
  json::ObjectMapper In(Json, Where);
  return In && In.map("program", R.Program) && In.map("suffix", R.Suffix) &&
         In.map("script", R.Script) && In.map("obstacle", R.Obstacle);
}

static bool fromJSON(const json::Value &Json, Finding &F, json::Path Where) {
  json::ObjectMapper In(Json, Where);
  return In && In.map("check", F.Kind) && In.map("location", F.Span) &&
         In.map("function", F.Function) && In.map("message", F.Message) &&
         In.map("notes", F.Notes) && In.map("reproducer", F.Replica);
}

static bool fromJSON(const json::Value &Json, ObligationStatus &O,
                     json::Path Where) {
  json::ObjectMapper In(Json, Where);
  return In && In.map("check", O.Kind) && In.map("location", O.Span) &&
         In.map("outcome", O.Outcome) && In.map("reason", O.Reason);
}

static bool fromJSON(const json::Value &Json, ConstructVerdict &V,
                     json::Path Where) {
  json::ObjectMapper In(Json, Where);
  return In && In.map("name", V.Function) && In.map("location", V.Span) &&
         In.map("verdict", V.Result) && In.map("details", V.Details) &&
         In.map("counterexamples", V.Counterexamples) &&
         In.map("deadBranches", V.DeadBranches) &&
         In.map("obligations", V.Obligations);
}

bool fromJSON(const json::Value &Json, ModuleVerdict &Result,
              json::Path Where) {
  json::ObjectMapper In(Json, Where);
  int Found = 0;
  if (!In || !In.map("version", Found))
    return false;
  if (Found != FormatVersion) {
    Where.field("version").report("unknown version");
    return false;
  }
  return In.map("functions", Result.Functions) &&
         In.map("statistics", Result.Counts);
}

} // namespace refute
