//===- Spans.cpp - Places and text in the source --------------------------===//

#include "Spans.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace clang;
using namespace refute;

/// Longer text would drown the message that quotes it.
static constexpr size_t MaxTextLength = 400;
static constexpr llvm::StringLiteral Ellipsis = "...";

static SourcePoint pointOf(const PresumedLoc &Loc) {
  return {Loc.getLine(), Loc.getColumn()};
}

Place::Place(const llvm::DILocation *Location) {
  if (!Location)
    return;
  Point = {Location->getLine(), Location->getColumn()};
  File = Location->getFilename();
}

Place::Place(const SourceManager &SM, SourceLocation Loc) {
  PresumedLoc Presumed = SM.getPresumedLoc(SM.getFileLoc(Loc));
  if (Presumed.isInvalid())
    return;
  Point = pointOf(Presumed);
  File = Presumed.getFilename();
  // A debug location has 16 bits for the column.
  if (!llvm::isUInt<16>(Point.Column))
    Point.Column = 0;
}

bool refute::isWritten(const SourceManager &SM, SourceLocation Loc) {
  while (SM.isMacroArgExpansion(Loc))
    Loc = SM.getImmediateSpellingLoc(Loc);
  return Loc.isValid() && Loc.isFileID();
}

SourceRange refute::writtenRange(const SourceManager &SM, SourceLocation Loc) {
  SourceLocation End = Loc;
  while (End.isMacroID())
    End = SM.isMacroArgExpansion(End)
              ? SM.getImmediateSpellingLoc(End)
              : SM.getImmediateExpansionRange(End).getEnd();
  return {SM.getFileLoc(Loc), End};
}

SourceSpan refute::spanOf(const ASTContext &Context, SourceLocation Caret,
                          SourceRange Tokens) {
  const SourceManager &SM = Context.getSourceManager();
  SourceLocation InFile = SM.getFileLoc(Caret);
  PresumedLoc Presumed = SM.getPresumedLoc(InFile);
  if (Presumed.isInvalid())
    return {};
  // Only a caret in a macro's body is worth Clang's notes on the expansion.
  bool Written = isWritten(SM, Caret);
  SourceSpan Span;
  Span.File = Presumed.getFilename();
  Span.Caret = pointOf(Presumed);
  Span.HostCaret = (Written ? InFile : Caret).getRawEncoding();

  SourceLocation Begin = SM.getFileLoc(Tokens.getBegin());
  SourceLocation Last = writtenRange(SM, Tokens.getEnd()).getEnd();
  if (Tokens.isInvalid() || Last < Begin ||
      !SM.isWrittenInSameFile(Begin, InFile) ||
      !SM.isWrittenInSameFile(Last, InFile))
    return Span;
  Span.Begin = pointOf(SM.getPresumedLoc(Begin));
  Span.End = pointOf(SM.getPresumedLoc(
      Lexer::getLocForEndOfToken(Last, 0, SM, Context.getLangOpts())));
  Span.HostBegin = (Written ? Begin : Tokens.getBegin()).getRawEncoding();
  Span.HostEnd = (Written ? Last : Tokens.getEnd()).getRawEncoding();
  return Span;
}

/// The tokens of \p Range, with one space wherever anything separates them.
static std::string joinTokens(const ASTContext &Context,
                              CharSourceRange Range) {
  const SourceManager &SM = Context.getSourceManager();
  auto [File, Offset] = SM.getDecomposedLoc(Range.getBegin());
  StringRef Buffer = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), Context.getLangOpts(),
            Buffer.begin(), Buffer.begin() + Offset, Buffer.end());
  std::string Text;
  SourceLocation Previous = Range.getBegin();
  while (Text.size() <= MaxTextLength) {
    Token Next;
    Raw.LexFromRawLexer(Next);
    if (Next.is(tok::eof) || Next.getLocation() >= Range.getEnd())
      return Text;
    if (Next.getLocation() != Previous)
      Text += ' ';
    Text += Lexer::getSpelling(Next, SM, Context.getLangOpts());
    Previous = Next.getEndLoc();
  }
  return Text + Ellipsis.str();
}

/// Whether Clang's printer, which recurses, can be trusted with \p E.
static bool isSmall(const Expr &E) {
  SmallVector<const Stmt *, 32> Nodes = {&E};
  for (size_t I = 0; I < Nodes.size() && Nodes.size() <= MaxTextLength; ++I)
    if (Nodes[I])
      llvm::append_range(Nodes, Nodes[I]->children());
  return Nodes.size() <= MaxTextLength;
}

std::string refute::textOf(const ASTContext &Context, const Expr &E) {
  const SourceManager &SM = Context.getSourceManager();
  CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(E.getSourceRange()), SM,
      Context.getLangOpts());
  if (Range.isValid())
    return joinTokens(Context, Range);
  if (!isSmall(E))
    return Ellipsis.str();
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressImplicitBase = true;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  E.printPretty(OS, nullptr, Policy, 0, " ", &Context);
  return Text;
}
