//===- Watcher.h - What knows more of memory than a run ---------*- C++ -*-===//

#ifndef REFUTE_SYMBOLIC_WATCHER_H
#define REFUTE_SYMBOLIC_WATCHER_H

#include "refute/Symbolic/Memory.h"

namespace refute {

struct Event;
class Trace;

/// Follows one run, and knows of memory that only a few places can write.
class Watcher {
public:
  virtual ~Watcher() = default;

  /// \p Run is about to begin.
  virtual void start(Trace &Run) = 0;
  /// \p I, a load or the computation of an address, is about to use \p Pointer.
  virtual void use(const Event &When, const llvm::Instruction &I, Term Pointer,
                   MemoryState Contents) = 0;
  /// \p I has changed memory, or is the \p Call that was not entered.
  virtual void act(const Event &When, const llvm::Instruction &I,
                   const CallRecord *Call, MemoryState Before,
                   MemoryState After) = 0;
  /// The run has entered the frame of \p When.
  virtual void enter(const Event &When, MemoryState Contents) = 0;
  /// The function that is run returns or throws.
  virtual void leave(const Event &When, MemoryState Contents, bool Throws) = 0;

  /// The condition under which \p N writes all of \p Where, if there is no
  /// other way for it to change that. For the head of a loop, whether it may.
  /// Null if the watcher does not know.
  virtual Term hits(const MemoryNode &N, const Location &Where) = 0;
};

} // namespace refute

#endif
