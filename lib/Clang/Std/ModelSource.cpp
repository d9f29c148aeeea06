//===- ModelSource.cpp - Has Clang read the models ------------------------===//

#include "ModelSource.h"
#include "../LateParser.h"
#include "refute/Basic/Containers.h"
#include "clang/Lex/Lexer.h"
#include "clang/Parse/Parser.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace refute;

static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> Files[] = {
#include "ModelFiles.inc"
};

/// The tokens of \p File, with no macro expanded.
static std::vector<Token> tokensOf(Preprocessor &PP, FileID File) {
  const SourceManager &SM = PP.getSourceManager();
  Lexer Raw(File, SM.getBufferOrFake(File), SM, PP.getLangOpts());
  std::vector<Token> Tokens;
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);
       Tokens.push_back(Next))
    if (Next.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Next);
  return Tokens;
}

/// Has C++98 take three more keywords, or gives them back.
static void setKeywords(Preprocessor &PP, bool AreKeywords) {
  if (PP.getLangOpts().CPlusPlus11)
    return;
  for (tok::TokenKind Kind :
       {tok::kw_constexpr, tok::kw_decltype, tok::kw_nullptr}) {
    IdentifierInfo &Name = *PP.getIdentifierInfo(tok::getKeywordSpelling(Kind));
    if (AreKeywords)
      Name.revertIdentifierToTokenID(Kind);
    else
      Name.revertTokenIDToIdentifier();
  }
}

void ModelSource::parse(StringRef File, StringRef Text) {
  llvm::TimeTraceScope Trace("Refute parse model", File);
  std::string Constants;
  if (!Namespace)
    Constants = llvm::formatv(
        "const bool IsLibCxx = {0}; const unsigned long long MostBytes = {1}; ",
        Classes.isLibCxx(),
        mostContainerBytes(
            Actions.Context.getTargetInfo().getPointerWidth(LangAS::Default)));
  FileID Id = Actions.getSourceManager().createFileID(
      llvm::MemoryBuffer::getMemBufferCopy(
          ("namespace __refute { " + Constants + Text + "}\n").str(),
          ("<refute>/" + File).str()),
      SrcMgr::C_System);
  setKeywords(Actions.getPreprocessor(), true);
  // A file uses few members of a model, so their bodies are parsed on demand.
  // C++98 would by then have lost the keywords that it borrows.
  LangOptions Delaying = Actions.getLangOpts();
  Delaying.DelayedTemplateParsing = Delaying.CPlusPlus11;
  llvm::SaveAndRestore Language(
      const_cast<LangOptions &>(Actions.getLangOpts()), Delaying);
  DiagnosticErrorTrap Errors(Actions.getDiagnostics());
  readLate(Actions, tokensOf(Actions.getPreprocessor(), Id),
           /*ExpandsMacros=*/false, [&](Parser &Reader) {
             Parser::DeclGroupPtrTy Group;
             auto Imports = Sema::ModuleImportState::NotACXX20Module;
             Reader.ParseTopLevelDecl(Group, Imports);
             if (!Namespace && Group && Group.get().isSingleDecl())
               Namespace = dyn_cast<NamespaceDecl>(Group.get().getSingleDecl());
           });
  setKeywords(Actions.getPreprocessor(), false);
  IsBroken |= Errors.hasErrorOccurred();
}

void ModelSource::load(const CxxClass &Class) {
  SmallVector<StringRef, 3> Needed = {"Support.h"};
  if (Class.Layout == CxxLayout::Vector)
    Needed.append({"Block.h", "Vector.h"});
  else if (Class.Layout == CxxLayout::String)
    Needed.append({"Block.h", "String.h"});
  else if (Class.Layout == CxxLayout::Stream)
    Needed.append({"Block.h", "Stream.h"});
  else
    Needed.push_back(Class.isReplaced() ? "Chain.h" : "Checked.h");
  if (Class.Model.ends_with("Map"))
    Needed.push_back("Map.h");
  for (StringRef Name : Needed)
    if (Parsed.insert(Name).second)
      parse(Name, llvm::find_if(Files, [&](const auto &File) {
                    return File.first == Name;
                  })->second);
}

QualType ModelSource::instantiate(StringRef Name, QualType Argument) {
  ASTContext &Context = Actions.Context;
  auto *Template = Namespace && !IsBroken
                       ? Namespace->lookup(&Context.Idents.get(Name))
                             .find_first<TemplateDecl>()
                       : nullptr;
  if (!Template)
    return {};
  SourceLocation Loc = Template->getLocation();
  TemplateArgumentListInfo Arguments(Loc, Loc);
  Arguments.addArgument(
      Actions.getTrivialTemplateArgumentLoc(Argument, {}, Loc));
  QualType Type = Actions.CheckTemplateIdType(
      ElaboratedTypeKeyword::None, TemplateName(Template), Loc, Arguments,
      nullptr, /*ForNestedNameSpecifier=*/false);
  return !Type.isNull() && Actions.isCompleteType(Loc, Type) ? Type
                                                             : QualType();
}

bool ModelSource::contains(const Decl &D) const {
  return Namespace && Namespace->Encloses(D.getDeclContext());
}

QualType ModelSource::link() const {
  ASTContext &Context = Actions.Context;
  return Context.getCanonicalTagType(
      Namespace->lookup(&Context.Idents.get("Link")).find_first<TagDecl>());
}
