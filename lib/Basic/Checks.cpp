//===- Checks.cpp - What refute looks for ---------------------------------===//

#include "refute/Basic/Checks.h"

using namespace refute;

llvm::ArrayRef<CheckInfo> refute::allChecks() {
  static constexpr CheckInfo Table[] = {
#define REFUTE_CHECK(Id, ...) {Check::Id, __VA_ARGS__},
#include "refute/Basic/Checks.inc"
  };
  return Table;
}

CheckSet::CheckSet() {
  for (const CheckInfo &C : allChecks())
    set(C.Id, C.Enabled);
}
