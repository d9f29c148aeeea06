//===- Records.h - Marks the classes that guard their fields ----*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_RECORDS_H
#define REFUTE_LIB_CLANG_RECORDS_H

namespace refute {

struct Definitions;
class Generator;

/// Marks the members of each class whose code is all in \p Unit. With
/// \p MarksFields also its sealed fields, which only proofs need.
void markRecords(const Definitions &Unit, const Generator &Lowered,
                 bool MarksFields);

} // namespace refute

#endif // REFUTE_LIB_CLANG_RECORDS_H
