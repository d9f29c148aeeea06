//===- ModelLibrary.h - Finds the model of a function -----------*- C++ -*-===//

#ifndef REFUTE_MODELS_MODELLIBRARY_H
#define REFUTE_MODELS_MODELLIBRARY_H

#include "refute/Basic/ModelOptions.h"
#include "refute/Models/LibraryModel.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"
#include <memory>

namespace refute {

/// The models of td/Models.td for one target, and those that the user asks for.
/// Each is built when it is first needed.
class ModelLibrary {
public:
  /// \p Target gives the sizes of types, and may use streams of its own.
  ModelLibrary(const llvm::Module &Target, const ModelOptions &Asked)
      : Target(Target), Asked(Asked) {}

  /// The model that the user gives \p F, or null.
  const LibraryModel *asked(const llvm::Function &F);
  /// The model of the library function that has the name of \p F, or null.
  const LibraryModel *builtin(const llvm::Function &F);

  /// Whether \p Model tells all that its function does in this module.
  bool isComplete(const LibraryModel &Model);
  /// \p Model as it applies to \p Call; null if it does not.
  const LibraryModel *forCall(const LibraryModel &Model,
                              const llvm::CallBase &Call);

private:
  const LibraryModel *build(llvm::StringRef Symbol);
  bool redirectsStreams();

  const llvm::Module &Target;
  const ModelOptions &Asked;
  /// By the row or the option that each is made from.
  llvm::DenseMap<const void *, std::unique_ptr<LibraryModel>> Built;
  llvm::DenseMap<std::pair<const LibraryModel *, const llvm::CallBase *>,
                 std::unique_ptr<LibraryModel>>
      Formatted;
  std::optional<bool> RedirectsStreams;
};

/// The symbol of \p G, without the marks that Clang puts on assembler names and
/// on the inline wrappers of `_FORTIFY_SOURCE`.
llvm::StringRef libraryName(const llvm::GlobalValue &G);

/// Whether the model of the library function \p Symbol has \p Op.
bool builtinHas(llvm::StringRef Symbol, Primitive Op);

/// Whether \p V is `std::cin`, `std::cout` or one of their like.
bool isStandardStream(const llvm::Value &V);

/// Whether \p V is a local variable of the type `std::ifstream`.
bool isFileStream(const llvm::Value &V);

} // namespace refute

#endif // REFUTE_MODELS_MODELLIBRARY_H
