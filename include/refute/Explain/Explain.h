//===- Explain.h - Puts a failing run into words ----------------*- C++ -*-===//

#ifndef REFUTE_EXPLAIN_EXPLAIN_H
#define REFUTE_EXPLAIN_EXPLAIN_H

#include "refute/Basic/Verdict.h"
#include "refute/Replay/Counterexample.h"

namespace refute {

/// The warning and its notes, with a fix if there is one, and with a reproducer
/// if the options ask for it.
Finding explain(Program &P, const Counterexample &C);

/// Only what fails and the way there, for a caller that knows the inputs
/// better.
/// \p Needed are the facts about them that the warning is to name.
Finding explainFault(Program &P, const Counterexample &C,
                     llvm::ArrayRef<std::string> Needed);

/// A process that reads a file.
struct ProcessRun {
  /// What it is built from.
  llvm::ArrayRef<const llvm::Module *> Modules;
  std::vector<std::string> LinkerFlags;
  /// A `main` in C; empty if one of the modules has that.
  std::string Caller;
  /// What the program is called, and the rest of its command line for a shell.
  std::string Name, Arguments;
  /// The file is its standard input, and has this name too unless that is
  /// empty.
  std::string FileName, Contents;
};

/// The file of \p Run, and a script that builds the real program and runs it.
Reproducer reproduce(Program &P, const Counterexample &C, const Finding &Said,
                     const ProcessRun &Run);

} // namespace refute

#endif // REFUTE_EXPLAIN_EXPLAIN_H
