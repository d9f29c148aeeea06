//===- Verdict.cpp - What the engine concludes ----------------------------===//

#include "refute/Basic/Verdict.h"
#include "refute/Basic/Diagnostics.h"

using namespace refute;

llvm::StringRef refute::verdictName(Verdict V) {
  static constexpr llvm::StringLiteral Names[] = {
      "verified", "verified within bounds", "undecided", "refuted"};
  return Names[static_cast<unsigned>(V)];
}

llvm::StringRef refute::outcomeName(Verdict V) {
  static constexpr llvm::StringLiteral Names[] = {"proved", "bounded",
                                                  "undecided", "refuted"};
  return Names[static_cast<unsigned>(V)];
}

std::string ConstructVerdict::remark() const {
  std::string Text =
      message(diag::VerdictRemark, Function, verdictName(Result));
  return Details.empty() ? Text : Text + ": " + Details;
}
