//===- HiddenFailures.h - Failures that leave no trace in IR ----*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_HIDDENFAILURES_H
#define REFUTE_LIB_CLANG_HIDDENFAILURES_H

namespace clang {
class FunctionDecl;
} // namespace clang

namespace refute {

class BodyEdits;

/// Puts a marker into \p F wherever it can fail in a way that Clang's code does
/// not show: an assert that spins for ever, an undefined operation on
/// constants, a subscript of a matrix, an element of an empty `std::array`, a
/// placement `new`, or an overrun of the array that begins a static struct.
void markHiddenFailures(const clang::FunctionDecl &F, BodyEdits &Edits);

} // namespace refute

#endif // REFUTE_LIB_CLANG_HIDDENFAILURES_H
