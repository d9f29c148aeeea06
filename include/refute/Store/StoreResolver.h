//===- StoreResolver.h - Finds callees in a store ---------------*- C++ -*-===//

#ifndef REFUTE_STORE_STORERESOLVER_H
#define REFUTE_STORE_STORERESOLVER_H

#include "refute/Store/Linker.h"
#include "refute/Store/StoredModule.h"
#include "refute/Summary/ModuleResolver.h"

namespace refute {

/// Resolves the declarations of one module, and of the modules that those lead
/// to. It must go before that module's context does.
class StoreResolver : public ModuleResolver {
public:
  /// \p Target is the one that \p Asker is built into, or zero.
  StoreResolver(Linker &Links, const llvm::Module &Asker, Digest Target);
  ~StoreResolver() override;

  const llvm::GlobalValue *
  resolve(const llvm::GlobalValue &Declaration) override;
  const Effects *effects(const llvm::Function &Declaration) override;
  Host &host(const llvm::Module &M) override;
  bool targetHasCInterface(const llvm::Function &Definition) override;
  bool isUsedInTarget(const llvm::Function &Definition) override;
  bool hasConstructors() override;
  bool mayBeListed(llvm::StringRef Key) override;
  std::vector<const llvm::Module *>
  listedUnder(llvm::StringRef Key, size_t Most,
              llvm::LLVMContext &Context) override;

  /// The unit in row \p Row of the index, with no body read yet; or null.
  const llvm::Module *moduleIn(uint32_t Row, llvm::LLVMContext &Context);
  /// The functions that the unit in row \p Row of the index defines for others.
  /// Their bodies may be unread.
  std::vector<const llvm::Function *> exportedBy(uint32_t Row,
                                                 llvm::LLVMContext &Context);
  /// Reads the body of one of those, and all that it leads to in its unit.
  bool readBody(const llvm::Function &F);

  /// All that has been asked, once each.
  const std::vector<LinkQuery> &queries() const { return Queries; }

private:
  bool targetHas(const llvm::Function &Definition, Digest Key);
  struct Loaded;

  const Linker::Symbol *ask(const llvm::GlobalValue &G,
                            LinkQuery::TopicType Topic);
  Digest answer(LinkQuery Q);
  Loaded *load(uint32_t Row, llvm::LLVMContext &Context);

  Linker &Links;
  Viewpoint Root;
  /// Whether the asking module is among those that `countConstructors` counts.
  bool CountsItself;
  std::optional<bool> OthersHaveConstructors;
  llvm::DenseMap<uint32_t, std::unique_ptr<Loaded>> ByRow;
  llvm::DenseMap<const llvm::Module *, Loaded *> ByModule;
  llvm::DenseMap<std::pair<const llvm::GlobalValue *, unsigned>,
                 const Linker::Symbol *>
      Asked;
  std::vector<LinkQuery> Queries;
};

/// What a scan concluded about a unit, and what that rests on.
struct ScanRecord {
  /// The checksums of the unit and of the index at the time.
  Digest Unit = 0, Index = 0;
  std::vector<LinkQuery> Queries;
  ModuleVerdict Result;

  std::string encoded() const;
  static std::optional<ScanRecord> decoded(llvm::StringRef Bytes);
};

} // namespace refute

#endif // REFUTE_STORE_STORERESOLVER_H
