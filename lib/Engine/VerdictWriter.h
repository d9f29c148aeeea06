//===- VerdictWriter.h - From assessments to verdicts -----------*- C++ -*-===//

#ifndef REFUTE_LIB_ENGINE_VERDICTWRITER_H
#define REFUTE_LIB_ENGINE_VERDICTWRITER_H

#include "Assessor.h"

namespace refute {

/// Gives each function the verdict for all the ways in which it can be called:
/// its own if any code may call it, and else that of its callers.
class VerdictWriter {
public:
  /// \p Exposed are the functions whose callers are not all known. Each of \p
  /// All has been assessed.
  VerdictWriter(SummaryCache &Summaries, const Assessor &Proofs,
                llvm::ArrayRef<const llvm::Function *> Exposed,
                llvm::ArrayRef<const llvm::Function *> All);

  /// Fills in the result, its reason or basis, and the obligations of \p F.
  void write(const llvm::Function &F, ConstructVerdict &Into,
             Statistics &Counts);

private:
  /// The worst that is known while a function runs, and what it is about.
  struct Worst {
    Judgement Why;
    std::optional<Claim> About;
  };

  void absorb(const llvm::Function &Caller, const Assessment &Root);
  void listObligations(const llvm::Function &F, ConstructVerdict &Into,
                       Statistics &Counts);
  std::string blame(const llvm::Function &F, const Worst &W);
  std::string reason(const Judgement &J);
  std::string placed(const llvm::Function &F, llvm::StringRef What,
                     const llvm::Instruction &At, Check Kind);
  std::string assumption(const llvm::Function &F, const Assumption &What);
  std::string requirement(const llvm::Function &F, const Requirement &R);
  void listRequirements(const llvm::Function &F, ProofBasis &Into);
  std::string nameOf(const llvm::Function &F);

  SummaryCache &Summaries;
  Program &P;
  const Assessor &Proofs;
  llvm::DenseMap<Claim, Judgement> Claims;
  llvm::DenseSet<const Obligation *> IntoVariables;
  llvm::DenseMap<const llvm::Function *, Worst> Functions;
  llvm::DenseMap<const llvm::Function *, llvm::SmallVector<Assumption, 2>>
      Assumptions;
};

} // namespace refute

#endif // REFUTE_LIB_ENGINE_VERDICTWRITER_H
