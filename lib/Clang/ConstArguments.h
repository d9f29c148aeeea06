//===- ConstArguments.h - Pointers that unknown code only reads -*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_CONSTARGUMENTS_H
#define REFUTE_LIB_CLANG_CONSTARGUMENTS_H

namespace refute {

class Generator;

/// Gives ConstTargetAttribute to the arguments that it describes.
void markConstArguments(const Generator &Lowered);

} // namespace refute

#endif // REFUTE_LIB_CLANG_CONSTARGUMENTS_H
