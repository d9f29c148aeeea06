//===- Types.h - What the types of an interface tell ------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_TYPES_H
#define REFUTE_LIB_EXPLORE_TYPES_H

#include "refute/Basic/Source.h"

namespace llvm {
class Function;
class GlobalVariable;
} // namespace llvm

namespace refute::explore {

/// The name of \p T, without what does not tell it from another type.
llvm::StringRef bareName(const SourceType &T);

bool isAddress(const SourceType *T);
bool isStream(const SourceType &T);
bool isCxxStream(const SourceType &T);
bool pointsToBytes(const SourceType &T);
bool isText(const SourceType &T);
bool isConstantText(const SourceType &T);
/// Whether it is `const std::string &`.
bool isCxxText(const SourceType &T);
bool holdsPointers(const SourceType &T);

/// What \p T is a handle of: a struct, or `void` under another name. Empty if
/// it is none.
llvm::StringRef handleName(const SourceType *T);
/// Whether \p T is a handle of that name, or of a class that starts with one.
bool servesAs(const SourceType *T, llvm::StringRef Handle);
/// The handle that \p T points to, or null.
const SourceType *returnedThrough(const SourceType *T);

/// Of a C++ symbol: `~` for a destructor, `C` for a constructor, and else zero.
char specialMember(const llvm::Function &F);
/// What a call of \p Member goes to in an object with the virtual \p Table.
const llvm::Function &overriderIn(const llvm::GlobalVariable &Table,
                                  const llvm::Function &Member);

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_TYPES_H
