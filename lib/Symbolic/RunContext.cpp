//===- RunContext.cpp - What all runs of a program share ------------------===//

#include "refute/Symbolic/RunContext.h"

using namespace llvm;
using namespace refute;

Callees::~Callees() = default;

const FunctionPlan &RunContext::plan(const Function &F) {
  std::unique_ptr<FunctionPlan> &Plan = Plans[&F];
  if (!Plan)
    Plan = std::make_unique<FunctionPlan>(F);
  return *Plan;
}
