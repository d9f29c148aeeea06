//===- ModelCall.h - Calls of modelled functions ----------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPLAY_MODELCALL_H
#define REFUTE_LIB_REPLAY_MODELCALL_H

#include "OutsideCall.h"

namespace refute::concrete {

/// Carries out the primitives of a library model on concrete values.
class ModelCall : OutsideCall {
public:
  /// Tests the obligations of a step, given its pointer and its count of bytes,
  /// which may be unknown. Carries out a Release too.
  using Checker = llvm::function_ref<void(const ModelStep &, const Scalar &,
                                          const Scalar &)>;

  ModelCall(Machine &M, ExternalCall &Made, llvm::ArrayRef<Datum> Arguments,
            llvm::ArrayRef<Leaf> Result, const LibraryModel &Model,
            Checker Check)
      : OutsideCall(M, Made, Arguments, Result), Model(Model), Check(Check) {}

  Datum run();

private:
  // ModelCall.cpp: steps and plain values.
  Scalar evaluate(const ModelStep &S);
  /// Abandons the run unless \p S is a number.
  uint64_t number(const ModelStep &S);
  bool holds(const ModelStep &S);
  Scalar compute(const ModelStep &S);
  Scalar arithmetic(const ModelStep &S);
  Scalar choose(const ModelStep &S);
  Scalar chooseLength(const ModelStep &S);
  Scalar fold();
  Scalar allocate(const ModelStep &S);
  void finish(const ModelStep &Returned);
  void note(ArgumentUse::KindType Kind, const ModelStep &Bytes, uint64_t Count,
            uint64_t Value = 0);
  uint64_t roomAt(const ModelStep &Pointer);
  void write(const ModelStep &S);
  void input(const ModelStep &S);

  // Text.cpp.
  std::optional<char> readByte(const Scalar &Pointer);
  std::optional<std::string> readText(const Scalar &Start,
                                      uint64_t Limit = UINT64_MAX);
  std::optional<std::string> fixedText(const Scalar &Start, uint64_t Limit,
                                       bool IsText);
  void spell(const Scalar &Start, llvm::StringRef Text, size_t Filler = 0);
  std::optional<int64_t> wish();
  Scalar found(std::optional<int64_t> Answer);
  Scalar length(const Scalar &Start);
  Scalar compare(const ModelStep &S);
  Scalar find(const ModelStep &S);
  Scalar findText(const ModelStep &S);
  Scalar span(const ModelStep &S);
  Scalar parse(const ModelStep &S);

  // Formats.cpp.
  Scalar printed();
  std::optional<std::string> print(const Directive &D);
  void scan(const ModelStep &S);
  void checkScan(const ModelStep &S);
  Input &wordLength(InputRegion &Data);
  void adoptWords(llvm::StringRef Text);
  void fitLength(const Scalar &Start, uint64_t Length);
  std::string scannedText(const Directive &D);

  // Characters.cpp.
  Scalar classify(const ModelStep &S);
  Scalar characterTable(unsigned Which);

  const LibraryModel &Model;
  Checker Check;
  llvm::SmallDenseMap<const ModelStep *, Scalar, 8> Values;
  std::optional<Datum> Returned;
  /// The taint of the text that has been read, and whether inputs gave some.
  Taint TextTaint = 0;
  bool HasOpenText = false;
  /// What the call prints, once that is known.
  std::optional<std::string> Printed;
};

/// How the C library writes \p Number, which has the type \p T.
std::string spelling(const llvm::APInt &Number, llvm::Type *T, unsigned Base,
                     bool IsSigned = true);

} // namespace refute::concrete

#endif // REFUTE_LIB_REPLAY_MODELCALL_H
