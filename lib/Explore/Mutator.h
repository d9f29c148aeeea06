//===- Mutator.h - Changes samples at random --------------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_MUTATOR_H
#define REFUTE_LIB_EXPLORE_MUTATOR_H

#include "Entry.h"
#include <random>

namespace refute::explore {

/// Reaches what the solver does not: the insides of compressed data, long runs
/// and repeated parts, and more words on the command line.
class Mutator {
public:
  explicit Mutator(unsigned Seed) : Random(Seed + 1) {}

  /// The standard fixes the numbers of the engine, but not of its
  /// distributions.
  size_t below(size_t End) { return End ? Random() % End : 0; }

  /// Mostly changes the first \p Used bytes of the file. \p Other is any
  /// sample.
  Sample mutate(Sample Given, const Entry &Way, uint64_t Used,
                const Sample &Other);

private:
  template <typename T, size_t N> const T &pick(const T (&Items)[N]) {
    return Items[below(N)];
  }
  void changeBytes(std::string &File, size_t At);
  void changeShape(std::string &File, size_t At, llvm::StringRef Other);
  void changeText(std::string &File, size_t At);
  void changeCommand(Sample &Given, const Sample &Other);

  std::mt19937 Random;
};

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_MUTATOR_H
