//===- Generator.h - The private code generator -----------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_GENERATOR_H
#define REFUTE_LIB_CLANG_GENERATOR_H

#include "Definitions.h"
#include "Std/Classes.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/Basic/CodeGenOptions.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/GlobalValue.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace refute {

class Contracts;

/// A second Clang code generator, whose module only the engine sees. It shares
/// the AST with the real one, and so must not start before that is done.
class Generator final : clang::DiagnosticConsumer {
public:
  explicit Generator(clang::CompilerInstance &CI);
  ~Generator() override;

  /// Emits each of the user's functions that is not on demand, used or not,
  /// what has been requested, and what they reach. \p Unit may have grown since
  /// the last call.
  void emit(const Definitions &Unit);
  /// Has the next `emit` generate code for \p Definition.
  void request(const clang::FunctionDecl &Definition);
  /// Completes the module.
  void complete(const Definitions &Unit);

  /// Passes on what Clang reads from a precompiled file during the run.
  void forward(SemaEvent E);

  clang::ASTContext &context() const { return Context; }
  CxxClasses &classes() const { return Classes; }
  llvm::Module &module() const { return *Emitter->GetModule(); }
  clang::CodeGen::CodeGenModule &internals() const { return Emitter->CGM(); }

  /// What \p G was made for: the definition if there is one, and for a checker
  /// of contracts the declaration that states them. May be null.
  const clang::Decl *declOf(const llvm::GlobalValue &G) const;

  /// The symbol of \p F, or of the variant of a constructor or destructor that
  /// holds the statements. May be null.
  llvm::Function *symbolOf(const clang::FunctionDecl &F) const;

  /// What \p G was made for, even if that is a checker. May be null.
  const clang::Decl *madeFor(const llvm::GlobalValue &G) const {
    return Emitter->GetDeclForMangledName(G.getName());
  }

  Contracts &contracts() const { return *Annotations; }

  /// Whether \p Symbol, a variant of \p F, takes a table of virtual bases after
  /// `this`.
  bool takesVTT(const clang::FunctionDecl &F,
                const llvm::Function &Symbol) const;

  /// The error that the generator gave inside \p F, or nothing. Such a body
  /// stays in the module for the sake of what it uses, but counts as unknown.
  llvm::StringRef errorIn(const clang::FunctionDecl &F) const;

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  clang::GlobalDecl variantWithBody(const clang::FunctionDecl &F) const;
  void distrustFailedBodies(const Definitions &Unit);

  clang::ASTContext &Context;
  mutable CxxClasses Classes;
  /// The options to put back, and the attributes, when the module is complete.
  std::optional<llvm::SaveAndRestore<clang::LangOptions>> Language;
  llvm::SmallVector<std::pair<clang::FunctionDecl *, clang::Attr *>> Undebugged;
  /// How many of the unit's events and functions have been emitted.
  size_t Forwarded = 0, Requested = 0;
  clang::CodeGenOptions Settings;
  clang::DiagnosticOptions DiagnosticSettings;
  clang::DiagnosticsEngine Diagnostics;
  llvm::LLVMContext IRContext;
  std::unique_ptr<clang::CodeGenerator> Emitter;
  std::vector<std::pair<clang::SourceLocation, std::string>> Errors;
  llvm::DenseMap<const clang::FunctionDecl *, llvm::StringRef> Failed;
  std::unique_ptr<Contracts> Annotations;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_GENERATOR_H
