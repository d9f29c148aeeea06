//===- Traversal.h - Walks and rewrites of terms ----------------*- C++ -*-===//
//
// Nothing here recurses, and shared subterms are visited once.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LOGIC_TRAVERSAL_H
#define REFUTE_LOGIC_TRAVERSAL_H

#include "refute/Logic/TermArena.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"
#include <functional>

namespace refute {

/// Calls \p Visit on the subterms of \p Root, operands first. \p Enter is asked
/// whenever a subterm is met, and must reject those that have been visited.
template <typename EnterFunction, typename VisitFunction>
void walkPostOrder(Term Root, EnterFunction Enter, VisitFunction Visit) {
  if (!Enter(Root))
    return;
  llvm::SmallVector<std::pair<Term, unsigned>, 32> Path = {{Root, 0}};
  while (!Path.empty()) {
    Term T = Path.back().first;
    unsigned Next = Path.back().second++;
    if (Next == T->operands().size()) {
      Path.pop_back();
      Visit(T);
    } else if (Enter(T->operand(Next))) {
      Path.push_back({T->operand(Next), 0});
    }
  }
}

/// Some terms of one arena. It takes a bit for each id, and hashes nothing.
class TermSet {
public:
  bool contains(Term T) const {
    return T->id() / 64 < Words.size() && Words[T->id() / 64] & bitOf(T);
  }
  /// Returns whether \p T is new.
  bool insert(Term T) {
    if (contains(T))
      return false;
    if (T->id() / 64 >= Words.size())
      Words.resize(T->id() / 64 + 1);
    Words[T->id() / 64] |= bitOf(T);
    ++Size;
    return true;
  }
  unsigned size() const { return Size; }

private:
  static uint64_t bitOf(Term T) { return uint64_t(1) << T->id() % 64; }

  llvm::SmallVector<uint64_t, 64> Words;
  unsigned Size = 0;
};

/// Calls \p Visit on each subterm of \p Root that is not in \p Seen, operands
/// first, and adds it there. Subterms that \p Enter rejects are passed over,
/// with everything below them.
template <typename VisitFunction, typename EnterFunction>
void visitPostOrder(Term Root, TermSet &Seen, VisitFunction Visit,
                    EnterFunction Enter) {
  walkPostOrder(
      Root,
      [&](Term T) { return !Seen.contains(T) && Enter(T) && Seen.insert(T); },
      Visit);
}

template <typename VisitFunction>
void visitPostOrder(Term Root, TermSet &Seen, VisitFunction Visit) {
  visitPostOrder(Root, Seen, Visit, [](Term) { return true; });
}

/// The variables of \p Roots, in the order in which they were created.
llvm::SmallVector<Term> variablesOf(llvm::ArrayRef<Term> Roots);

/// Appends the terms whose conjunction is \p Formula, looking through And and
/// negated Or. Appends nothing for `true`.
void appendConjuncts(TermArena &Arena, Term Formula,
                     llvm::SmallVectorImpl<Term> &Conjuncts);

/// Rebuilds terms in an arena with some of their subterms replaced, and
/// remembers the results from one call to the next.
class Rewriter {
public:
  /// Asked once about each subterm, before its operands. The result, a term of
  /// the target arena, is taken as it is; null means "rebuild from the
  /// operands", which leaves a variable as it is. To copy from another arena,
  /// replace every variable. A rule may call the rewriter itself.
  using Rule = std::function<Term(Term)>;

  Rewriter(TermArena &Target, Rule Replace)
      : Target(Target), Replace(std::move(Replace)) {}

  Term operator()(Term T);

private:
  TermArena &Target;
  Rule Replace;
  llvm::DenseMap<Term, Term> Done;
};

} // namespace refute

#endif
