//===- Records.h - Marks the classes that guard their fields ----*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_RECORDS_H
#define REFUTE_LIB_CLANG_RECORDS_H

#include <cstdint>

namespace refute {

struct Definitions;
class Generator;

/// Each includes those before it. Only proofs need the marks of sealed fields,
/// and only those across a whole program need them on public records.
enum class Marking : uint8_t { Members, Fields, PublicFields };

/// Marks the members of each class whose code is all in \p Unit, and more.
void markRecords(const Definitions &Unit, const Generator &Lowered,
                 Marking How);

} // namespace refute

#endif // REFUTE_LIB_CLANG_RECORDS_H
