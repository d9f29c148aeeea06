//===- Sequence.h - A sequence of calls in words ----------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLAIN_SEQUENCE_H
#define REFUTE_LIB_EXPLAIN_SEQUENCE_H

#include "refute/Basic/Verdict.h"
#include "refute/Replay/Replay.h"

namespace refute {

/// The calls of a sequence, as the source would write them.
class SequenceWording {
public:
  SequenceWording(Program &P, const CallSequence &Sequence);

  /// `Slider s; s.place(0, 0); s.percent(0)`, or `add(0) 17 times`.
  std::string all() const { return text(Calls); }
  /// What comes before the failing call, worded to follow the fault.
  std::string lead() const;
  /// The statement for call number \p Index.
  std::string statement(size_t Index) const {
    return statement(Calls[Index], Index);
  }

  std::vector<RepeatedCall> Calls;
  /// The class of the object; empty if there is none.
  std::string Class;

private:
  std::string statement(const RepeatedCall &Call, size_t Index) const;
  std::string text(llvm::ArrayRef<RepeatedCall> Some, size_t First = 0) const;
};

} // namespace refute

#endif
