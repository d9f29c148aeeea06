//===- Buffers.h - Parameters that are declared as buffers ------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_BUFFERS_H
#define REFUTE_LIB_CLANG_BUFFERS_H

namespace refute {

class Generator;
class Host;

/// Gives HoldsAttribute to each pointer parameter that some declaration writes
/// as `T p[static 4]`, or as `T p[n]` with another parameter for `n`; and
/// ContainerAttribute to the containers that the user's functions take.
void markBuffers(const Generator &Lowered, Host &Facts);

} // namespace refute

#endif // REFUTE_LIB_CLANG_BUFFERS_H
