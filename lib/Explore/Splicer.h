//===- Splicer.h - Joins the records of two files ---------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_SPLICER_H
#define REFUTE_LIB_EXPLORE_SPLICER_H

#include "Coverage.h"
#include "Mutator.h"

namespace refute::explore {

/// Joins the start of one file, up to the end of what was new in it, to the
/// part of another that leads to what was new in that. The two are cut where
/// their runs were at the same test of bytes that they had not looked at yet.
/// That is mostly the start of a record. Text is cut between lines.
class Splicer {
public:
  Splicer(const Coverage &Reached, Mutator &Changes)
      : Reached(Reached), Changes(Changes) {}

  /// \p M has just followed \p Given, which came to new code as \p New
  /// tells. The sample must outlive this.
  void add(const machine::Machine &M, const Sample &Given, const Novelty &New);
  struct Joined {
    Sample Made;
    /// The slots of what was new in the two files.
    uint32_t HeadMark, TailMark;
  };
  /// None if no two files fit.
  std::optional<Joined> splice();

private:
  struct Cut {
    const Sample *Of;
    uint32_t Mark;
    /// The first byte that is tested, and how many before that belong with it.
    uint32_t Offset, Lead = 0;
    /// A test after the cut whose other way no run had taken.
    machine::Visit Blocked = {};
  };

  /// The cuts at one test: after new code, and before it.
  struct Joint {
    std::vector<Cut> Heads, Tails;
  };

  const Coverage &Reached;
  Mutator &Changes;
  std::map<uint32_t, Joint> Joints;
  /// The joint of each head that has a tail to go with it.
  std::vector<const Joint *> Ready;
};

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_SPLICER_H
