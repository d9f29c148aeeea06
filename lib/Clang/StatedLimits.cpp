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

/// The comments, on lines of their own, that \p Text ends with.
static StringRef lastComments(StringRef Text) {
  for (StringRef Code = Text.rtrim();; Code = Code.rtrim()) {
    size_t Last = Code.ends_with("*/") ? Code.rfind("/*") : StringRef::npos;
    size_t Line = Code.rfind('\n', Last) + 1;
    StringRef First = Code.substr(Line).ltrim();
    if (!First.starts_with("//") && !First.starts_with("/*"))
      return Text.drop_front(Code.size());
    Code = Code.take_front(Line);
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

/// Sentences end with a full stop, but the text of a `@param` is one.
static void appendSentences(StringRef Comment,
                            SmallVectorImpl<StringRef> &Found) {
  for (StringRef Paragraph : llvm::split(Comment, '@')) {
    size_t Begin = 0;
    for (size_t I = 1; I < Paragraph.size() && !Paragraph.starts_with("param");
         ++I)
      if (Paragraph[I - 1] == '.' && llvm::isSpace(Paragraph[I]))
        Found.push_back(Paragraph.slice(std::exchange(Begin, I), I));
    Found.push_back(Paragraph.drop_front(Begin));
  }
}

static SourceParameter::LimitType limitIn(StringRef Sentence) {
  auto Says = [&](std::initializer_list<StringRef> Words) {
    return llvm::any_of(Words, [&](StringRef Word) {
      return Sentence.contains_insensitive(Word);
    });
  };
  size_t Dots = Sentence.find("..");
  if (Dots != StringRef::npos && Dots && llvm::isDigit(Sentence[Dots - 1]))
    return SourceParameter::Limited;
  if (!Says({"must", "expect", "assum", "requir", "precondition", "limits"}) ||
      Says({"not assum", "not requir"}))
    return SourceParameter::Unlimited;
  if (Sentence.find_first_of("123456789<") != StringRef::npos ||
      Says({"range", "between", "at least", "at most", "enough", "less than"}))
    return SourceParameter::Limited;
  return Says({"positive", "zero", " 0"}) ? SourceParameter::Positive
                                          : SourceParameter::Unlimited;
}

/// What is demanded of `buffer` is demanded of `buffer_size` too.
static bool isAbout(StringRef Name, StringRef Parameter) {
  return Parameter.consume_front(Name) &&
         llvm::is_contained({"", "size", "len", "length"},
                            Parameter.ltrim('_').lower());
}

void refute::markStatedLimits(const FunctionDecl &F,
                              MutableArrayRef<SourceParameter> Parameters) {
  SmallVector<StringRef> Comments, Sentences;
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  for (const FunctionDecl *Declaration : (Pattern ? Pattern : &F)->redecls())
    appendCommentsOf(*Declaration, Comments);
  for (StringRef Comment : Comments)
    appendSentences(Comment, Sentences);
  for (StringRef Sentence : Sentences)
    if (SourceParameter::LimitType Limit = limitIn(Sentence))
      for (StringRef Name : identifiersIn(Sentence))
        for (SourceParameter &Parameter : Parameters)
          if (isAbout(Name, Parameter.Name))
            Parameter.StatedLimit = std::max(Parameter.StatedLimit, Limit);
}
