//===- FormatSteps.h - A format as the steps of a model ---------*- C++ -*-===//

#ifndef REFUTE_LIB_MODELS_FORMATSTEPS_H
#define REFUTE_LIB_MODELS_FORMATSTEPS_H

#include "refute/Models/LibraryModel.h"

namespace refute {

/// The model of one call of \p General, in which `Prints`, `Printed` and
/// `Scans` have the steps of its format as their operands. Null if the call
/// counts as unknown.
std::unique_ptr<LibraryModel> withFormatOf(const llvm::CallBase &Call,
                                           const LibraryModel &General);

} // namespace refute

#endif // REFUTE_LIB_MODELS_FORMATSTEPS_H
