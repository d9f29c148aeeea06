//===- PathNames.cpp - Access paths as the source names them --------------===//

#include "PathNames.h"

using namespace llvm;
using namespace refute;

Member refute::memberAt(Program &P, const Function &F, const AccessPath &Path,
                        unsigned Bits) {
  std::vector<Input> Chain;
  if (const auto *Parameter = dyn_cast<Argument>(Path.Root))
    Chain.emplace_back().ArgNo = Parameter->getArgNo();
  for (int64_t Offset : Path.Offsets) {
    Input &Next = Chain.emplace_back();
    Next.Kind = Input::Memory;
    Next.Global =
        Chain.size() == 1 ? dyn_cast<GlobalVariable>(Path.Root) : nullptr;
    Next.Parent = static_cast<int>(Chain.size()) - 2;
    Next.Offset = Offset;
  }
  if (Chain.empty())
    return {Path.Root->getName().str()};
  for (Input &In : Chain)
    In.IsPointer = true;
  if (Bits) {
    Chain.back().IsPointer = false;
    Chain.back().Value = APInt::getZero(Bits);
  }
  return InputNames(P, F, Chain).firstMember(Chain.size() - 1);
}
