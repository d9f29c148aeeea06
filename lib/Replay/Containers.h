//===- Containers.h - Containers that inputs make up ------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPLAY_CONTAINERS_H
#define REFUTE_LIB_REPLAY_CONTAINERS_H

#include "Interpreter.h"

namespace refute::concrete {

/// \p Field is about to be read at \p Pointer. If inputs give that, makes them
/// a valid container, or else abandons the run.
void adoptContainer(Machine &M, const ContainerField &Field,
                    const Scalar &Pointer);

/// If \p Start is in a string that inputs give, makes that long enough for
/// \p Count characters from there on. The run then has to start anew.
void fitString(Machine &M, const Scalar &Start, uint64_t Count);

/// The argument or the variable that \p Stream points to, if what is read from
/// it comes from outside; else null.
const llvm::Value *outsideStream(Machine &M, const Scalar &Stream);

/// Adds elements to the containers for want of which the run has failed.
/// Returns whether there were any.
bool growContainers(ReplayResult &Outcome);

} // namespace refute::concrete

#endif // REFUTE_LIB_REPLAY_CONTAINERS_H
