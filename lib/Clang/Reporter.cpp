//===- Reporter.cpp - Says what was found, as Clang would -----------------===//

#include "Reporter.h"
#include "Spans.h"
#include "Suppression.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Report/Report.h"
#include "refute/Report/RequireVerified.h"
#include "refute/Report/Why.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace refute;
using Level = DiagnosticsEngine::Level;

namespace {

class Reporter {
public:
  explicit Reporter(DiagnosticsEngine &Diags)
      : Diags(Diags), SM(Diags.getSourceManager()) {}

  void remark(const SourceSpan &Span, StringRef Text) {
    say(DiagnosticsEngine::Remark, Span, Text);
  }

  void error(const Note &N, bool NeverError) {
    say(NeverError ? DiagnosticsEngine::Warning : DiagnosticsEngine::Error,
        N.Span, N.Message);
  }

  void finding(const Finding &F, bool NeverError);

private:
  void note(const Note &N);
  FileID fileNamed(StringRef Name);
  SourceLocation locate(const SourceSpan &Span, SourcePoint Point);
  SourceLocation caretOf(const SourceSpan &Span);
  DiagnosticBuilder say(Level Severity, const SourceSpan &Span, StringRef Text);

  DiagnosticsEngine &Diags;
  SourceManager &SM;
  llvm::StringMap<FileID> Files;
  /// Where the warning that is being given stands.
  SourceLocation Current;
};

} // namespace

/// The file \p Name, which is opened if this unit has not read it.
FileID Reporter::fileNamed(StringRef Name) {
  auto [Slot, IsNew] = Files.try_emplace(Name);
  if (!IsNew)
    return Slot->second;
  FileID Main = SM.getMainFileID();
  if (SM.getBufferOrFake(Main).getBufferIdentifier() == Name)
    return Slot->second = Main;
  if (OptionalFileEntryRef File = SM.getFileManager().getOptionalFileRef(Name))
    Slot->second = SM.getOrCreateFileID(*File, SrcMgr::C_User);
  return Slot->second;
}

/// \p Point of a span that has no encoding of this unit.
SourceLocation Reporter::locate(const SourceSpan &Span, SourcePoint Point) {
  if (!Point.Line)
    return {};
  // Under `#line`, names and numbers are not those of the file that was read.
  SourceLocation Near = SM.getFileLoc(Current);
  Place Warning(SM, Near);
  int Distance = int(Point.Line) - int(Warning.Point.Line);
  if (Warning.File == Span.File) {
    int Line = int(SM.getSpellingLineNumber(Near)) + Distance;
    SourceLocation Loc = SM.translateLineCol(
        SM.getFileID(Near), std::max(Line, 1), std::max(Point.Column, 1U));
    if (Place(SM, Loc).Point.Line == Point.Line)
      return Loc;
  }
  FileID File = fileNamed(Span.File);
  return File.isValid()
             ? SM.translateLineCol(File, Point.Line, std::max(Point.Column, 1U))
             : SourceLocation();
}

SourceLocation Reporter::caretOf(const SourceSpan &Span) {
  SourceLocation Loc = decodeLocation(Span.HostCaret);
  return Loc.isValid() ? Loc : locate(Span, Span.Caret);
}

DiagnosticBuilder Reporter::say(Level Severity, const SourceSpan &Span,
                                StringRef Text) {
  SourceLocation Caret = caretOf(Span);
  CharSourceRange Range =
      Span.HostBegin
          ? CharSourceRange::getTokenRange(decodeLocation(Span.HostBegin),
                                           decodeLocation(Span.HostEnd))
          : CharSourceRange::getCharRange(locate(Span, Span.Begin),
                                          locate(Span, Span.End));
  DiagnosticBuilder Builder =
      Diags.Report(Caret, Diags.getCustomDiagID(Severity, "%0"));
  if (Caret.isInvalid() && Span.Caret.Line)
    Builder << message(refute::diag::InMissingFile, Span.File, Span.Caret.Line,
                       Text);
  else
    Builder << Text;
  if (Range.isValid())
    Builder << Range;
  return Builder;
}

void Reporter::finding(const Finding &F, bool NeverError) {
  Current = caretOf(F.Span);
  Level Severity = levelOf(Diags, F.Kind, Current);
  if (Severity == DiagnosticsEngine::Ignored)
    return;
  say(NeverError ? DiagnosticsEngine::Warning : Severity, F.Span, headline(F));
  for (const Note &N : F.Notes)
    note(N);
}

void Reporter::note(const Note &N) {
  auto HintFor = [&](const Note::Insertion &Piece) {
    return FixItHint::CreateInsertion(caretOf(Piece.At), Piece.Text);
  };
  // Clang would print every line between the note and a piece that is far off.
  auto IsNear = [&](const Note::Insertion &Piece) {
    return Piece.At.File == N.Span.File &&
           Piece.At.Caret.Line == N.Span.Caret.Line;
  };
  auto Near =
      llvm::map_to_vector(llvm::make_filter_range(N.Fix, IsNear), HintFor);
  say(DiagnosticsEngine::Note, N.Span, N.Message) << ArrayRef(Near);
  for (const Note::Insertion &Piece : N.Fix)
    if (!IsNear(Piece))
      say(DiagnosticsEngine::Note, Piece.At,
          message(refute::diag::FixAlsoNeeds, StringRef(Piece.Text).trim()))
          << HintFor(Piece);
}

void refute::report(DiagnosticsEngine &Diags, const ModuleVerdict &Result,
                    const Options &Opts) {
  Reporter Output(Diags);
  for (const ConstructVerdict &V : Result.Functions) {
    for (const Finding *F : findingsOf(V))
      Output.finding(*F, Opts.NoError);
    if (remarksOnFunctions(Opts))
      Output.remark(V.Span, V.remark());
  }
  for (const Note &N : explainLines(Result, Opts))
    Output.remark(N.Span, N.Message);
  for (const Note &N : missingProofs(Result, Opts))
    Output.error(N, Opts.NoError);
}

void refute::reportTrouble(DiagnosticsEngine &Diags, Level Severity,
                           llvm::Error Cause) {
  Diags.Report(Diags.getCustomDiagID(Severity, "%0"))
      << message(refute::diag::PluginError, toString(std::move(Cause)));
}
