//===- DisabledAsserts.cpp - Asserts that are switched off ----------------===//

#include "DisabledAsserts.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace refute;

/// Notes the uses of all idle macros. Which of them are asserts may only show
/// further down.
class DisabledAsserts::Watcher : public PPCallbacks {
public:
  Watcher(const SourceManager &SM, DisabledAsserts &Owner)
      : SM(SM), Owner(Owner) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    Owner.Skipped.push_back(Range);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange Use, const MacroArgs *Arguments) override {
    if (!Arguments || !Arguments->getNumMacroArguments() || Owner.IsFinished)
      return;
    const MacroInfo *Macro = Definition.getMacroInfo();
    auto [Known, IsNew] = IsIdle.try_emplace(Macro);
    if (IsNew)
      Known->second = isIdle(*Macro);
    if (!Known->second || SM.isInSystemHeader(Name.getLocation()))
      return;
    const Token *Last =
        Arguments->getUnexpArgument(Arguments->getNumMacroArguments() - 1);
    Owner.Found.push_back({Name.getIdentifierInfo(),
                           Macro,
                           Use,
                           SM.getFileLoc(Name.getLocation()),
                           {Arguments->getUnexpArgument(0),
                            Last + MacroArgs::getArgLength(Last) + 1}});
  }

private:
  const SourceManager &SM;
  DisabledAsserts &Owner;
  llvm::DenseMap<const MacroInfo *, bool> IsIdle;
};

void DisabledAsserts::watch(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<Watcher>(PP.getSourceManager(), *this));
}

void DisabledAsserts::finish(const Preprocessor &PP) {
  IsFinished = true;
  llvm::DenseMap<const MacroInfo *, MacroRole> Roles;
  for (DisabledAssert &A : Found) {
    auto [Role, IsNew] = Roles.try_emplace(A.Macro);
    if (IsNew)
      Role->second = roleOf(A.Name->getName(), *A.Macro, Skipped, PP);
    A.IsContract = Role->second == MacroRole::Contract;
  }
  llvm::erase_if(Found, [&](const DisabledAssert &A) {
    return Roles.lookup(A.Macro) == MacroRole::Other;
  });
  llvm::sort(Found, [](const DisabledAssert &A, const DisabledAssert &B) {
    return std::pair(A.InFile, A.Use.getBegin()) <
           std::pair(B.InFile, B.Use.getBegin());
  });
}

ArrayRef<DisabledAssert> DisabledAsserts::between(SourceLocation First,
                                                  SourceLocation Last) const {
  auto Begin = llvm::partition_point(
      Found, [&](const DisabledAssert &A) { return A.InFile < First; });
  auto End = std::partition_point(
      Begin, Found.end(), [&](const auto &A) { return A.InFile <= Last; });
  return {std::to_address(Begin), std::to_address(End)};
}
