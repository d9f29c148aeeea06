//===- ValidityCollector.h - Uses of pointers and values --------*- C++ -*-===//

#ifndef REFUTE_LIB_CENSUS_VALIDITYCOLLECTOR_H
#define REFUTE_LIB_CENSUS_VALIDITYCOLLECTOR_H

#include "refute/Census/ObligationCensus.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/InstrTypes.h"

namespace refute {

class LibraryModel;

/// Lists the obligations of `null`, `lifetime` and `uninit`.
class ValidityCollector {
public:
  ValidityCollector(Program &P, std::vector<Obligation> &Found)
      : P(P), Found(Found) {}

  /// The instructions of a function are given in order.
  void collect(const llvm::Instruction &I);

private:
  Obligation &add(Obligation::ShapeType Shape, const llvm::Value &Operand);
  bool isFirst(Obligation::ShapeType Shape, const llvm::Value &Operand);
  void use(const llvm::Value &V);
  void needObject(const llvm::Value &Pointer);
  void dereference(const llvm::Value &Pointer);
  void call(const llvm::CallBase &Call);
  void library(const llvm::CallBase &Call, const LibraryModel &Model);
  void libraryPointer(const llvm::CallBase &Call, const ModelStep &Step,
                      bool IsRead);
  void result(const llvm::Value &Returned);

  Program &P;
  std::vector<Obligation> &Found;
  const llvm::Instruction *At = nullptr;
  /// The count of bytes that At accesses, if that is no constant.
  const llvm::Value *Count = nullptr;
  /// Grows at each call, after which any memory may have been released.
  unsigned Stretch = 0;
  /// The parameters that some call so far was given.
  llvm::SmallPtrSet<const llvm::Value *, 4> HandedOn;
  /// For each shape and operand, the block and the stretch of its last check.
  llvm::DenseMap<std::pair<unsigned, const llvm::Value *>,
                 std::pair<const llvm::BasicBlock *, unsigned>>
      Checked;
};

} // namespace refute

#endif // REFUTE_LIB_CENSUS_VALIDITYCOLLECTOR_H
