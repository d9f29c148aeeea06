//===- Exceptions.cpp - Throwing and catching in the Itanium ABI ----------===//

#include "Interpreter.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// The selectors of a pad that only cleans up, and of `catch (...)`. Any other
/// is the object of a `type_info`.
static constexpr ObjectId Cleanup = 0, CatchAll = INT32_MAX;

/// Whether the `type_info` called \p Derived has \p Base above it. None unless
/// it is a class of `<stdexcept>`.
static std::optional<bool> derivesInLibrary(StringRef Derived, StringRef Base) {
  constexpr StringLiteral Logic = "_ZTISt11logic_error",
                          Runtime = "_ZTISt13runtime_error";
  StringRef Parent =
      StringSwitch<StringRef>(Derived)
          .Cases({Logic, "_ZTISt12domain_error", "_ZTISt16invalid_argument",
                  "_ZTISt12length_error", "_ZTISt12out_of_range"},
                 Logic)
          .Cases({Runtime, "_ZTISt11range_error", "_ZTISt14overflow_error",
                  "_ZTISt15underflow_error"},
                 Runtime)
          .Default("");
  if (Parent.empty())
    return std::nullopt;
  return Base == Parent || Base == "_ZTISt9exception";
}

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
    if (!Info || !Info->hasInitializer())
      return derivesInLibrary(Name, Handled.getName());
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

/// Keeps track of what is thrown and caught. Returns whether \p Call throws.
bool Interpreter::raises(const CallBase &Call, const LibraryModel &Model,
                         ArrayRef<Datum> Arguments) {
  auto Given = [&](const ModelStep &S) -> const Scalar & {
    return Arguments[S.Value][0];
  };
  if (const ModelStep *Throw = Model.find(Primitive::Throw)) {
    Thrown[Given((*Throw)[0]).Base] = Given((*Throw)[1]).Base;
    unwind(&Call, Given((*Throw)[0]));
    return true;
  }
  if (const ModelStep *Catch = Model.find(Primitive::Catch);
      Catch && Catch->Operands.size() == 1)
    Caught.push_back(Given((*Catch)[0]));
  else if (Model.has(Primitive::EndCatch) && !Caught.empty())
    Caught.pop_back();
  if (!Model.has(Primitive::Rethrow) || Caught.empty())
    return false;
  unwind(&Call, Caught.back());
  return true;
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
      M.stop(ReplayResult::Finished);
  }
}
