//===- Library.h - Calls whose callee has no body ---------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPLAY_LIBRARY_H
#define REFUTE_LIB_REPLAY_LIBRARY_H

#include "Interpreter.h"

namespace refute::concrete {

/// One execution of a call of a modelled or unknown function.
class LibraryCall {
public:
  /// \p Model may be null. \p Result describes the call's type.
  LibraryCall(Machine &M, ExternalCall &Made, const LibraryModel *Model,
              llvm::ArrayRef<Datum> Arguments, llvm::ArrayRef<Leaf> Result)
      : M(M), Made(Made), Call(*Made.Call), Callee(Made.Callee), Model(Model),
        Arguments(Arguments), Result(Result), Occurrence(Made.Occurrence) {}

  Datum run();

private:
  // Library.cpp.
  const Scalar &argument(unsigned ArgNo) const { return Arguments[ArgNo][0]; }
  InputRegion &result() { return M.Around.result(Call, Occurrence); }
  InputRegion &output(unsigned ArgNo) {
    return M.Around.output(Call, Occurrence, ArgNo);
  }
  uint64_t amount(int ArgNo);
  Datum unknownResult() const;
  Datum chosenResult(std::optional<uint64_t> Count = std::nullopt);
  Datum computedResult(const Scalar &Computed);
  uint64_t bufferSize(unsigned ArgNo);
  bool isSettled();
  Datum unknown();
  Datum guard();
  Datum source();
  Datum scan();
  Datum pure();
  Datum inert();
  Datum absolute();
  Datum networkOrder();
  Datum allocate();

  // Text.cpp.
  std::optional<std::string> readText(const Scalar &Start, uint64_t Limit,
                                      bool EndsAtNull, bool MayBeOpen);
  std::optional<std::string> knownText(unsigned ArgNo,
                                       uint64_t Limit = UINT64_MAX,
                                       bool EndsAtNull = true);
  Datum parse();
  void spell(const Scalar &Start, llvm::StringRef Text);
  std::optional<Scalar> measureText(llvm::StringRef Name);
  std::optional<Scalar> compareTexts(llvm::StringRef Name);
  std::optional<Scalar> searchText(llvm::StringRef Name);
  std::optional<Scalar> computeOnText();
  bool copyText();

  // Characters.cpp.
  std::optional<Scalar> classify(llvm::StringRef Name);
  /// What glibc's macros for those functions index, if the call asks for it.
  std::optional<Scalar> characterTable();

  Machine &M;
  ExternalCall &Made;
  const llvm::CallBase &Call;
  const llvm::Function *Callee;
  const LibraryModel *Model;
  llvm::ArrayRef<Datum> Arguments;
  llvm::ArrayRef<Leaf> Result;
  unsigned Occurrence;
  /// The taint of the text that has been read.
  Taint TextTaint = 0;
  /// Whether a text was found to be up to the inputs, or spelled in them.
  bool HasOpenText = false, HasSpelledText = false;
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

#endif // REFUTE_LIB_REPLAY_LIBRARY_H
