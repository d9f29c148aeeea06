//===- Entry.h - Where bytes come into a program ----------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_ENTRY_H
#define REFUTE_LIB_EXPLORE_ENTRY_H

#include "refute/Explore/Explore.h"
#include "refute/Machine/Machine.h"

namespace refute::explore {

/// All that one run is given.
struct Sample {
  unsigned Entry = 0;
  std::string File;
  /// The command line after the program's name, or the texts that are passed.
  llvm::SmallVector<std::string, 2> Words;
  /// The word that is the name of the file; negative if none is.
  int FileWord = -1;
  /// The integer arguments that differ from their defaults, by their variables.
  std::map<machine::VariableId, uint64_t> Numbers;
  /// Which of the entry's later calls is made; negative for none.
  int Later = -1;
  bool OthersExist = false;
  /// The steps that its run needs between two new ways, if that is many.
  uint64_t Patience = 0;

  llvm::StringRef fileName() const {
    return FileWord < 0 ? "" : llvm::StringRef(Words[FileWord]);
  }
};

/// What is passed for one IR argument of a function of an interface.
struct Passed {
  enum KindType : uint8_t {
    /// Zero, or a null pointer.
    Nothing,
    /// An integer, which is Size unless the sample says otherwise.
    Number,
    /// The sample's word number Size.
    Text,
    /// The input, in one of its forms.
    Stream,
    CxxStream,
    Descriptor,
    Buffer,
    Length,
    /// Size bytes that are zero, or that are not set.
    Zeros,
    Blank,
    /// An object that Maker returns; or if there is a Size, that it sets up.
    Made,
    /// The handle that the first call gave.
    Handle
  };
  KindType Kind = Nothing;
  uint64_t Size = 0;
  const llvm::Function *Maker = nullptr;
};

struct PlannedCall {
  const llvm::Function *Callee = nullptr;
  llvm::SmallVector<Passed, 4> Arguments;

  bool has(Passed::KindType Kind) const {
    return llvm::any_of(Arguments,
                        [&](const Passed &A) { return A.Kind == Kind; });
  }
};

/// A way to hand a file to a program.
struct Entry {
  enum KindType : uint8_t { Main, Fuzzer, Interface };
  KindType Kind;
  machine::Machine *Runs;
  SummaryCache *Summaries;
  PlannedCall First;
  /// Of a `main`: what its program is called.
  std::string Name = {};
  /// The words of its first sample, and which names the file.
  llvm::SmallVector<std::string, 2> Words = {};
  int FileWord = -1;

  /// Whether its buffer is one of plain `char`.
  bool TakesText = false;
  /// The argument of the first call that is the handle; negative for its
  /// result.
  int HandleArgNo = -1;
  /// The calls that can follow on that handle.
  std::vector<PlannedCall> Later = {};
  /// If the handle is an argument: the result that tells that all went well.
  uint64_t Success = 0;
};

/// The entry points of \p Code, which \p Runs runs.
std::vector<Entry> findEntries(const Subject &Code, machine::Machine &Runs,
                               Budget &Work);

/// Whether \p Code may have any. This is cheap.
bool mayHaveEntries(const Subject &Code);

/// The variable of argument \p ArgNo of the first call, or of the later one.
inline machine::VariableId argumentVariable(bool IsLater, unsigned ArgNo) {
  return machine::FirstArgument + 2 * ArgNo + IsLater;
}

struct RunResult {
  /// What the run has cost, and how much of that another like it would.
  uint64_t Work = 0, Steps = 0;
  /// What the first call returned.
  uint64_t Status = 0;
  /// Whether that call went well, and how often the later one was then made.
  bool IsOpen = false;
  unsigned LaterCalls = 0;
};

/// Runs \p Way on \p Given, which must outlive the use of the machine's
/// results.
RunResult run(const Entry &Way, const Sample &Given,
              const machine::RunMode &Mode);

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_ENTRY_H
