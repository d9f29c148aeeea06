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
  ConstArguments.cpp
  ConstantSites.cpp
  Contracts/Checkers.cpp
  Contracts/Contracts.cpp
  Contracts/Placing.cpp
  Contracts/Statements.cpp
  CrashGuard.cpp
  Definitions.cpp
  DisabledAsserts.cpp
  FieldUses.cpp
  Generator.cpp
  HiddenFailures.cpp
  LateParser.cpp
  Lowering.cpp
  NamedValues.cpp
  PlacedCode.cpp
  Rebuild.cpp
  Records.cpp
  Reporter.cpp
  Scopes.cpp
  SideEffects.cpp
  Signatures.cpp
  Skipped.cpp
  Spans.cpp
  Std/Binding.cpp
  Std/Classes.cpp
  Std/Flattener.cpp
  Std/Inlining.cpp
  Std/ModelSource.cpp
  Std/Preconditions.cpp
  Std/Substitution.cpp
  Std/Types.cpp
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

# The models of the C++ library, as pairs of a name and a string literal.
file(GLOB models CONFIGURE_DEPENDS Std/Models/*.h)
set(model_files)
foreach(path IN LISTS models)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND model_files "{\"${name}\", R\"model(${text})model\"},\n")
endforeach()
file(CONFIGURE OUTPUT ModelFiles.inc CONTENT "@model_files@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${models})
target_include_directories(RefuteClang PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

refute_add_plugin(refute Plugin.cpp SourceDigests.cpp
  LINK RefuteClang RefutePasses RefuteStore)
target_precompile_headers(refute-plugin REUSE_FROM RefuteClang)
