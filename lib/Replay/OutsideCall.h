//===- OutsideCall.h - Calls whose callee has no body -----------*- C++ -*-===//

#ifndef REFUTE_LIB_REPLAY_OUTSIDECALL_H
#define REFUTE_LIB_REPLAY_OUTSIDECALL_H

#include "Interpreter.h"

namespace refute::concrete {

/// One execution of a call of a modelled or unknown function, and the inputs
/// that say what it gives.
class OutsideCall {
public:
  /// \p Result describes the call's type.
  OutsideCall(Machine &M, ExternalCall &Made, llvm::ArrayRef<Datum> Arguments,
              llvm::ArrayRef<Leaf> Result)
      : M(M), Made(Made), Call(*Made.Call), Callee(Made.Callee),
        Arguments(Arguments), Result(Result), Occurrence(Made.Occurrence) {}

  /// Makes the call as one of unknown code.
  Datum runUnknown();

protected:
  const Scalar &argument(unsigned ArgNo) const { return Arguments[ArgNo][0]; }
  InputRegion &result() { return M.Around.result(Call, Occurrence); }
  InputRegion &output(unsigned ArgNo) {
    return M.Around.output(Call, Occurrence, ArgNo);
  }

  Datum unknownResult() const;
  /// The result that the inputs give, or else the one that the call gave last.
  Datum chosenResult();
  /// The arguments decide the result, so an input that says otherwise is wrong.
  Datum computedResult(const Scalar &Computed);
  /// Stores what the inputs say through argument \p ArgNo, and initialises what
  /// was not.
  void change(unsigned ArgNo);

  Machine &M;
  ExternalCall &Made;
  const llvm::CallBase &Call;
  const llvm::Function *Callee;
  llvm::ArrayRef<Datum> Arguments;
  llvm::ArrayRef<Leaf> Result;
  unsigned Occurrence;

private:
  bool isSettled();
};

/// `memmove` and `memset`.
void copyBytes(Machine &M, const Scalar &To, const Scalar &From,
               const Scalar &Length);
void fillBytes(Machine &M, const Scalar &To, const Scalar &Byte,
               const Scalar &Length);

/// What LLVM's constant folder makes of the direct \p Call, or null. The taints
/// of the arguments are added to \p From.
const llvm::Constant *foldCall(Machine &M, const llvm::CallBase &Call,
                               llvm::ArrayRef<Datum> Arguments, Taint &From);

} // namespace refute::concrete

#endif // REFUTE_LIB_REPLAY_OUTSIDECALL_H
