//===- LoweredModule.h - One EK9 file as LLVM IR ----------------*- C++ -*-===//
//
// A routine takes `this` if it is a method; then the value of each modelled
// parameter, and whether that is unset; then the two flags below. It returns
// the same pair for its result, and for each parameter that it changes.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_EK9_LOWEREDMODULE_H
#define REFUTE_EK9_LOWEREDMODULE_H

#include "refute/Basic/Host.h"
#include "refute/EK9/AST.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

namespace refute::ek9 {

/// Where an instruction comes from.
struct Site {
  llvm::StringRef Caret, Range;
  /// The divisor.
  llvm::StringRef Operand = {};
  /// The statement that a test belongs to; null for any other branch.
  const Stmt *Tests = nullptr;
  /// For a test: its keyword, and what it tests.
  llvm::StringRef Keyword = {};
  const Expr *Condition = nullptr;
  /// For a test: whether each outcome is the only way into an arm.
  std::array<bool, 2> EntersArm = {};
  /// For the failure of a `require`: the branches that lead there.
  llvm::SmallVector<llvm::WeakVH, 0> Branches = {};
};

/// The name of \p R in the IR: that of its module, `::`, and its own.
std::string symbolOf(const Routine &R);

/// The IR of a file that has passed every phase, and its host.
class LoweredModule : public Host {
public:
  /// The last two arguments of a routine, counted from the end. The first is
  /// true if an argument's object may be reachable in some other way. The
  /// second stands for the parts of its `require`s that test opaque values.
  static constexpr unsigned SharedFlag = 2, UnmetFlag = 1;
  /// A field's value is at the start of its slot, and then whether it is set.
  static constexpr unsigned FieldSize = 16, FieldIsSet = 8;

  LoweredModule(const ParsedModule &Source, llvm::LLVMContext &Context);

  llvm::Module &module() { return M; }

  /// The function for \p R, which may be another file's.
  llvm::Function &declare(const Routine &R);
  /// A function without a body, which messages call \p Name. \p Prefix picks
  /// its model.
  llvm::Function &declare(llvm::StringRef Prefix, const llvm::Twine &Name,
                          llvm::FunctionType *Signature);
  void record(llvm::Instruction &I, Site From);

  FunctionRole role(const llvm::Function &F) override;
  const SourceFunction &function(const llvm::Function &F) override;
  SourceVariable variable(const llvm::GlobalVariable &) override { return {}; }
  SiteFacts site(const llvm::Instruction &I, Check C) override;
  bool isAssert(const llvm::CallBase &, bool) override { return false; }
  AssertFacts assertion(const llvm::CallBase &Handler) override;
  std::optional<ConditionFacts> condition(const llvm::Instruction &Terminator,
                                          unsigned Successor) override;

private:
  const Site *siteOf(const llvm::Instruction &I) const;
  SourceFunction describe(const Routine &R);
  const SourceType *describe(const Variable &Var);
  const SourceType *describeSelf(const Construct &Owner);

  const ParsedModule &Source;
  llvm::Module M;
  unsigned SiteKind;
  std::vector<Site> Sites;
  llvm::DenseMap<const llvm::Function *, const Routine *> Routines;
  llvm::StringMap<SourceFunction> Descriptions;
  std::deque<SourceType> Types;
};

} // namespace refute::ek9

#endif // REFUTE_EK9_LOWEREDMODULE_H
