//===- Document.h - What the editor is shown of one file --------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_EDITOR_DOCUMENT_H
#define REFUTE_UTILS_REFUTE_EDITOR_DOCUMENT_H

#include "refute/Basic/Verdict.h"
#include "refute/Report/Files.h"
#include "llvm/Support/LSP/Protocol.h"

namespace refute {

/// The results of the last scan of a file, in the protocol's terms.
class Document {
public:
  explicit Document(llvm::lsp::URIForFile Uri);

  /// Canonical.
  const std::string &path() const { return Path; }

  /// Forgets the last scan.
  void clear();
  /// Takes what bears on this file: the findings in it, those elsewhere that
  /// its calls lead to, and the verdicts of its functions.
  void addResult(const ModuleVerdict &Result);
  /// Shows at the top of the file something about the scan itself.
  void addMessage(llvm::StringRef Text, llvm::lsp::DiagnosticSeverity Severity);

  llvm::lsp::PublishDiagnosticsParams diagnostics() const;
  /// The fixes and suppressions of the warnings on \p Lines.
  std::vector<llvm::lsp::CodeAction> actions(llvm::lsp::Range Lines) const;
  std::optional<llvm::lsp::Hover> hover(llvm::lsp::Position At) const;

  int64_t Version = 0;
  /// Whether the editor's text differs from the file, so that places in the one
  /// mean nothing in the other.
  bool IsEdited = false;

private:
  struct Warning {
    llvm::lsp::Diagnostic Shown;
    std::vector<llvm::lsp::CodeAction> Actions;
  };

  bool holds(const SourceSpan &Span) const;
  llvm::lsp::URIForFile uriOf(llvm::StringRef File) const;
  void addFinding(const Finding &F, SourceFiles &Sources);
  void addActions(const Finding &F, SourceFiles &Sources, Warning &To) const;

  llvm::lsp::URIForFile Uri;
  std::string Path;
  /// The name that results have for the file.
  std::string Name;
  std::vector<Warning> Warnings;
  std::vector<llvm::lsp::Hover> Verdicts;
};

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_EDITOR_DOCUMENT_H
