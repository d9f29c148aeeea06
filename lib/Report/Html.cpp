//===- Html.cpp - Verdicts as one web page --------------------------------===//
//
// Page.html is the layout. This file gives it data, all of which Mustache
// escapes.
//
//===----------------------------------------------------------------------===//

#include "Formats.h"
#include "refute/Basic/Version.h"
#include "refute/Report/Report.h"
#include "refute/Report/Totals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Mustache.h"

#include <map>
#include <set>

using namespace llvm;
using namespace refute;
using json::Array;
using json::Object;

static constexpr StringLiteral Page =
#include "Page.inc"
    ;

/// Lines of source shown around each line that has something to say.
static constexpr unsigned Context = 2;
/// The most bytes shown of one line.
static constexpr size_t MaxLine = 1000;

namespace {

/// What stands on and beside one line of source.
struct Row {
  struct Mark {
    const SourceSpan *Span;
    Verdict Outcome;
  };
  std::vector<Mark> Marks;
  Array Remarks;
};

/// The lines of source that bear on one function's verdict.
class Excerpt {
public:
  Excerpt(const ConstructVerdict &V, SourceFiles &Sources);
  Array takeFiles();
  std::string checks() const { return join(Checks, " "); }

private:
  Row &show(const SourceSpan &Span);
  void add(Check Kind, const SourceSpan &Span, Verdict Outcome,
           StringRef Message, ArrayRef<Note> Notes);

  SourceFiles &Sources;
  const SourceSpan &Function;
  std::map<std::string, std::map<unsigned, Row>> Files;
  std::set<StringRef> Checks;
};

} // namespace

static std::string placeOf(const SourceSpan &Span) {
  return validUTF8(Span.File) + ":" + utostr(Span.Caret.Line);
}

Excerpt::Excerpt(const ConstructVerdict &V, SourceFiles &Sources)
    : Sources(Sources), Function(V.Span) {
  show(V.Span);
  std::set<std::tuple<StringRef, SourcePoint, Check>> Explained;
  for (const Finding *F : findingsOf(V)) {
    Explained.emplace(F->Span.File, F->Span.Caret, F->Kind);
    add(F->Kind, F->Span, Verdict::Refuted, F->Message, F->Notes);
    for (const Note &N : F->Notes)
      if (N.Span.File == V.Span.File && N.Fix.empty())
        show(N.Span);
  }
  for (const ObligationStatus &O : V.Obligations)
    if (!Explained.contains({O.Span.File, O.Span.Caret, O.Kind}))
      add(O.Kind, O.Span, O.Outcome,
          outcomeName(O.Outcome).str() + (O.Reason.empty() ? "" : ": ") +
              O.Reason,
          {});
}

Row &Excerpt::show(const SourceSpan &Span) {
  std::map<unsigned, Row> &Rows = Files[Span.File];
  unsigned Line = Span.Caret.Line;
  unsigned Last = std::min(Line + Context, Sources.lineCount(Span.File));
  unsigned First = Line > Context ? Line - Context : 1;
  // What precedes the function belongs to another.
  if (Span.File == Function.File && Line >= Function.Caret.Line)
    First = std::max(First, Function.Caret.Line);
  for (unsigned Near = First; Near <= Last; ++Near)
    Rows.try_emplace(Near);
  return Rows[Line];
}

void Excerpt::add(Check Kind, const SourceSpan &Span, Verdict Outcome,
                  StringRef Message, ArrayRef<Note> Notes) {
  Array Details;
  for (const Note &N : Notes)
    Details.push_back(Object{{"note", validUTF8(N.Message)},
                             {"at", N.Span.File == Span.File
                                        ? "line " + utostr(N.Span.Caret.Line)
                                        : placeOf(N.Span)}});
  Checks.insert(info(Kind).Name);
  Row &R = show(Span);
  R.Marks.push_back({&Span, Outcome});
  R.Remarks.push_back(Object{{"outcome", outcomeName(Outcome)},
                             {"check", info(Kind).Name},
                             {"message", validUTF8(Message)},
                             {"notes", std::move(Details)}});
}

/// \p Line in pieces, each with the worst outcome that underlines it.
static Array piecesOf(SourceLine Line, ArrayRef<Row::Mark> Marks) {
  Line.Text = Line.Text.take_front(MaxLine);
  std::vector<std::optional<Verdict>> Worst(Line.Text.size());
  for (const Row::Mark &Mark : Marks)
    for (auto [At, End] = underlined(*Mark.Span, Line); At < End; ++At)
      Worst[At] = std::max(Worst[At], std::optional(Mark.Outcome));
  Array Pieces;
  for (size_t Begin = 0, End = 0; Begin != Worst.size(); Begin = End) {
    // A piece does not end inside a character.
    while (End != Worst.size() &&
           (Worst[End] == Worst[Begin] || (Line.Text[End] & 0xC0) == 0x80))
      ++End;
    std::optional<Verdict> Outcome = Worst[Begin];
    Pieces.push_back(Object{{"text", validUTF8(Line.Text.slice(Begin, End))},
                            {"marked", Outcome.has_value()},
                            {"outcome", Outcome ? outcomeName(*Outcome) : ""}});
  }
  return Pieces;
}

Array Excerpt::takeFiles() {
  Array Result;
  for (auto &[File, Rows] : Files) {
    Array Lines;
    for (auto &[Number, R] : Rows)
      Lines.push_back(
          Object{{"number", utostr(Number)},
                 {"gap", !Lines.empty() && !Rows.contains(Number - 1)},
                 {"pieces", piecesOf(Sources.line(File, Number), R.Marks)},
                 {"remarks", std::move(R.Remarks)}});
    Result.push_back(Object{{"file", validUTF8(File)},
                            {"named", Files.size() > 1},
                            {"lines", std::move(Lines)}});
  }
  return Result;
}

static Object cardOf(const ConstructVerdict &V, SourceFiles &Sources) {
  Excerpt Shown(V, Sources);
  Array Invariants, Requires, Assuming;
  for (const std::string &Text : V.Basis.Invariants)
    Invariants.push_back(Object{{"text", validUTF8(Text)}});
  for (const std::string &Text : V.Basis.Requirements)
    Requires.push_back(Object{{"text", validUTF8(Text)}});
  for (const ProofBasis::Assumed &What : V.Basis.Assumptions)
    Assuming.push_back(Object{{"text", validUTF8(What.Text)}});
  const VerdictGroup &Group = groupOf(V);
  return Object{{"name", validUTF8(V.Function)},
                {"place", placeOf(V.Span)},
                {"outcome", outcomeName(V.Result)},
                {"group", Group.Key},
                {"title", Group.Title},
                {"summary", validUTF8(V.summary())},
                {"invariants", std::move(Invariants)},
                {"requires", std::move(Requires)},
                {"assuming", std::move(Assuming)},
                {"open", !findingsOf(V).empty()},
                {"dead", !V.DeadBranches.empty()},
                {"kinds", Shown.checks()},
                {"files", Shown.takeFiles()}};
}

void refute::printHtml(raw_ostream &OS, const ModuleVerdict &Result) {
  SourceFiles Sources;
  Array Totals, Checks;
  size_t Findings = 0;
  for (const ConstructVerdict &V : Result.Functions)
    Findings += findingsOf(V).size();
  for (auto [Group, Count] : totalsOf(Result))
    Totals.push_back(Object{{"outcome", outcomeName(Group.Result)},
                            {"group", Group.Key},
                            {"title", Group.Title},
                            {"count", utostr(Count)}});
  for (const CheckInfo &C : allChecks())
    Checks.push_back(C.Name);

  BumpPtrAllocator Memory;
  StringSaver Strings(Memory);
  mustache::MustacheContext Shared(Memory, Strings);
  auto [Head, Rest] = Page.split("{{#functions}}\n");
  auto [CardText, Tail] = Rest.split("{{/functions}}\n");
  mustache::Template(Head, Shared)
      .render(Object{{"version", Version},
                     {"findings", utostr(Findings)},
                     {"totals", std::move(Totals)},
                     {"checks", std::move(Checks)}},
              OS);
  // One at a time: a card's data takes many times the memory of its text.
  mustache::Template Card(CardText, Shared);
  for (bool IsQuiet : {false, true})
    for (const ConstructVerdict &V : Result.Functions)
      if (findingsOf(V).empty() == IsQuiet)
        Card.render(cardOf(V, Sources), OS);
  OS << Tail;
}
