//===- Lengthener.h - Makes texts and lists long ----------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_LENGTHENER_H
#define REFUTE_LIB_EXPLORE_LENGTHENER_H

#include "Coverage.h"
#include "Mutator.h"

namespace refute::explore {

/// Repeats a part of a file: a character of a text, a line, or the bytes that
/// one iteration of a loop has dealt with. No number in the file tells such a
/// length, so the solver can't be asked for one that overflows.
class Lengthener {
public:
  explicit Lengthener(Mutator &Changes) : Changes(Changes) {}

  /// \p M has just followed \p Given, which came to new code as \p New tells.
  /// The sample must outlive this.
  void add(const machine::Machine &M, const Sample &Given, const Novelty &New);
  /// None if each part has had its tries.
  std::optional<Sample> next();

private:
  struct Part {
    const Sample *Of;
    /// Where more is to go.
    uint32_t At;
    /// What is repeated there; empty for a letter of a text.
    std::string Unit;
  };

  void addTexts(const machine::Machine &M, const Sample &Given);

  Mutator &Changes;
  /// Those that have not been tried, once, and twice.
  std::array<std::vector<Part>, 3> Waiting;
  /// How many texts have been noted at each place.
  llvm::DenseMap<uint64_t, unsigned> Texts;
};

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_LENGTHENER_H
