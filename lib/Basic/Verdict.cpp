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

void ProofBasis::require(std::string Text) {
  if (!llvm::is_contained(Requirements, Text))
    Requirements.push_back(std::move(Text));
}

void ProofBasis::assume(Assumed What) {
  if (llvm::is_contained(Assumptions, What))
    return;
  auto After =
      std::ranges::upper_bound(Assumptions, What.Kind, {}, &Assumed::Kind);
  Assumptions.insert(After, std::move(What));
}

void ProofBasis::use(std::string Invariant) {
  if (!llvm::is_contained(Invariants, Invariant))
    Invariants.push_back(std::move(Invariant));
}

void ProofBasis::merge(const ProofBasis &Other) {
  HasSites |= Other.HasSites;
  for (const std::string &Text : Other.Requirements)
    require(Text);
  for (const Assumed &What : Other.Assumptions)
    assume(What);
  for (const std::string &Text : Other.Invariants)
    use(Text);
}

void ConstructVerdict::overrule(Verdict Worse, std::string Why) {
  Result = Worse;
  Reason = std::move(Why);
  Basis = {};
  assert(!hasProof() && "a proof needs a basis");
}

std::string ConstructVerdict::summary() const {
  if (!hasProof())
    return Reason;
  std::string Sites = Basis.HasSites ? diag::NoOwnSites : diag::NothingToCheck;
  if (!Obligations.empty())
    Sites = counted(Obligations.size(), diag::Site);
  return Reason.empty() ? Sites : Reason + "; " + Sites;
}

std::string ConstructVerdict::details() const {
  constexpr size_t MaxRequirements = 6, MaxOfAKind = 4;
  llvm::SmallVector<std::string> Parts = {summary()};
  auto List = [&](llvm::ArrayRef<std::string> Texts, const char *Each,
                  const char *More) {
    for (const std::string &Text : Texts.take_front(MaxRequirements))
      Parts.push_back(message(Each, Text));
    if (Texts.size() > MaxRequirements)
      Parts.push_back(message(More, Texts.size() - MaxRequirements));
  };
  List(Basis.Invariants, diag::UsingInvariant, diag::MoreInvariants);
  List(Basis.Requirements, diag::Requiring, diag::MoreRequirements);
  for (llvm::ArrayRef Rest = Basis.Assumptions; !Rest.empty();) {
    llvm::ArrayRef Alike = Rest.take_while(
        [&](const auto &What) { return What.Kind == Rest.front().Kind; });
    for (const ProofBasis::Assumed &What : Alike.take_front(MaxOfAKind))
      Parts.push_back(message(diag::Assuming, What.Text));
    if (Alike.size() > MaxOfAKind)
      Parts.push_back(
          message(diag::MoreAssumptions, Alike.size() - MaxOfAKind));
    Rest = Rest.drop_front(Alike.size());
  }
  return llvm::join(Parts, "; ");
}

std::string ConstructVerdict::remark() const {
  std::string Text =
      message(diag::VerdictRemark, Function, verdictName(Result));
  std::string Details = details();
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
