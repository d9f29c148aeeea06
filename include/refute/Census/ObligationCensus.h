//===- ObligationCensus.h - Where a function could fail ---------*- C++ -*-===//

#ifndef REFUTE_CENSUS_OBLIGATIONCENSUS_H
#define REFUTE_CENSUS_OBLIGATIONCENSUS_H

#include "refute/Basic/Checks.h"
#include "refute/Census/AddressPath.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include <vector>

namespace refute {

struct ModelStep;

/// The first page holds no object, so a member of null is null too.
inline constexpr uint64_t NullPageBytes = 4096;

/// Something that must hold just before an instruction runs. On vectors it must
/// hold in every lane.
struct Obligation {
  enum ShapeType : uint8_t {
    /// The integer Operand is not zero.
    Divisor,
    /// The floating Operand is not zero. Execution goes on if it is.
    FloatDivisor,
    /// Extra / Operand is not MIN / -1.
    Quotient,
    /// Operand, unsigned, is below Limit. Where the front end narrowed the
    /// count, Operand is the count before that.
    ShiftCount,
    /// At, a signed add, sub or mul, or `llvm.abs`, does not overflow.
    Arithmetic,
    /// The floating Operand fits the integer that At converts it to. This is
    /// never checked, but a proof may have to assume it.
    Conversion,
    /// Operand, plus Extra if there is one, is in [0, Limit). Both are signed.
    Subscript,
    /// Operand is below Extra, the size of a container. Both are unsigned.
    Index,
    /// The integer Operand is not zero, as the C++ library requires. The second
    /// argument of At is the text of the condition.
    Precondition,
    /// The Limit bytes at the pointer Operand lie in its object, and in its
    /// member array; or the Extra bytes, if there is an Extra; or those that
    /// InModel names.
    Access,
    /// The pointer Operand is not null. This and the next three do not apply
    /// if there is an Extra, a count of bytes, and it is zero; nor where the
    /// Bytes that InModel names are none.
    Dereference,
    /// What Operand points into has not come to its end.
    Liveness,
    /// Operand, which InModel releases, is null or the start of a live block of
    /// the model's family.
    Release,
    /// Each bit of Operand has been set; with InModel, of the byte that it
    /// points to.
    Use,
    /// At, the call of an assert's handler, does not run. The engine decides
    /// whether the assert is a precondition.
    Assertion,
    /// Nothing can be said about At: it uses an undefined operation that the
    /// front end folded, or it divides in fixed point.
    Folded
  };

  ShapeType Shape;
  Check Kind;
  /// Whether constant operands make it hold.
  bool IsTrivial = false;
  /// Whether a failure only rules out a proof, and is no warning.
  bool IsSilent = false;
  /// Whether it is silent because its array ends a struct, which may have been
  /// allocated larger.
  bool MayBeLonger = false;
  /// Whether a failure only gives poison, which the run may never use. It is
  /// then silent too.
  bool IsSpeculative = false;
  /// Whether it is an Access that reads a text up to its end.
  bool IsText = false;
  /// Whether it is a Dereference of a value that its function also compares
  /// with null.
  bool IsTested = false;
  /// Whether it is about the validity of a parameter that its function has done
  /// nothing to, so that only a caller can be at fault.
  bool IsOnParameter = false;
  /// Whether it is about the validity of what its function returns. That only
  /// counts for the function that is run, whose locals have then ended.
  bool IsOnResult = false;
  /// Whether it is about the validity of an argument, which only counts if the
  /// callee is unknown. It is then taken to use what it is given.
  bool IsOnArgument = false;
  const llvm::Instruction *At = nullptr;
  /// Where it is reported: At, or the subscript whose element At uses.
  const llvm::Instruction *Site = nullptr;
  const llvm::Value *Operand = nullptr, *Extra = nullptr;
  uint64_t Limit = 0;
  /// The step of the model of At that has to check it, if At is such a call.
  const ModelStep *InModel = nullptr;
  /// Of an Access: where its pointer comes from.
  PointerSource Source = {};

  /// Whether it is about the state that a value is in: null, released or unset.
  bool isAboutValidity() const { return Shape >= Dereference && Shape <= Use; }
  /// The text of a Precondition.
  llvm::StringRef condition() const;
  /// Whether \p Checks ask for it. An assert may be a precondition.
  bool isChecked(const CheckSet &Checks) const {
    return Shape != Conversion &&
           (Checks.contains(Kind) ||
            (Shape == Assertion && Checks.contains(Check::Require)));
  }
};

/// The obligations of one function for every check, whether it is on or not:
/// a witness may not pass through a failure of any kind.
class Census {
public:
  Census() = default;
  Census(Census &&) = default;

  /// In the order of the function's instructions.
  llvm::ArrayRef<Obligation> all() const { return Obligations; }

  llvm::ArrayRef<Obligation> in(const llvm::BasicBlock &Block) const {
    auto [First, Count] = Blocks.lookup(&Block);
    return all().slice(First, Count);
  }

  /// The obligations that \p InModel checks at \p Call, in order.
  llvm::ArrayRef<const Obligation *> find(const llvm::Instruction &Call,
                                          const ModelStep &InModel) const {
    auto Found = Steps.find({&Call, &InModel});
    return Found == Steps.end() ? llvm::ArrayRef<const Obligation *>()
                                : Found->second;
  }

private:
  friend class ObligationCensus;
  llvm::DenseMap<std::pair<const llvm::Instruction *, const ModelStep *>,
                 llvm::SmallVector<const Obligation *, 4>>
      Steps;

  std::vector<Obligation> Obligations;
  llvm::DenseMap<const llvm::BasicBlock *, std::pair<unsigned, unsigned>>
      Blocks;
};

class Program;

/// Takes the census from the IR's own operations and accesses.
class ObligationCensus : public llvm::AnalysisInfoMixin<ObligationCensus> {
public:
  using Result = Census;

  /// \p ProgramOf gives the program, which tells asserts from guards.
  explicit ObligationCensus(std::function<Program &()> ProgramOf)
      : ProgramOf(std::move(ProgramOf)) {}

  Census run(llvm::Function &F, llvm::FunctionAnalysisManager &);

private:
  friend llvm::AnalysisInfoMixin<ObligationCensus>;
  static llvm::AnalysisKey Key;

  std::function<Program &()> ProgramOf;
};

} // namespace refute

#endif
