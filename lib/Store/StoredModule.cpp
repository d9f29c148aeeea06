//===- StoredModule.cpp - A module from the store -------------------------===//

#include "refute/Store/StoredModule.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace refute;

StoredModule::StoredModule(std::unique_ptr<Module> M,
                           std::unique_ptr<Host> Facts)
    : M(std::move(M)), Facts(std::move(Facts)) {}
StoredModule::StoredModule(StoredModule &&) noexcept = default;
StoredModule::~StoredModule() = default;

Expected<StoredModule> StoredModule::load(const Unit &U, LLVMContext &Context) {
  std::unique_ptr<Host> Facts = createStoredHost(U.Facts);
  if (!Facts)
    return makeError(diag::DamagedFacts);
  // Only an importer gets each node of metadata on demand.
  Expected<std::unique_ptr<Module>> M = getLazyBitcodeModule(
      MemoryBufferRef(U.Bitcode, ""), Context,
      /*ShouldLazyLoadMetadata=*/true, /*IsImporting=*/true);
  if (!M)
    return M.takeError();
  return StoredModule(std::move(*M), std::move(Facts));
}

/// Module::materializeAll would run the verifier too.
Error StoredModule::materializeAll() {
  for (Function &F : *M) {
    if (Error Cause = F.materialize())
      return Cause;
    // Binds the facts to the instructions before any pass moves those.
    Facts->function(F);
  }
  return Error::success();
}

Error StoredModule::materialize(GlobalValue &G) {
  SmallVector<Constant *> Work;
  auto ReachOperands = [&](User &U) {
    for (Value *Operand : U.operands())
      if (auto *C = dyn_cast_if_present<Constant>(Operand))
        if (!isa<ConstantData>(C) && Reached.insert(C).second)
          Work.push_back(C);
  };
  if (Reached.insert(&G).second)
    Work.push_back(&G);
  while (!Work.empty()) {
    Constant *C = Work.pop_back_val();
    ReachOperands(*C);
    // A body that is not read may write it. Those that nothing writes were
    // stored as constants.
    if (auto *Variable = dyn_cast<GlobalVariable>(C))
      if (Variable->hasLocalLinkage() && !Variable->isConstant())
        Variable->setExternallyInitialized(true);
    auto *F = dyn_cast<Function>(C);
    if (!F)
      continue;
    if (Error Cause = F->materialize())
      return Cause;
    for (Instruction &I : instructions(*F))
      ReachOperands(I);
  }
  return Error::success();
}
