//===- TidyScope.cpp - Keeps clang-tidy out of system headers -------------===//
//
// clang-tidy reports nothing in system headers, but still walks them: to check
// names, and to map each node to its parents. That reads in every precompiled
// header whole, and takes most of its time. With `clang-tidy --load` of this
// plugin, those walks cover only the project's own sources and headers.
//
//===----------------------------------------------------------------------===//

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace {

class ScopeSetter : public ASTConsumer {
  void HandleTranslationUnit(ASTContext &Context) override {
    std::vector<Decl *> Own;
    // This leaves out what is precompiled, which is only system headers.
    for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
      if (!D->isImplicit() &&
          !Context.getSourceManager().isInSystemHeader(D->getLocation()))
        Own.push_back(D);
    Context.setTraversalScope(Own);
  }
};

class ScopeAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ScopeSetter>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

static FrontendPluginRegistry::Add<ScopeAction>
    Registered("tidy-scope", "Walk no system header");
