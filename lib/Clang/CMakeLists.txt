refute_add_library(Clang OWN_PCH
  ASTHost.cpp
  AssertMacros.cpp
  AssertRestorer.cpp
  Asserts.cpp
  BareCondition.cpp
  BodyIndex.cpp
  BranchOperands.cpp
  Buffers.cpp
  Conditions.cpp
  ConstantSites.cpp
  Contracts.cpp
  CrashGuard.cpp
  Definitions.cpp
  DisabledAsserts.cpp
  Generator.cpp
  HiddenFailures.cpp
  LateParser.cpp
  Lowering.cpp
  NamedValues.cpp
  Rebuild.cpp
  Reporter.cpp
  Scopes.cpp
  SideEffects.cpp
  Signatures.cpp
  Skipped.cpp
  Spans.cpp
  Suppression.cpp
  Synthesis.cpp
  UnseenCallers.cpp
  LINK RefuteModels RefuteReport ${CLANG_LIBRARY})
target_precompile_headers(RefuteClang PRIVATE ${REFUTE_LLVM_HEADERS}
  <clang/AST/ASTConsumer.h> <clang/AST/ASTContext.h> <clang/AST/Attr.h>
  <clang/AST/DeclCXX.h> <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h>
  <clang/AST/RecordLayout.h> <clang/AST/StmtCXX.h> <clang/Basic/SourceManager.h>
  <clang/Basic/TargetInfo.h> <clang/Frontend/CompilerInstance.h>
  <clang/Frontend/FrontendAction.h> <clang/Lex/Lexer.h>
  <clang/Lex/Preprocessor.h>)

refute_add_plugin(refute Plugin.cpp SourceDigests.cpp
  LINK RefuteClang RefutePasses RefuteStore)
target_precompile_headers(refute-plugin REUSE_FROM RefuteClang)
