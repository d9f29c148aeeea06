//===- StatedLimits.cpp - Preconditions in comments -----------------------===//

#include "StatedLimits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/AST/Stmt.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace refute;

/// No more than this is read on either side of a declaration.
static constexpr size_t MaxBytes = 4096;

/// The comments that \p Text ends with.
static StringRef lastComments(StringRef Text) {
  StringRef Code = Text;
  for (;;) {
    Code = Code.rtrim();
    size_t Line = Code.rfind('\n') + 1, Block = Code.rfind("/*");
    if (Code.substr(Line).ltrim().starts_with("//"))
      Code = Code.take_front(Line);
    else if (Code.ends_with("*/") && Block != StringRef::npos)
      Code = Code.take_front(Block);
    else
      return Text.drop_front(Code.size());
  }
}

static void appendComments(StringRef Text, SmallVectorImpl<StringRef> &Found) {
  while (!(Text = Text.substr(Text.find('/'))).empty()) {
    if (!Text.starts_with("//") && !Text.starts_with("/*")) {
      Text = Text.drop_front();
      continue;
    }
    auto [Comment, Rest] = Text.split(Text[1] == '/' ? "\n" : "*/");
    Found.push_back(Comment);
    Text = Rest;
  }
}

static void appendCommentsOf(const FunctionDecl &F,
                             SmallVectorImpl<StringRef> &Found) {
  const SourceManager &SM = F.getASTContext().getSourceManager();
  SourceLocation Last = F.getEndLoc();
  if (const auto *Body = dyn_cast_or_null<CompoundStmt>(F.getBody());
      Body && F.doesThisDeclarationHaveABody() && !Body->body_empty())
    Last = Body->body_front()->getBeginLoc();
  auto [File, Begin] = SM.getDecomposedExpansionLoc(F.getBeginLoc());
  auto [LastFile, End] = SM.getDecomposedExpansionLoc(Last);
  std::optional<StringRef> Text = SM.getBufferDataOrNone(File);
  if (!Text || File != LastFile)
    return;
  Found.push_back(lastComments(Text->take_front(Begin).take_back(MaxBytes)));
  appendComments(Text->slice(Begin, End).take_front(MaxBytes), Found);
}

static bool demands(StringRef Sentence) {
  size_t Dots = Sentence.find("..");
  if (Dots != StringRef::npos && Dots && llvm::isDigit(Sentence[Dots - 1]))
    return true;
  return llvm::any_of(
      std::array{"must", "assum", "requir", "precondition", "limits"},
      [&](StringRef Word) { return Sentence.contains_insensitive(Word); });
}

void refute::markStatedLimits(const FunctionDecl &F,
                              MutableArrayRef<SourceParameter> Parameters) {
  SmallVector<StringRef> Comments, Sentences;
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  for (const FunctionDecl *Declaration : (Pattern ? Pattern : &F)->redecls())
    appendCommentsOf(*Declaration, Comments);
  for (StringRef Comment : Comments) {
    for (StringRef Paragraph : llvm::split(Comment, '@')) {
      if (Paragraph.starts_with("param"))
        Sentences.push_back(Paragraph);
      else
        Paragraph.split(Sentences, ". ");
    }
  }
  for (StringRef Sentence : llvm::make_filter_range(Sentences, demands))
    for (StringRef Name : identifiersIn(Sentence))
      for (SourceParameter &Parameter : Parameters)
        Parameter.HasStatedLimit |= Parameter.Name == Name;
}
