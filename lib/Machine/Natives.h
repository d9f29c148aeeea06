//===- Natives.h - The functions that the machine does itself ---*- C++ -*-===//
//
// Those whose names begin with `__refute_` are declared in Runtime/Natives.h.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_MACHINE_NATIVES_H
#define REFUTE_LIB_MACHINE_NATIVES_H

#include "refute/Machine/Machine.h"

namespace refute::machine {

/// One execution of a native function.
struct NativeCall {
  Machine &M;
  const llvm::CallBase &Call;
  llvm::ArrayRef<Word> Arguments;

  Word operator[](unsigned ArgNo) const { return Arguments[ArgNo]; }
  /// An argument of the type `int`.
  int integer(unsigned ArgNo) const {
    return static_cast<int>(Arguments[ArgNo].Bits);
  }
  /// An argument that points to a text.
  std::string text(unsigned ArgNo) const;
};

/// A function that needs the machine's own state, or whose meaning for the
/// search would be lost if it ran byte by byte. All the rest of the library is
/// plain code in Runtime/.
struct Native {
  llvm::StringLiteral Name;
  /// How many it takes at least. Each of those must be defined.
  unsigned Arguments;
  Word (*Run)(const NativeCall &);
};

/// Null if there is none of that name.
const Native *findNative(llvm::StringRef Name);

Word runNative(Machine &M, const Native &Function, const llvm::CallBase &Call,
               llvm::ArrayRef<Word> Arguments);

/// The parts of the table.
llvm::ArrayRef<Native> systemNatives();
llvm::ArrayRef<Native> textNatives();
llvm::ArrayRef<Native> printNatives();
llvm::ArrayRef<Native> mathNatives();

} // namespace refute::machine

#endif // REFUTE_LIB_MACHINE_NATIVES_H
