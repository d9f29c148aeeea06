//===- Invariant.cpp - What holds of cells between calls ------------------===//

#include "refute/State/Invariant.h"

using namespace llvm;
using namespace refute;

SmallVector<const Cell *, 3> Invariant::cells() const {
  SmallVector<const Cell *, 3> All = {Subject, Other, Added, While.Flag};
  erase(All, nullptr);
  return All;
}

Term Invariant::encode(TermArena &Arena,
                       function_ref<Term(const Cell &)> ValueOf) const {
  // Narrow cells are promoted as C promotes them.
  unsigned Width = Subject->Bits;
  if (const Cell *Second = Other ? Other : Added)
    Width = std::max({Width, Second->Bits, Added && !IsDifference ? 32U : 0U});
  auto Wide = [&](const Cell &C) {
    return Arena.resize(ValueOf(C), Width, C.IsSigned);
  };
  Term Left = Wide(*Subject);
  if (Added)
    Left = IsDifference ? Arena.sub(Left, Wide(*Added))
                        : Arena.add(Left, Wide(*Added));
  Term Holds = Arena.compare(
      Test, Left, Other ? Wide(*Other) : Arena.constant(Width, Limit));
  if (!While.Flag)
    return Holds;
  Term Applies = Arena.equal(ValueOf(*While.Flag),
                             Arena.constant(While.Flag->Bits, While.Value));
  return Arena.implies(While.IsEqual ? Applies : Arena.makeNot(Applies), Holds);
}

static StringRef symbolOf(CmpInst::Predicate Test) {
  if (ICmpInst::isEquality(Test))
    return Test == CmpInst::ICMP_EQ ? "==" : "!=";
  if (ICmpInst::isLT(Test) || ICmpInst::isGT(Test))
    return ICmpInst::isLT(Test) ? "<" : ">";
  return ICmpInst::isLE(Test) ? "<=" : ">=";
}

std::string Invariant::text() const {
  std::string Text = Subject->Name;
  if (Added)
    Text += (IsDifference ? " - " : " + ") + Added->Name;
  if (IsDifference && Subject->Bits < 32)
    Text = "(uint" + std::to_string(Subject->Bits) + "_t)(" + Text + ")";
  bool IsZero = Test == CmpInst::ICMP_ULE && !Other && Limit == 0;
  Text += (" " + (IsZero ? "==" : symbolOf(Test)) + " ").str() +
          (Other ? Other->Name : std::to_string(Limit));
  if (!While.Flag)
    return Text;
  return While.Flag->Name + (While.IsEqual ? " != " : " == ") +
         std::to_string(While.Value) + " || " + Text;
}
