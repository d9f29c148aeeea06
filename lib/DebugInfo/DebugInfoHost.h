//===- DebugInfoHost.h - The host of any LLVM IR ----------------*- C++ -*-===//
//
// `opt` has no AST. Names, types and places come from debug information, and
// what the user wrote is inferred from where Clang puts its locations: whatever
// a macro's body yields is placed at the macro's name, and its arguments where
// they are written.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_DEBUGINFO_DEBUGINFOHOST_H
#define REFUTE_LIB_DEBUGINFO_DEBUGINFOHOST_H

#include "DebugTypes.h"
#include "refute/Basic/Host.h"

#include <memory>

namespace llvm {
class Value;
} // namespace llvm

namespace refute {

class DebugInfoHost final : public Host {
public:
  FunctionRole role(const llvm::Function &F) override;
  const SourceFunction &function(const llvm::Function &F) override;
  SourceVariable variable(const llvm::GlobalVariable &G) override;
  SiteFacts site(const llvm::Instruction &I, Check C) override;
  bool isAssert(const llvm::CallBase &Call, bool Aborts) override;
  AssertFacts assertion(const llvm::CallBase &Handler) override;
  std::optional<ConditionFacts> condition(const llvm::Instruction &Terminator,
                                          unsigned Successor) override;

private:
  std::vector<SourceParameter> parametersOf(const llvm::Function &F);
  /// The handler of the assert that \p Terminator is a test of, or null.
  const llvm::CallBase *assertOf(const llvm::Instruction &Terminator);

  DebugTypes Types;
  llvm::DenseMap<const llvm::Function *, FunctionRole> Roles;
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<SourceFunction>>
      Functions;
  /// For each function, the handlers of its asserts by their tests.
  llvm::DenseMap<
      const llvm::Function *,
      llvm::DenseMap<const llvm::Instruction *, const llvm::CallBase *>>
      Asserts;
};

/// The name of \p F, qualified and without parameters.
std::string functionName(const llvm::Function &F);

/// Where \p I is in the user's code, or else where its function is.
SourceSpan spanOf(const llvm::Instruction &I);

/// Source text that says that \p Condition is \p Holds, from the names of
/// variables and fields. What has no name is shown as `...`.
std::string conditionText(const llvm::Value &Condition, bool Holds,
                          DebugTypes &Types);
/// Source text for \p V, likewise.
std::string valueText(const llvm::Value &V, DebugTypes &Types);

} // namespace refute

#endif // REFUTE_LIB_DEBUGINFO_DEBUGINFOHOST_H
