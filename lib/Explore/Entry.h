//===- Entry.h - Where bytes come into a program ----------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_ENTRY_H
#define REFUTE_LIB_EXPLORE_ENTRY_H

#include "refute/Explore/Explore.h"
#include "refute/Machine/Machine.h"

namespace refute::explore {

/// One of the calls that follow the first of an interface.
struct LaterCall {
  /// Among those of the entry.
  unsigned Number = 0;
  /// How often it is made, while it goes well.
  unsigned Times = 1;
  /// The number that it then returns, if that is known.
  std::optional<uint64_t> Success = std::nullopt;

  bool operator==(const LaterCall &) const = default;
};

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
  /// Each is made if those before it have gone well.
  llvm::SmallVector<LaterCall, 1> Later = {};
  bool OthersExist = false;
  /// The steps that its run needs between two new ways, if that is many.
  uint64_t Patience = 0;
  /// Whether the last call is to get neither memory nor bytes, so that it
  /// fails.
  bool IsStarved = false;
  /// Whether it is the witness of an earlier search, and so as small as it
  /// gets.
  bool IsShrunk = false;

  llvm::StringRef word(uint64_t Number) const {
    return Number < Words.size() ? llvm::StringRef(Words[Number]) : "out.a";
  }
  llvm::StringRef fileName() const {
    return FileWord < 0 ? "" : llvm::StringRef(Words[FileWord]);
  }
};

struct PlannedCall;

/// What is passed for one IR argument of a function of an interface.
struct Passed {
  enum KindType : uint8_t {
    /// Zero, or a null pointer.
    Nothing,
    /// An integer, which is Size unless the sample says otherwise.
    Number,
    /// The sample's word number Size, for C or as a `std::string`.
    Text,
    CxxText,
    /// The input, in one of its forms.
    Stream,
    CxxStream,
    Descriptor,
    Buffer,
    Length,
    /// The standard output.
    Output,
    /// Size bytes that are zero, or that are not set.
    Zeros,
    Blank,
    /// The same, but never an object that the run has already.
    New,
    /// An object that Maker returns or sets up.
    Made,
    /// The address of a null pointer, for the callee to store a handle in.
    Result
  };

  KindType Kind = Nothing;
  uint64_t Size = 0;
  /// Of a handle. If the run has one of this type already, that is passed.
  const SourceType *Type = nullptr;
  std::shared_ptr<const PlannedCall> Maker = nullptr;
};

/// In place of the number of a word: a name for a file to write.
inline constexpr uint64_t OutputName = UINT64_MAX;

struct PlannedCall {
  const llvm::Function *Callee = nullptr;
  llvm::SmallVector<Passed, 4> Arguments;
  const SourceType *Result = nullptr;
  /// If the first argument is a table of pointers: the one that is Callee.
  int Slot = -1;
  bool IsMember = false;

  bool has(Passed::KindType Kind) const {
    return llvm::any_of(Arguments,
                        [&](const Passed &A) { return A.Kind == Kind; });
  }
  /// Whether it is given room for results, and their number.
  bool isCounted() const {
    return llvm::any_of(Arguments, [](const Passed &A) {
      return A.Kind == Passed::Number && A.Size;
    });
  }
  /// Makes it the call of a constructor, whose `this` has the type \p Self.
  void construct(const SourceType *Self) {
    Arguments[0] = {Passed::New, Self->Element->Bits / 8, Self};
    IsMember = false;
  }
};

/// Memory that the caller of an interface has set aside, or has been given.
struct Held {
  /// Zeros or Blank for so many bytes, and else Result.
  Passed::KindType Kind;
  uint64_t Size, Address;
  /// Null unless it is a handle.
  const SourceType *Type;
  /// That of the parameter that it is made for.
  llvm::StringRef Name;
};

/// A call that a run has made.
struct MadeCall {
  const llvm::Function *Callee;
  /// As in PlannedCall.
  int Slot;
  /// The Size of a Number is its value. That of Made or Result is the number of
  /// what is held.
  llvm::SmallVector<std::pair<Passed::KindType, uint64_t>, 4> Arguments;
  /// The number of the handle that it has returned; negative if there is none.
  int Result = -1;
};

struct RunResult {
  /// What the run has cost, and how much of that another like it would.
  uint64_t Work = 0, Steps = 0;
  /// What the last call returned.
  uint64_t Status = 0;
  /// Whether the first call has read the input, or may have kept it.
  bool HasInput = false;
  /// Whether that is so, all calls were made, and all went well.
  bool IsOpen = false;
  /// Whether the last call has read, or has left memory or a handle behind.
  bool HasAdvanced = false;
  /// How many of the sample's later calls were begun, and with their repeats.
  unsigned Begun = 0, LaterCalls = 0;
  /// How many calls were made for the sake of an object.
  unsigned Makers = 0;
  std::vector<Held> Objects;
  std::vector<MadeCall> Calls;
};

/// The machine of one program.
struct Runner : machine::Machine {
  using Machine::Machine;
  /// What the calls that make objects have left, by those and their arguments.
  llvm::StringMap<RunResult> SetUps;
  /// As in Subject.
  std::function<bool(const llvm::Function &)> ReadBody;
};

/// A way to hand a file to a program.
struct Entry {
  enum KindType : uint8_t { Main, Fuzzer, Interface };
  KindType Kind;
  Runner *Runs;
  SummaryCache *Summaries;
  PlannedCall First;
  /// Of a `main`: what its program is called.
  std::string Name = {};
  /// The words of its first sample, and which names the file.
  llvm::SmallVector<std::string, 2> Words = {};
  int FileWord = -1;

  /// Whether its buffer is one of plain `char`.
  bool TakesText = false;
  /// The calls that can follow on the handles of the first.
  std::vector<PlannedCall> Later = {};
  /// If the first returns a number: the one that tells that all went well.
  std::optional<uint64_t> Success = std::nullopt;
};

/// The entry points of \p Code, which \p Runs runs.
std::vector<Entry> findEntries(const Subject &Code, Runner &Runs, Budget &Work);

/// Whether \p Code may have any. This is cheap.
bool mayHaveEntries(const Subject &Code);

/// The integer arguments of the first call have so many variables. Those of
/// each later call follow, and then those of the calls that make objects.
inline constexpr unsigned VariablesPerCall = 16, MaxSequence = 5;

/// Some libraries first fill large tables. That is done only once.
inline uint64_t setUpSteps(const Budget &Work) {
  return std::min<uint64_t>(Work.left() / 12, 200000000);
}

/// Starts a process in which \p How is made, and returns its address.
uint64_t make(Runner &M, const Passed &How, const machine::RunMode &Mode);

/// Runs \p Way on \p Given, which must outlive the use of the machine's
/// results.
RunResult run(const Entry &Way, const Sample &Given,
              const machine::RunMode &Mode);

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_ENTRY_H
