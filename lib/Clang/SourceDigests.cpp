//===- SourceDigests.cpp - Shows compiler caches the whole source ---------===//
//
// ccache and sccache replay a compile whose preprocessed text they have seen.
// That text lacks what else decides refute's warnings: comments, switched-off
// asserts, macro names and columns. So when Clang only preprocesses, the pragma
// in <refute/cache.h> adds a comment with the digest of each file that is read.
//
//===----------------------------------------------------------------------===//

#include "clang/Driver/Types.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace {

class DigestPrinter : public PPCallbacks {
public:
  explicit DigestPrinter(Preprocessor &PP) : PP(PP) {}

  /// The main file's digest comes first, as the predefined text ends: build
  /// tools read the value of a macro from the end of the output.
  void LexedFileChanged(FileID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Left,
                        SourceLocation Resumed) override {
    const SourceManager &Sources = PP.getSourceManager();
    if (Reason != LexedFileChangeReason::ExitFile || Left.isInvalid())
      return;
    if (Left == PP.getPredefinesFileID()) {
      Left = Sources.getMainFileID();
      IsPastPredefines = true;
    }
    Digest = llvm::stable_hash_combine(
        Digest, llvm::xxh3_64bits(Sources.getBufferData(Left)));
    // What -imacros reads is not printed.
    if (IsPastPredefines)
      print(Resumed);
  }

private:
  void print(SourceLocation At) {
    auto Comment = std::make_unique<Token[]>(1);
    Comment[0].startToken();
    Comment[0].setKind(tok::comment);
    PP.CreateString(llvm::formatv("/* refute {0:x-16} */", Digest).str(),
                    Comment[0], At, At);
    PP.EnterTokenStream(std::move(Comment), 1, /*DisableMacroExpansion=*/true,
                        /*IsReinject=*/false);
  }

  Preprocessor &PP;
  /// Of all the files that have ended.
  uint64_t Digest = 0;
  bool IsPastPredefines = false;
};

class DigestPragma : public PragmaHandler {
public:
  DigestPragma() : PragmaHandler("refute_source_digests") {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &) override {
    if (PP.isPreprocessedOutput() && isCompilable(PP))
      PP.addPPCallbacks(std::make_unique<DigestPrinter>(PP));
  }

private:
  /// Builds also preprocess scripts and text, where a comment may do harm.
  static bool isCompilable(const Preprocessor &PP) {
    const SourceManager &Sources = PP.getSourceManager();
    StringRef Name =
        Sources.getBufferOrFake(Sources.getMainFileID()).getBufferIdentifier();
    using namespace driver::types;
    ID Type =
        lookupTypeForExtension(llvm::sys::path::extension(Name).substr(1));
    // What is said to be C++ is C++, whatever its name.
    return !PP.getLangOpts().AsmPreprocessor &&
           (isDerivedFromC(Type) ||
            (PP.getLangOpts().CPlusPlus && Name != "<stdin>"));
  }
};

} // namespace

static const PragmaHandlerRegistry::Add<DigestPragma>
    Registration("refute_source_digests",
                 "Put the digests of the sources into preprocessed output");
