//===- Document.cpp - What the editor is shown of one file ----------------===//

#include "Document.h"
#include "Fixes.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/EK9/Scan.h"
#include "refute/Report/Report.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;

/// The protocol counts from zero, and in units of UTF-16.
static lsp::Position positionOf(unsigned Line, StringRef Before) {
  int Units = 0;
  for (unsigned char Byte : validUTF8(Before))
    Units += ((Byte & 0xC0) != 0x80) + (Byte >= 0xF0);
  return {static_cast<int>(std::max(Line, 1U)) - 1, Units};
}

/// What the text report underlines.
static lsp::Range rangeOf(const SourceSpan &Span, SourceFiles &Sources) {
  SourceLine Line = Sources.line(Span.File, Span.Caret.Line);
  auto [Begin, End] = underlined(Span, Line);
  return {positionOf(Span.Caret.Line, Line.Text.take_front(Begin)),
          positionOf(Span.Caret.Line, Line.Text.take_front(End))};
}

/// The word at the caret of \p Span.
static lsp::Range wordAt(const SourceSpan &Span, SourceFiles &Sources) {
  SourceLine Line = Sources.line(Span.File, Span.Caret.Line);
  size_t Begin = Line.offsetOf(Span.Caret.Column);
  size_t End = Line.Text.find_first_of("( \t", Begin + 1);
  return {positionOf(Span.Caret.Line, Line.Text.take_front(Begin)),
          positionOf(Span.Caret.Line, Line.Text.take_front(End))};
}

Document::Document(lsp::URIForFile Uri)
    : Uri(std::move(Uri)), Path(canonicalPath(this->Uri.file())),
      Name(displayPath(Path)) {}

void Document::clear() {
  Warnings.clear();
  Verdicts.clear();
}

bool Document::holds(const SourceSpan &Span) const { return Span.File == Name; }

/// The editor may know this file by a link.
lsp::URIForFile Document::uriOf(StringRef File) const {
  return File == Name ? Uri
                      : expectedToOptional(
                            lsp::URIForFile::fromFile(canonicalPath(File)))
                            .value_or(Uri);
}

/// A comment for the end of the line of \p F, unless that would change the
/// code.
static std::optional<lsp::TextEdit> suppressionOf(const Finding &F,
                                                  SourceFiles &Sources) {
  StringRef Line = Sources.line(F.Span.File, F.Span.Caret.Line).Text.rtrim();
  if (Line.empty() || Line.contains("R\"") || ek9::isSourceFile(F.Span.File))
    return std::nullopt;
  bool Continues = Line.consume_back("\\");
  return lsp::TextEdit{
      positionOf(F.Span.Caret.Line, Line),
      formatv(Continues ? "/* NOLINT({0}) */ " : " // NOLINT({0})",
              ruleName(F.Kind))};
}

void Document::addActions(const Finding &F, SourceFiles &Sources,
                          Warning &To) const {
  auto Offer = [&](StringRef Title) -> auto & {
    lsp::CodeAction &Action = To.Actions.emplace_back();
    Action.title = validUTF8(Title);
    Action.kind = lsp::CodeAction::kQuickFix;
    Action.diagnostics = {To.Shown};
    return Action.edit.emplace().changes[Uri.uri().str()];
  };
  // Another file may have unsaved changes.
  auto IsHere = [&](const Note::Insertion &Piece) { return holds(Piece.At); };
  for (const Note &N : F.Notes) {
    if (!hasUsableFix(N, Sources) || !all_of(N.Fix, IsHere))
      continue;
    std::vector<lsp::TextEdit> &Edits = Offer(N.Message);
    for (auto [At, Text] : N.Fix) {
      SourceLine Line = Sources.line(At.File, At.Caret.Line);
      // Editors give new lines the file's own endings.
      erase(Text, '\r');
      Edits.push_back(
          {positionOf(At.Caret.Line,
                      Line.Text.take_front(Line.offsetOf(At.Caret.Column))),
           validUTF8(Text)});
    }
  }
  if (auto Comment = suppressionOf(F, Sources); Comment && holds(F.Span))
    Offer(message(diag::SuppressAction, ruleName(F.Kind))).push_back(*Comment);
}

void Document::addFinding(const Finding &F, SourceFiles &Sources) {
  auto Call = find_if(F.Notes,
                      [&](const Note &N) { return N.IsStep && holds(N.Span); });
  if (!holds(F.Span) && Call == F.Notes.end())
    return;
  Warning &Added = Warnings.emplace_back();
  lsp::Diagnostic &Shown = Added.Shown;
  Shown.range = rangeOf(holds(F.Span) ? F.Span : Call->Span, Sources);
  Shown.severity = lsp::DiagnosticSeverity::Warning;
  Shown.source = "refute";
  Shown.message = validUTF8(headline(F));
  Shown.relatedInformation.emplace();
  // Many editors show nothing but the message, so it has the notes too.
  auto AddNote = [&](const SourceSpan &Span, StringRef Text) {
    Shown.message += validUTF8(
        formatv("\n{0}:{1}: {2}", Span.File, Span.Caret.Line, Text).str());
    Shown.relatedInformation->emplace_back(
        lsp::Location(uriOf(Span.File), rangeOf(Span, Sources)),
        validUTF8(Text));
  };
  if (!holds(F.Span))
    AddNote(F.Span, diag::FailsHere);
  for (const Note &N : F.Notes)
    AddNote(N.Span, N.Message);
  addActions(F, Sources, Added);
}

void Document::addResult(const ModuleVerdict &Result) {
  SourceFiles Sources;
  for (const ConstructVerdict &V : Result.Functions) {
    for (const Finding *F : findingsOf(V))
      addFinding(*F, Sources);
    if (holds(V.Span))
      Verdicts.emplace_back(wordAt(V.Span, Sources)).contents = {
          lsp::MarkupKind::PlainText, validUTF8(V.remark())};
  }
}

void Document::addMessage(StringRef Text, lsp::DiagnosticSeverity Severity) {
  lsp::Diagnostic &Shown = Warnings.emplace_back().Shown;
  Shown.severity = Severity;
  Shown.source = "refute";
  Shown.message = validUTF8(Text.trim());
}

lsp::PublishDiagnosticsParams Document::diagnostics() const {
  lsp::PublishDiagnosticsParams All(Uri, Version);
  for (const Warning &W : Warnings)
    All.diagnostics.push_back(W.Shown);
  return All;
}

std::vector<lsp::CodeAction> Document::actions(lsp::Range Lines) const {
  std::vector<lsp::CodeAction> Offered;
  for (const Warning &W : Warnings)
    if (int Line = W.Shown.range.start.line;
        !IsEdited && Lines.start.line <= Line && Line <= Lines.end.line)
      append_range(Offered, W.Actions);
  return Offered;
}

std::optional<lsp::Hover> Document::hover(lsp::Position At) const {
  std::optional<lsp::Hover> Found;
  // The instances of a template share its name.
  for (const lsp::Hover &Verdict : Verdicts) {
    if (!Verdict.range || !Verdict.range->contains(At))
      continue;
    if (Found)
      Found->contents.value += "\n" + Verdict.contents.value;
    else
      Found = Verdict;
  }
  return Found;
}
