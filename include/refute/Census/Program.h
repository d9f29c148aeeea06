//===- Program.h - The code that the engine can see -------------*- C++ -*-===//

#ifndef REFUTE_CENSUS_PROGRAM_H
#define REFUTE_CENSUS_PROGRAM_H

#include "refute/Basic/Host.h"
#include "refute/Basic/Options.h"
#include "refute/Census/LinkedModules.h"
#include "refute/Census/ObligationCensus.h"
#include "refute/Models/ModelLibrary.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"

namespace refute {

/// One module under analysis, and whatever its symbols lead to. The symbolic
/// encoding and the replay both take their view of a symbol from here.
class Program {
public:
  /// \p Linked may be null.
  Program(llvm::Module &M, Host &Facts, const Options &Opts,
          llvm::FunctionAnalysisManager &Analyses, LinkedModules *Linked)
      : M(M), Facts(Facts), Opts(Opts), Analyses(Analyses), Linked(Linked),
        Library(M, Opts.Models) {}

  const llvm::Module &module() const { return M; }
  const llvm::DataLayout &layout() const { return M.getDataLayout(); }
  const Options &options() const { return Opts; }
  /// May be null.
  LinkedModules *linked() const { return Linked; }

  /// The host of the module under analysis.
  Host &host() { return Facts; }
  /// The host of the module that \p G is in.
  Host &host(const llvm::GlobalValue &G);
  Host &host(const llvm::Instruction &I);

  /// The one symbol that stands for \p G everywhere: aliases are looked
  /// through, and declarations resolved.
  const llvm::GlobalValue &canonical(const llvm::GlobalValue &G);

  /// The model that stands in for \p F, or null. A function that the user
  /// defines has none, unless an option gives it one.
  const LibraryModel *model(const llvm::Function &F);

  /// The body that a call of \p F runs. Null if it is unknown, is modelled, or
  /// may be replaced when the program is linked.
  const llvm::Function *body(const llvm::Function &F);

  /// The function that \p Call names, if it is direct.
  static const llvm::Function *callee(const llvm::CallBase &Call);
  /// Whether \p Call passes what \p Body takes, and expects what it returns.
  static bool fits(const llvm::CallBase &Call, const llvm::Function &Body);
  /// The model of the function that \p Call names, as it applies to that call.
  const LibraryModel *model(const llvm::CallBase &Call) {
    const llvm::Function *Named = callee(Call);
    return Named ? model(Call, *Named) : nullptr;
  }
  /// The same if \p Call goes to \p F.
  const LibraryModel *model(const llvm::CallBase &Call,
                            const llvm::Function &F);

  /// What the canonical \p G always holds, or null: it is constant, or private
  /// to its module and never written.
  const llvm::Constant *constantValue(const llvm::GlobalVariable &G);

  /// Whether the canonical \p G has its initial value when `main` starts, but
  /// for what the constructors of this module do.
  bool startsUnchanged(const llvm::GlobalVariable &G);

  /// The size of the canonical \p G, or of an alloca or a by-value argument, if
  /// it is known.
  std::optional<uint64_t> sizeOf(const llvm::Value &Object);

  /// The functions with a body that \p Address is that of, or leads to through
  /// initialisers, as that of a virtual table does.
  llvm::ArrayRef<const llvm::Function *>
  functionsAt(const llvm::Constant &Address);

  /// Whether \p I is a call by which the user's own code allocates memory.
  bool allocates(const llvm::Instruction &I);

  /// Whether \p Allocation and \p Release have to be of one family. They need
  /// not where the program defines an `operator new` or `delete`, for the
  /// library's other forms then go by way of that.
  bool keepsFamiliesApart(const llvm::Instruction &Allocation,
                          const llvm::Instruction &Release);

  /// \p F has a body.
  const Census &census(const llvm::Function &F);

private:
  const llvm::GlobalValue &definition(const llvm::GlobalValue &G);

  llvm::Module &M;
  Host &Facts;
  const Options &Opts;
  llvm::FunctionAnalysisManager &Analyses;
  LinkedModules *Linked;
  ModelLibrary Library;
  llvm::StringMap<const llvm::GlobalValue *> Canonical;
  llvm::DenseMap<const llvm::Function *, const LibraryModel *> Models;
  llvm::DenseMap<const llvm::GlobalVariable *, const llvm::Constant *>
      Constants;
  llvm::DenseMap<const llvm::Value *, std::vector<const llvm::Function *>>
      Functions;
  llvm::DenseMap<const llvm::GlobalVariable *, bool> StartsUnchanged;
};

/// Whether \p F has C++ linkage.
inline bool hasMangledName(const llvm::Function &F) {
  return F.getName().starts_with("_Z") || F.getName().starts_with("?");
}

/// Whether \p Load reads a device register: it is volatile, and at a fixed
/// address.
bool readsDevice(const llvm::LoadInst &Load);

} // namespace refute

#endif
