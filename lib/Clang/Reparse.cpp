//===- Reparse.cpp - Parses a release build as a debug build --------------===//

#include "Reparse.h"
#include "Definitions.h"
#include "refute/Basic/Checks.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/Builtins.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/ParseAST.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace refute;

/// Whether \p F is one of the accessors that an assert is likely to call. Until
/// it is instantiated, such a template costs little.
static bool isAccessor(const FunctionDecl &F) {
  constexpr unsigned MaxBytes = 160;
  SourceRange Body = F.getBody()->getSourceRange();
  return (F.isTemplated() || !F.getLangOpts().CPlusPlus) &&
         Body.getEnd() <= Body.getBegin().getLocWithOffset(MaxBytes);
}

UnneededBodies::Key UnneededBodies::keyOf(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  auto [File, Offset] = SM.getDecomposedExpansionLoc(D.getLocation());
  return {SM.getFileEntryForID(File), Offset};
}

UnneededBodies::UnneededBodies(const Definitions &Release) {
  for (const FunctionDecl *F : Release.LibraryBodies)
    if (F->getBody() && F->getLocation().isFileID() && !isAccessor(*F))
      Names.insert(keyOf(*F));
  // An instantiation stands where its template does.
  for (const FunctionDecl *F : Release.Used)
    if (const FunctionDecl *Definition = F->getDefinition())
      Names.erase(keyOf(*Definition));
}

namespace {

/// Undoes each definition of `NDEBUG`, on the command line or in a file.
class Undefiner : public PPCallbacks {
public:
  explicit Undefiner(Preprocessor &PP) : PP(PP) {}

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    if (Name.getIdentifierInfo()->isStr("NDEBUG"))
      PP.appendMacroDirective(Name.getIdentifierInfo(),
                              new (PP.getPreprocessorAllocator())
                                  UndefMacroDirective(Name.getLocation()));
  }

private:
  Preprocessor &PP;
};

} // namespace

/// Whether `-W` followed by \p Flag can bear on a check. The other flags would
/// only make Sema work for warnings that nobody sees.
static bool bearsOnChecks(StringRef Flag) {
  return Flag.starts_with("no-") ||
         llvm::any_of(allChecks(), [&](const CheckInfo &C) {
           return Flag.ends_with(C.Follows);
         });
}

static std::shared_ptr<CompilerInvocation>
silentCopy(const CompilerInvocation &Real) {
  auto Copy = std::make_shared<CompilerInvocation>(Real);
  Copy->getDependencyOutputOpts() = DependencyOutputOptions();
  Copy->getHeaderSearchOpts().Verbose = false;
  Copy->getPreprocessorOpts().RetainRemappedFileBuffers = true;
  Copy->getPreprocessorOpts().DisablePragmaDebugCrash = true;
  Copy->getLangOpts().SpellChecking = false;
  Copy->getLangOpts().DumpRecordLayouts = false;
  DiagnosticOptions Quiet;
  Quiet.IgnoreWarnings = Real.getDiagnosticOpts().IgnoreWarnings;
  llvm::copy_if(Real.getDiagnosticOpts().Warnings,
                std::back_inserter(Quiet.Warnings), bearsOnChecks);
  Copy->getDiagnosticOpts() = Quiet;
  return Copy;
}

void refute::reparseForDebug(
    CompilerInstance &Release,
    llvm::function_ref<std::unique_ptr<ASTConsumer>(CompilerInstance &)>
        CreateConsumer) {
  const SourceManager &Read = Release.getSourceManager();
  OptionalFileEntryRef Main = Read.getFileEntryRefForID(Read.getMainFileID());
  if (Release.getASTContext().getExternalSource() || !Main)
    return;
  llvm::TimeTraceScope Trace("Refute debug parse");
  auto Debug =
      std::make_unique<CompilerInstance>(silentCopy(Release.getInvocation()));
  Debug->setVirtualFileSystem(Release.getVirtualFileSystemPtr());
  Debug->setFileManager(Release.getFileManagerPtr());
  Debug->createDiagnostics(new IgnoringDiagConsumer);
  if (!Debug->createTarget())
    return;
  Debug->createSourceManager();
  // Standard input and pipes can't be read twice.
  SourceManager &SM = Debug->getSourceManager();
  Debug->createPreprocessor(TU_Complete);
  SM.overrideFileContents(*Main, Read.getBufferOrFake(Read.getMainFileID()));
  SM.setMainFileID(SM.createFileID(*Main, {}, SrcMgr::C_User));

  Preprocessor &PP = Debug->getPreprocessor();
  PP.addPPCallbacks(std::make_unique<Undefiner>(PP));
  PP.getBuiltinInfo().initializeBuiltins(PP.getIdentifierTable(),
                                         PP.getLangOpts());
  Debug->createASTContext();
  Debug->setASTConsumer(CreateConsumer(*Debug));
  Debug->getASTContext().setASTMutationListener(
      Debug->getASTConsumer().GetASTMutationListener());
  Debug->createSema(TU_Complete, nullptr);
  ParseAST(Debug->getSema(), /*PrintStats=*/false, /*SkipFunctionBodies=*/true);
  if (Release.getFrontendOpts().DisableFree)
    llvm::BuryPointer(std::move(Debug));
}
