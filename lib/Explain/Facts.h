//===- Facts.h - What a witness says, in words ------------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLAIN_FACTS_H
#define REFUTE_LIB_EXPLAIN_FACTS_H

#include "refute/Basic/Verdict.h"
#include "refute/Replay/InputNames.h"

namespace refute {

/// One thing that a failure needs, such as `count = 0` or `'atoi' returns 1`.
struct Fact {
  std::string Text;
  /// The call that it speaks of, or null.
  const llvm::CallBase *Call;
  /// Whether the warning names it; the others are assumptions.
  bool IsHeadline;
};

/// Words the values of a run of one function.
class Wording {
public:
  Wording(Program &P, const llvm::Function &Entry,
          llvm::ArrayRef<Input> Inputs);

  /// The values that steer or cause.
  std::vector<Fact> facts() const;
  /// For each input in memory, the values that it gives: `p->a = 0, p->b = 1`.
  std::vector<std::string> meanings() const;
  /// `f(a = 0, p = _)`.
  std::string call() const;
  /// How the language of \p F writes a null pointer.
  static llvm::StringRef null(const llvm::Function &F);

private:
  std::string spell(const NamedValue &V) const;
  std::string equation(const NamedValue &V) const;
  std::string results(llvm::ArrayRef<const NamedValue *> Sequence) const;
  std::string argument(const SourceParameter &Parameter) const;
  const HiddenFlag *flagOf(const NamedValue &V) const;
  /// Whether a hidden flag says that \p Parameter has no value.
  bool isVoid(const SourceParameter *Parameter) const;

  Program &P;
  const llvm::Function &Entry;
  llvm::ArrayRef<Input> Inputs;
  std::vector<NamedValue> Values;
};

/// `a`, `a and b`, or `a, b and c`. A long list is cut short.
std::string enumeration(llvm::ArrayRef<std::string> Items);

} // namespace refute

#endif // REFUTE_LIB_EXPLAIN_FACTS_H
