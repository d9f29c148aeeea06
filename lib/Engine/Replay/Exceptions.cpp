//===- Exceptions.cpp - Throwing and catching in the Itanium ABI ----------===//

#include "Interpreter.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// The selectors of a pad that only cleans up, and of `catch (...)`. Any other
/// is the object of a `type_info`.
static constexpr ObjectId Cleanup = 0, CatchAll = INT32_MAX;

/// Whether a handler for \p Handled catches a \p Raised, both `type_info`s.
/// None if that depends on more than a chain of single inheritance.
static std::optional<bool> catches(Program &P, const GlobalValue &Handled,
                                   const GlobalValue *Raised, Budget &Work) {
  // The handler of a pointer gets its value, converted, and not its address.
  if (Raised->getName().starts_with("_ZTIP"))
    return std::nullopt;
  while (Raised && Work.spend()) {
    Raised = &P.canonical(*Raised);
    if (Raised == &Handled)
      return true;
    StringRef Name = Raised->getName();
    if (Name.size() == StringRef("_ZTIi").size() || Name == "_ZTISt9exception")
      return false;
    const auto *Info = dyn_cast<GlobalVariable>(Raised);
    if (!Info || !Info->hasInitializer()) {
      bool IsStandardError =
          Name.starts_with("_ZTISt") &&
          (Name.ends_with("_error") || Name.ends_with("invalid_argument") ||
           Name.ends_with("out_of_range"));
      if (IsStandardError && Handled.getName() == "_ZTISt9exception")
        return true;
      return std::nullopt;
    }
    // After the table and the name comes the base, if there is just one.
    const Constant *Base = Info->getInitializer()->getAggregateElement(2);
    if (!Base)
      return false;
    Raised = dyn_cast<GlobalValue>(Base);
  }
  return std::nullopt;
}

/// None if the exception passes \p Pad by.
std::optional<ObjectId> Interpreter::selector(const LandingPadInst &Pad,
                                              ObjectId ThrownType) {
  const auto *Raised =
      dyn_cast_or_null<GlobalVariable>(M.Objects[ThrownType].Symbol);
  for (unsigned Clause : seq(Pad.getNumClauses())) {
    if (!M.expect(Raised && Pad.isCatch(Clause)))
      return std::nullopt;
    if (Pad.getClause(Clause)->isNullValue())
      return CatchAll;
    ObjectId Type = scalar(Pad.getClause(Clause)).Base;
    const auto *Handled = dyn_cast_or_null<GlobalValue>(M.Objects[Type].Symbol);
    std::optional<bool> Catches =
        Handled ? catches(M.P, *Handled, Raised, M.Work) : std::nullopt;
    if (!M.expect(Catches.has_value()) || *Catches)
      return Type;
  }
  return Pad.isCleanup() ? std::optional(Cleanup) : std::nullopt;
}

/// \p From is the call that throws, or a `resume`, in the top frame.
void Interpreter::unwind(const Instruction *From, const Scalar &Exception) {
  while (M.IsRunning) {
    if (const auto *Invoke = dyn_cast<InvokeInst>(From)) {
      const LandingPadInst *Pad = Invoke->getUnwindDest()->getLandingPadInst();
      if (!M.expect(Pad && leaves(Pad->getType()).size() == 2))
        return;
      if (auto Selector = selector(*Pad, Thrown.lookup(Exception.Base))) {
        jump(*Invoke->getParent(), *Pad->getParent());
        Frames.back().Values[Pad] = {
            Exception,
            Scalar::number(leaves(Pad->getType())[1].Width, *Selector)};
        return;
      }
    }
    From = Frames.back().Caller;
    pop();
    if (!From)
      M.stop(Run::Finished);
  }
}
