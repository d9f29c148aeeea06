//===- Text.cpp - Findings as a compiler prints them ----------------------===//

#include "Formats.h"
#include "refute/Report/Report.h"
#include "refute/Report/Why.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;
using namespace refute;

/// A snippet shows at most so many bytes on each side of the caret.
static constexpr size_t Reach = 120;
static constexpr size_t TabStop = 8;

namespace {

/// A line of source as a terminal shows it, and the marks that go below it.
struct Snippet {
  std::string Text, Marks;

  /// Adds the first character of \p Rest, and returns its length in bytes.
  /// What a terminal would obey, or could not show, becomes a question mark.
  size_t add(StringRef Rest, char Mark, char Filler) {
    StringRef Character = Rest.take_front(getNumBytesForUTF8(Rest.front()));
    int Width = sys::unicode::columnWidthUTF8(Character);
    if (Rest.front() == '\t') {
      Width = TabStop - Marks.size() % TabStop;
      Text.append(Width, ' ');
    } else if (Width < 0) {
      if (Width == sys::unicode::ErrorInvalidUTF8)
        Character = Character.take_front();
      Width = 1;
      Text += '?';
    } else {
      Text += Character;
    }
    if (Width) {
      Marks += Mark;
      Marks.append(Width - 1, Filler);
    }
    return Character.size();
  }
};

class TextPrinter {
public:
  explicit TextPrinter(raw_ostream &OS) : OS(OS) {}

  void print(const SourceSpan &Span, StringRef Level,
             raw_ostream::Colors Colour, StringRef Message);

private:
  void printSnippet(const SourceSpan &Span);

  raw_ostream &OS;
  SourceFiles Sources;
  SourceSpan Last;
};

} // namespace

void TextPrinter::printSnippet(const SourceSpan &Span) {
  SourceLine Line = Sources.line(Span.File, Span.Caret.Line);
  if (Line.Text.empty())
    return;
  size_t Caret = Line.offsetOf(Span.Caret.Column);
  auto [Begin, End] = underlined(Span, Line);
  size_t At = Caret - std::min(Caret, Reach);
  Snippet Shown{At ? "..." : "", At ? "   " : ""};
  while (At < std::min(Line.Text.size(), Caret + Reach)) {
    char Filler = At >= Begin && At < End ? '~' : ' ';
    At += Shown.add(Line.Text.substr(At), At == Caret ? '^' : Filler, Filler);
  }
  if (Caret == Line.Text.size())
    Shown.Marks += '^';
  std::string Number = formatv("{0,5}", Span.Caret.Line);
  OS << Number << " | " << Shown.Text
     << (At < Line.Text.size() ? "...\n" : "\n");
  OS.indent(Number.size()) << " | ";
  OS.changeColor(raw_ostream::GREEN, /*Bold=*/true)
      << StringRef(Shown.Marks).rtrim();
  OS.resetColor() << '\n';
}

void TextPrinter::print(const SourceSpan &Span, StringRef Level,
                        raw_ostream::Colors Colour, StringRef Message) {
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
  if (!Span.File.empty())
    OS << Span.File << ':' << Span.Caret.Line << ':' << Span.Caret.Column
       << ": ";
  OS.changeColor(Colour, /*Bold=*/true) << Level << ": ";
  OS.resetColor() << Message << '\n';
  // As in Clang, a note does not show again what was just shown.
  if (Level != "note" || Span.File != Last.File || Span.Caret != Last.Caret)
    printSnippet(Span);
  Last = Span;
}

void refute::printText(raw_ostream &OS, const ModuleVerdict &Result,
                       bool Remarks) {
  TextPrinter Printer(OS);
  for (const ConstructVerdict &V : Result.Functions) {
    for (const Finding *F : findingsOf(V)) {
      Printer.print(F->Span, "warning", raw_ostream::MAGENTA, headline(*F));
      for (const Note &N : F->Notes)
        Printer.print(N.Span, "note", raw_ostream::CYAN, N.Message);
    }
    if (Remarks)
      Printer.print(V.Span, "remark", raw_ostream::BLUE, V.remark());
  }
}

void refute::printRemarks(raw_ostream &OS, ArrayRef<Note> Remarks) {
  TextPrinter Printer(OS);
  for (const Note &N : Remarks)
    Printer.print(N.Span, "remark", raw_ostream::BLUE, N.Message);
}

void refute::printSourceError(raw_ostream &OS, const SourceSpan &Span,
                              StringRef Message) {
  TextPrinter(OS).print(Span, "error", raw_ostream::RED, Message);
}
