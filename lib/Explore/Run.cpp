//===- Run.cpp - Hands a sample to its entry point ------------------------===//

#include "Entry.h"
#include "llvm/ADT/StringExtras.h"
#include <fcntl.h>

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// A reader is called again while it has more, and a decoder while all is well.
static constexpr unsigned MaxLaterCalls = 3;
/// What it costs to set up a run.
static constexpr uint64_t RunCost = 400;

namespace {

class Driver {
public:
  Driver(const Entry &Way, const Sample &Given)
      : Way(Way), Given(Given), M(*Way.Runs) {}

  void runMain();
  void runInterface(RunResult &Result);

private:
  Word text(StringRef Text, std::optional<unsigned> Number);
  Word make(const Passed &How);
  Word argument(const Passed &How, VariableId Variable, unsigned Width);
  SmallVector<Word, 8> arguments(const PlannedCall &Call, bool IsLater);

  const Entry &Way;
  const Sample &Given;
  Machine &M;
  Word Handle = {};
};

} // namespace

/// With a \p Number, it is that word of the sample.
Word Driver::text(StringRef Text, std::optional<unsigned> Number) {
  Word Start = M.allocate(plain(Text.size() + 1), nullptr);
  for (unsigned I : seq(Text.size() + 1)) {
    uint8_t Byte = I < Text.size() ? Text[I] : 0;
    M.store(
        plain(Start.Bits + I), 1,
        Number && I < WordRoom - 1
            ? M.Values.variable(FirstWordByte + *Number * WordRoom + I, 8, Byte)
            : plain(Byte));
  }
  return Start;
}

void Driver::runMain() {
  // The null pointer that ends the list is followed by that of the environment.
  size_t Count = Given.Words.size() + 1;
  Word List = M.allocate(plain(8 * (Count + 2)), nullptr, /*IsZeroed=*/true);
  M.store(List, 8, text("../" + Way.Name, std::nullopt));
  for (auto [Number, Text] : enumerate(Given.Words))
    M.store(plain(List.Bits + 8 * (Number + 1)), 8, text(Text, Number));
  M.call(*Way.First.Callee,
         {plain(Count), List, plain(List.Bits + 8 * (Count + 1))});
}

Word Driver::make(const Passed &How) {
  SmallVector<Word, 4> Arguments(How.Maker->arg_size(), plain(0));
  if (How.Size)
    Arguments[0] = M.allocate(plain(How.Size), nullptr);
  Word Result = M.call(*How.Maker, Arguments);
  if (!How.Size && (!Result.Bits || Result.Node))
    M.abandon("no handle");
  return How.Size ? Arguments[0] : Result;
}

Word Driver::argument(const Passed &How, VariableId Variable, unsigned Width) {
  switch (How.Kind) {
  case Passed::Nothing:
    return plain(0);
  case Passed::Number: {
    auto Chosen = Given.Numbers.find(Variable);
    return M.Values.variable(Variable, Width,
                             Chosen == Given.Numbers.end() ? How.Size
                                                           : Chosen->second);
  }
  case Passed::Text:
    return text(Given.Words[How.Size], How.Size);
  case Passed::Stream:
    return M.call("__refute_standard_stream", plain(0));
  case Passed::CxxStream: {
    Word Room = M.allocate(plain(How.Size), nullptr);
    M.call("_Z18__refuteOpenStreamPvPKc",
           {Room, text(Given.fileName(), std::nullopt)});
    return Room;
  }
  case Passed::Descriptor:
    return plain(M.Disk.open(Given.fileName(), O_RDONLY));
  case Passed::Buffer: {
    Word Start =
        M.allocate(M.Disk.length(),
                   Way.First.Callee->getArg((Variable - FirstArgument) / 2));
    M.Disk.deliver(Start, 0, plain(Given.File.size()));
    return Start;
  }
  case Passed::Length:
    return M.Disk.length();
  case Passed::Zeros:
  case Passed::Blank:
    return M.allocate(plain(How.Size), nullptr, How.Kind == Passed::Zeros);
  case Passed::Made:
    return make(How);
  case Passed::Handle:
    return Handle;
  }
  llvm_unreachable("unknown kind of argument");
}

SmallVector<Word, 8> Driver::arguments(const PlannedCall &Call, bool IsLater) {
  SmallVector<Word, 8> Words;
  for (auto [Parameter, How] : zip_equal(Call.Callee->args(), Call.Arguments))
    Words.push_back(argument(How,
                             argumentVariable(IsLater, Parameter.getArgNo()),
                             Parameter.getType()->getScalarSizeInBits()));
  return Words;
}

void Driver::runInterface(RunResult &Result) {
  SmallVector<Word, 8> Arguments = arguments(Way.First, /*IsLater=*/false);
  Word Status = M.call(*Way.First.Callee, Arguments);
  Handle =
      plain((Way.HandleArgNo < 0 ? Status : Arguments[Way.HandleArgNo]).Bits);
  auto IsLive = [&] {
    const Object *Pointee = M.Objects.find(Handle.Bits);
    return M.isRunning() && Pointee && Pointee->IsLive;
  };
  Result.Status = Status.Bits;
  Result.IsOpen = M.Values.isDefined(Status) && IsLive() && M.Disk.WasRead &&
                  (Way.HandleArgNo < 0 || Status.Bits == Way.Success);
  if (!Result.IsOpen || Given.Later < 0)
    return;
  const PlannedCall &Later = Way.Later[Given.Later];
  Arguments = arguments(Later, /*IsLater=*/true);
  // Whoever reads or decodes hands over some memory for the results.
  unsigned Width = Later.Callee->getReturnType()->getScalarSizeInBits();
  bool Repeats = Later.Callee->getReturnType()->isIntegerTy() &&
                 (Later.has(Passed::Zeros) || Later.has(Passed::Made));
  bool Counts = any_of(Later.Arguments, [](const Passed &A) {
    return A.Kind == Passed::Number && A.Size;
  });
  do {
    ++Result.LaterCalls;
    Status = M.call(*Later.Callee, Arguments);
  } while (Repeats && Result.LaterCalls != MaxLaterCalls && IsLive() &&
           M.Values.isDefined(Status) &&
           (Counts ? SignExtend64(Status.Bits, Width) > 0
                   : !Status.Bits && Way.HandleArgNo >= 0 && !Way.Success));
}

RunResult explore::run(const Entry &Way, const Sample &Given,
                       const RunMode &Mode) {
  uint64_t Work = 0;
  for (Machine &M = *Way.Runs;;) {
    RunResult Result;
    Surroundings Around = {Given.File, Given.fileName(), Given.OthersExist};
    if (Way.Kind != Entry::Main) {
      M.start(Around, Mode);
      Driver(Way, Given).runInterface(Result);
    } else {
      // No word holds a slash.
      std::string Key = join(Given.Words, "/") + "/" + itostr(Given.FileWord) +
                        (Given.OthersExist ? "+" : "-") +
                        utostr(Given.Words.size());
      if (Mode.Explains || !M.resume(Key, Around, Mode)) {
        M.start(Around, Mode);
        Driver(Way, Given).runMain();
      }
      M.call("exit", plain(0));
    }
    Result.Work = Work += RunCost + M.work();
    Result.Steps = RunCost + M.steps();
    if (M.ending() != Ending::Premature)
      return Result;
  }
}
