//===- Suppression.cpp - Where the user switched checks off ---------------===//

#include "Suppression.h"
#include "BodyIndex.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace clang;
using namespace refute;
using LineRegion = Suppressions::Region<unsigned>;
using TokenRegion = Suppressions::Region<SourceLocation>;

DiagnosticsEngine::Level refute::levelOf(const DiagnosticsEngine &Diags,
                                         Check C, SourceLocation Loc) {
  SmallVector<diag::kind, 8> Members;
  Diags.getDiagnosticIDs()->getDiagnosticsInGroup(diag::Flavor::WarningOrError,
                                                  info(C).Follows, Members);
  return Diags.getDiagnosticLevel(
      Members.front(), Diags.getSourceManager().getExpansionLoc(Loc));
}

/// The checks that match \p Patterns, such as `refute-shift` or `refute-*`. An
/// empty list names every check.
static CheckSet checksNamed(ArrayRef<StringRef> Patterns) {
  CheckSet Named;
  for (const CheckInfo &C : allChecks())
    Named.set(C.Id, Patterns.empty());
  for (StringRef Pattern : Patterns) {
    Pattern = Pattern.trim();
    std::optional<llvm::GlobPattern> Glob =
        llvm::expectedToOptional(llvm::GlobPattern::create(Pattern));
    for (const CheckInfo &C : allChecks())
      if (Pattern == "refute" || Pattern == C.Name ||
          (Glob && Glob->match(("refute-" + C.Name).str())))
        Named.set(C.Id, true);
  }
  return Named;
}

template <typename Range>
static void addRegions(const SourceManager &SM, Range &&Attributes,
                       SourceRange Extent, std::vector<TokenRegion> &Regions) {
  for (const Attr *A : Attributes)
    if (const auto *Suppress = dyn_cast<SuppressAttr>(A);
        Suppress && !Suppress->isGSL())
      Regions.push_back(
          {SM.getFileLoc(Extent.getBegin()),
           writtenRange(SM, Extent.getEnd()).getEnd(),
           checksNamed(llvm::to_vector(Suppress->diagnosticIdentifiers()))});
}

/// What the attributes on \p D, and on the statements in it, switch off.
static std::vector<TokenRegion> attributeRegions(const SourceManager &SM,
                                                 const Decl &D) {
  std::vector<TokenRegion> Regions;
  // A region without an extent covers all that belongs to the declaration.
  if (isa<NamespaceDecl>(D))
    addRegions(SM, D.attrs(), {}, Regions);
  else
    for (const Decl *Declaration : D.redecls())
      addRegions(SM, Declaration->attrs(), {}, Regions);
  BodyIndex Body(D);
  for (const StmtNode &N : Body.nodes()) {
    if (const auto *Attributed = dyn_cast<AttributedStmt>(N.S))
      addRegions(SM, Attributed->getAttrs(), N.S->getSourceRange(), Regions);
    else if (const auto *Declarations = dyn_cast<DeclStmt>(N.S))
      for (const Decl *Local : Declarations->decls())
        addRegions(SM, Local->attrs(), Local->getSourceRange(), Regions);
  }
  return Regions;
}

bool Suppressions::hasAttribute(const Decl &Definition, SourceLocation Loc,
                                Check C) {
  const SourceManager &SM = Context.getSourceManager();
  Loc = SM.getFileLoc(Loc);
  for (const Decl *D = &Definition; !isa<TranslationUnitDecl>(D);
       D = cast<Decl>(D->getLexicalDeclContext())) {
    auto [Slot, IsNew] = Attributes.try_emplace(D);
    if (IsNew)
      Slot->second = attributeRegions(SM, *D);
    for (const TokenRegion &R : Slot->second)
      if (R.Off.contains(C) &&
          (R.First.isInvalid() || SM.isPointWithin(Loc, R.First, R.Last)))
        return true;
  }
  return false;
}

/// The checks in the parentheses that \p Rest may start with.
static CheckSet checksAfterMarker(StringRef Rest) {
  SmallVector<StringRef> Patterns;
  if (Rest.consume_front("("))
    Rest.take_until([](char C) { return C == ')' || C == '\n'; })
        .split(Patterns, ',');
  return checksNamed(Patterns);
}

/// What the markers in \p File switch off, as clang-tidy reads them.
static std::vector<LineRegion> commentRegions(const SourceManager &SM,
                                              FileID File) {
  static constexpr llvm::StringLiteral Marker = "NOLINT";
  StringRef Text = SM.getBufferData(File);
  std::vector<LineRegion> Regions, Open;
  for (size_t At = Text.find(Marker); At != StringRef::npos;
       At = Text.find(Marker, At + 1)) {
    StringRef Rest = Text.substr(At + Marker.size());
    StringRef Suffix = Rest.take_while(llvm::isAlpha);
    unsigned Line = SM.getLineNumber(File, At);
    LineRegion R{Line, Line, checksAfterMarker(Rest.substr(Suffix.size()))};
    if (Suffix.empty()) {
      Regions.push_back(R);
    } else if (Suffix == "NEXTLINE") {
      Regions.push_back({Line + 1, Line + 1, R.Off});
    } else if (Suffix == "BEGIN") {
      Open.push_back(R);
    } else if (Suffix == "END" && !Open.empty()) {
      Regions.push_back({Open.back().First, Line, Open.back().Off});
      Open.pop_back();
    }
  }
  return Regions;
}

bool Suppressions::hasComment(SourceLocation Loc, Check C) {
  const SourceManager &SM = Context.getSourceManager();
  // The comment may stand in the definition of a macro, or at any use of it.
  for (;; Loc = SM.getImmediateExpansionRange(Loc).getBegin()) {
    auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
    auto [Slot, IsNew] = Comments.try_emplace(File);
    if (IsNew)
      Slot->second = commentRegions(SM, File);
    unsigned Line = Slot->second.empty() ? 0 : SM.getLineNumber(File, Offset);
    for (const LineRegion &R : Slot->second)
      if (R.First <= Line && Line <= R.Last && R.Off.contains(C))
        return true;
    if (Loc.isFileID())
      return false;
  }
}

bool Suppressions::covers(const Decl &Definition, SourceLocation Loc, Check C) {
  if (Loc.isInvalid())
    return false;
  const DiagnosticsEngine &Diags = Context.getDiagnostics();
  return (!Diags.getIgnoreAllWarnings() &&
          levelOf(Diags, C, Loc) == DiagnosticsEngine::Ignored) ||
         hasComment(Loc, C) || hasAttribute(Definition, Loc, C);
}
