//===- EntryCheck.h - Whether each entry point exists -----------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_ENTRYCHECK_H
#define REFUTE_UTILS_REFUTE_ENTRYCHECK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <string>

namespace refute {

/// Looks for the functions that `entry` names. A mistyped name would switch the
/// scan off. Only a run that sees the whole program can tell.
class EntryCheck {
public:
  void expect(llvm::ArrayRef<std::string> Names);
  /// Notes that the program defines a function with this name or symbol.
  void define(llvm::StringRef Name);

  bool isSatisfied() const { return Missing.empty(); }
  /// An error if a name that was expected was not defined.
  llvm::Error verify() const;

private:
  struct Nearest {
    std::string Name;
    /// At first, the least distance that is too far for a typing error.
    unsigned Distance = 3;
  };
  std::map<std::string, Nearest> Missing;
};

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_ENTRYCHECK_H
