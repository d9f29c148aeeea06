//===- Verdict.cpp - What the engine concludes ----------------------------===//

#include "refute/Basic/Verdict.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"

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

std::string refute::shellWord(llvm::StringRef Word) {
  auto IsPlain = [](char C) {
    return llvm::isAlnum(C) || llvm::StringRef("_-+=,./:@").contains(C);
  };
  if (!Word.empty() && llvm::all_of(Word, IsPlain))
    return Word.str();
  return "'" + llvm::join(llvm::split(Word, '\''), "'\\''") + "'";
}
