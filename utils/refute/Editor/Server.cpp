//===- Server.cpp - The language server -----------------------------------===//
//
// It scans what is saved, as the command does, and answers one message at a
// time. Only the summaries of a large project are made in the background.
//
//===----------------------------------------------------------------------===//

#include "Server.h"
#include "Background.h"
#include "CheckedInput.h"
#include "Document.h"
#include "Scan.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Version.h"
#include "refute/Report/Filter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;
using json::Object;
using lsp::Callback;

namespace {

class Server {
public:
  Server(const CommandLine &Line, lsp::MessageHandler &Messages);

  bool wasShutDown() const { return WasShutDown; }

private:
  /// LLVM has no type for `didSave`, which names its document as this does.
  using DocumentParams = lsp::DidCloseTextDocumentParams;

  void initialize(const lsp::NoParams &, Callback<json::Value> Reply);
  void shutDown(const lsp::NoParams &, Callback<json::Value> Reply);
  void open(const lsp::DidOpenTextDocumentParams &Opened);
  void change(const lsp::DidChangeTextDocumentParams &Changed);
  void save(const DocumentParams &Saved);
  void close(const DocumentParams &Closed);
  void hover(const lsp::TextDocumentPositionParams &At,
             Callback<std::optional<lsp::Hover>> Reply);
  void offerActions(const lsp::CodeActionParams &At,
                    Callback<std::vector<lsp::CodeAction>> Reply);

  /// Null if it is not open.
  Document *find(const lsp::URIForFile &Uri);
  std::string databaseOf(const Document &D) const;
  void refresh(const Document &Cause);
  Error scan(StringRef Database, ArrayRef<Document *> Some, bool Proves);

  const CommandLine &Line;
  /// Asking a compiler takes as long as parsing a small file.
  Toolchains Compilers;
  lsp::OutgoingNotification<lsp::PublishDiagnosticsParams> Publish;
  std::map<lsp::URIForFile, Document> Documents;
  /// The same with verdicts. Proofs take longer than warnings should, so they
  /// wait for the first hover after a scan.
  std::map<lsp::URIForFile, Document> Proved;
  Background Summaries;
  bool WasShutDown = false;
};

} // namespace

Server::Server(const CommandLine &Line, lsp::MessageHandler &Messages)
    : Line(Line), Compilers(Line),
      Publish(Messages.outgoingNotification<lsp::PublishDiagnosticsParams>(
          "textDocument/publishDiagnostics")) {
  Messages.method("initialize", this, &Server::initialize);
  Messages.method("shutdown", this, &Server::shutDown);
  Messages.notification("textDocument/didOpen", this, &Server::open);
  Messages.notification("textDocument/didChange", this, &Server::change);
  Messages.notification("textDocument/didSave", this, &Server::save);
  Messages.notification("textDocument/didClose", this, &Server::close);
  Messages.method("textDocument/hover", this, &Server::hover);
  Messages.method("textDocument/codeAction", this, &Server::offerActions);
}

void Server::initialize(const lsp::NoParams &, Callback<json::Value> Reply) {
  Object Sync{
      {"openClose", true},
      {"change", static_cast<int>(lsp::TextDocumentSyncKind::Incremental)},
      {"save", Object{{"includeText", false}}}};
  Reply(Object{{"serverInfo", Object{{"name", "refute"}, {"version", Version}}},
               {"capabilities", Object{{"textDocumentSync", std::move(Sync)},
                                       {"hoverProvider", true},
                                       {"codeActionProvider", true}}}});
}

void Server::shutDown(const lsp::NoParams &, Callback<json::Value> Reply) {
  WasShutDown = true;
  Reply(nullptr);
}

Document *Server::find(const lsp::URIForFile &Uri) {
  auto Found = Documents.find(Uri);
  return Found == Documents.end() ? nullptr : &Found->second;
}

/// \p Text without what an editor changes as it loads a file: the encoding, and
/// the ends of the lines and of the file.
static std::string asLoaded(StringRef Text) {
  std::string Plain = Text.rtrim().str();
  erase_if(Plain, [](char C) { return !isASCII(C) || C == '\r'; });
  return Plain;
}

void Server::open(const lsp::DidOpenTextDocumentParams &Opened) {
  const lsp::TextDocumentItem &Item = Opened.textDocument;
  Document &D =
      Documents.insert_or_assign(Item.uri, Document(Item.uri)).first->second;
  D.Version = Item.version;
  std::optional<std::string> Saved =
      expectedToOptional(readText("source file", D.path()));
  D.IsEdited = !Saved || asLoaded(*Saved) != asLoaded(Item.text);
  refresh(D);
}

void Server::change(const lsp::DidChangeTextDocumentParams &Changed) {
  if (Document *D = find(Changed.textDocument.uri)) {
    D->Version = Changed.textDocument.version;
    D->IsEdited = true;
  }
}

void Server::save(const DocumentParams &Saved) {
  if (Document *D = find(Saved.textDocument.uri)) {
    D->IsEdited = false;
    refresh(*D);
  }
}

void Server::close(const DocumentParams &Closed) {
  if (Document *D = find(Closed.textDocument.uri)) {
    D->clear();
    Publish(D->diagnostics());
    Documents.erase(Closed.textDocument.uri);
  }
}

void Server::hover(const lsp::TextDocumentPositionParams &At,
                   Callback<std::optional<lsp::Hover>> Reply) {
  const lsp::URIForFile &Uri = At.textDocument.uri;
  const Document *D = find(Uri);
  if (!D || D->IsEdited)
    return Reply(std::nullopt);
  auto [Entry, IsNew] = Proved.try_emplace(Uri, Uri);
  // The scan for warnings has shown any problem.
  if (IsNew)
    consumeError(scan(databaseOf(*D), &Entry->second, /*Proves=*/true));
  Reply(Entry->second.hover(At.position));
}

void Server::offerActions(const lsp::CodeActionParams &At,
                          Callback<std::vector<lsp::CodeAction>> Reply) {
  const Document *D = find(At.textDocument.uri);
  Reply(D ? D->actions(At.range) : std::vector<lsp::CodeAction>());
}

/// The one that `-p` names, or else the one that clangd would find; may be
/// empty.
std::string Server::databaseOf(const Document &D) const {
  if (!Line.Database.empty())
    return Line.Database;
  for (StringRef Folder = sys::path::parent_path(D.path()); !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    for (StringRef Name :
         {"/compile_commands.json", "/build/compile_commands.json"})
      if (sys::fs::exists(Folder + Name))
        return canonicalPath(Folder + Name);
  return "";
}

Error Server::scan(StringRef Database, ArrayRef<Document *> Some, bool Proves) {
  CommandLine Asked = Line;
  Asked.Database = Database;
  Asked.Files.clear();
  for (const Document *D : Some)
    Asked.Files.push_back(D->path());
  if (Proves)
    Asked.Options.emplace_back("verdicts");
  Compilers.forgetFailures();
  Expected<Scan> Done = runScan(Asked, Compilers);
  if (!Done)
    return Done.takeError();
  if (Done->Out.Postponed) {
    Summaries.summarize(Asked, Compilers);
    Done->Out.Assumptions.insert(message(diag::Postponed, Done->Out.Postponed));
  }
  ModuleVerdict Result = merge(std::move(Done->Out.Modules));
  // Opening a file must not accept its findings.
  Done->Overall.WriteBaseline.clear();
  if (Error Cause = filterFindings(Result, Done->Overall, Coverage::Part))
    return Cause;
  for (Document *D : Some) {
    D->addResult(Result);
    std::string Name = displayPath(D->path());
    for (const ScanFailure &Failure : Done->Out.Failures)
      if (Failure.File == Name)
        D->addMessage(Failure.Message + "\n" + Failure.Details,
                      lsp::DiagnosticSeverity::Warning);
    for (const std::string &Assumption : Done->Out.Assumptions)
      D->addMessage(Assumption, lsp::DiagnosticSeverity::Information);
  }
  return Error::success();
}

/// Scans \p Cause, and the other saved documents of its project, whose callees
/// it may hold.
void Server::refresh(const Document &Cause) {
  Proved.clear();
  std::string Database = databaseOf(Cause);
  std::vector<Document *> Some;
  for (Document &D : make_second_range(Documents))
    if (!D.IsEdited &&
        (&D == &Cause || (!Database.empty() && databaseOf(D) == Database))) {
      D.clear();
      Some.push_back(&D);
    }
  if (Some.empty())
    return;
  std::string Problem = toString(scan(Database, Some, /*Proves=*/false));
  for (Document *D : Some) {
    if (!Problem.empty())
      D->addMessage(Problem, lsp::DiagnosticSeverity::Warning);
    Publish(D->diagnostics());
  }
}

bool refute::serve(const CommandLine &Line) {
  auto Owned = std::make_unique<CheckedInput>(stdin);
  CheckedInput &Input = *Owned;
  lsp::JSONTransport Transport(std::move(Owned), outs());
  Input.answerThrough(Transport);
  lsp::MessageHandler Messages(Transport);
  Server Editor(Line, Messages);
  // It is an error to LLVM that the input ends.
  consumeError(Transport.run(Messages));
  return Editor.wasShutDown();
}
