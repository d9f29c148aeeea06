//===- Json.cpp - Verdicts as JSON ----------------------------------------===//

#include "Formats.h"
#include "refute/Basic/Version.h"
#include "refute/Report/Files.h"
#include "refute/Report/Totals.h"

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

static json::Array listOf(ArrayRef<std::string> Texts) {
  return json::Array(map_range(Texts, validUTF8));
}

static json::Value toJSON(const RepeatedCall &Call) {
  return json::Object{{"function", validUTF8(Call.Function)},
                      {"arguments", listOf(Call.Arguments)},
                      {"times", Call.Times}};
}

static json::Value toJSON(const Finding &F) {
  json::Object Json{{"check", info(F.Kind).Name},
                    {"location", F.Span},
                    {"function", validUTF8(F.Function)},
                    {"message", validUTF8(F.Message)},
                    {"notes", F.Notes}};
  if (!F.Calls.empty())
    Json["calls"] = F.Calls;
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
  json::Array Assuming;
  for (const ProofBasis::Assumed &What : V.Basis.Assumptions)
    Assuming.push_back(validUTF8(What.Text));
  return json::Object{{"name", validUTF8(V.Function)},
                      {"location", V.Span},
                      {"verdict", verdictName(V.Result)},
                      {"group", groupOf(V).Key},
                      {"details", validUTF8(V.details())},
                      {"sites", V.Obligations.size()},
                      {"invariants", listOf(V.Basis.Invariants)},
                      {"requires", listOf(V.Basis.Requirements)},
                      {"assuming", std::move(Assuming)},
                      {"counterexamples", V.Counterexamples},
                      {"deadBranches", V.DeadBranches},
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
    Out.attributeObject("totals", [&] {
      for (auto [Group, Count] : totalsOf(Result))
        Out.attribute(Group.Key, Count);
    });
    Out.attribute("version", FormatVersion);
  });
  OS << '\n';
}

} // namespace refute
