//===- Run.cpp - Hands a sample to its entry point ------------------------===//

#include "Entry.h"
#include "Types.h"
#include "refute/Basic/Host.h"
#include "llvm/ADT/StringExtras.h"
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// What it costs to set up a run, and to look through a virtual table.
static constexpr uint64_t RunCost = 400, DispatchCost = 2000;

namespace {

class Driver {
public:
  Driver(Runner &M, const Sample &Given, RunResult &Result)
      : M(M), Given(Given), Result(Result) {}

  void runMain(const Entry &Way, const RunMode &Mode);
  void runInterface(const Entry &Way, const RunMode &Mode);
  /// Starts a process, and makes the objects among \p Arguments.
  void setUp(ArrayRef<Passed> Arguments, const RunMode &Mode);
  /// Returns the number of what is held; negative if that is nothing.
  int object(const Passed &How, StringRef Name, ArrayRef<Word> Others);

private:
  /// A call whose arguments are ready.
  struct Prepared {
    const PlannedCall &Plan;
    MadeCall Record;
    SmallVector<Word, 8> Words = {};
  };

  Surroundings surroundings() const {
    return {Given.File, Given.fileName(), Given.OthersExist};
  }
  Word text(StringRef Text, std::optional<unsigned> Number);
  Word input(const Passed &How, const Argument &Parameter);
  bool isLive(uint64_t Address);
  int hold(const Held &New);
  const Function &dispatch(const Function &Member, Word Self);
  Prepared prepare(const PlannedCall &Call, unsigned Position);
  bool call(const Prepared &Call, std::optional<uint64_t> Success);

  Runner &M;
  const Sample &Given;
  RunResult &Result;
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

void Driver::runMain(const Entry &Way, const RunMode &Mode) {
  // No word holds a slash.
  std::string Key = join(Given.Words, "/") + "/" + itostr(Given.FileWord) +
                    (Given.OthersExist ? "+" : "-") +
                    utostr(Given.Words.size());
  if (!Mode.Explains && M.resume(Key, surroundings(), Mode))
    return;
  M.start(surroundings(), Mode);
  // The null pointer that ends the list is followed by that of the environment.
  size_t Count = Given.Words.size() + 1;
  Word List = M.allocate(plain(8 * (Count + 2)), nullptr, /*IsZeroed=*/true);
  M.store(List, 8, text("../" + Way.Name, std::nullopt));
  for (auto [Number, Text] : enumerate(Given.Words))
    M.store(plain(List.Bits + 8 * (Number + 1)), 8, text(Text, Number));
  M.call(*Way.First.Callee,
         {plain(Count), List, plain(List.Bits + 8 * (Count + 1))});
}

/// The text, file or stream that \p How stands for.
Word Driver::input(const Passed &How, const Argument &Parameter) {
  auto Text = [&] {
    return text(Given.word(How.Size), How.Size == OutputName
                                          ? std::nullopt
                                          : std::optional<unsigned>(How.Size));
  };
  switch (How.Kind) {
  case Passed::Text:
    return Text();
  case Passed::CxxText: {
    // The model of a string starts with its characters and their number.
    Word String =
        M.allocate(plain(4 * sizeof(uint64_t)), nullptr, /*IsZeroed=*/true);
    M.store(String, 8, Text());
    M.store(plain(String.Bits + 8), 8, plain(Given.word(How.Size).size()));
    return String;
  }
  case Passed::Stream:
    return M.call("__refute_standard_stream", plain(STDIN_FILENO));
  case Passed::Output:
    return M.call("__refute_standard_stream", plain(STDOUT_FILENO));
  case Passed::CxxStream: {
    Word Room = M.allocate(plain(How.Size), nullptr);
    M.call("_Z18__refuteOpenStreamPvPKc",
           {Room, text(Given.fileName(), std::nullopt)});
    return Room;
  }
  case Passed::Descriptor:
    return plain(M.Disk.open(Given.fileName(), O_RDONLY));
  case Passed::Buffer: {
    Word Start = M.allocate(M.Disk.length(), &Parameter);
    M.Disk.deliver(Start, 0, plain(Given.File.size()));
    return Start;
  }
  case Passed::Length:
    return M.Disk.length();
  default:
    llvm_unreachable("a number or an object");
  }
}

bool Driver::isLive(uint64_t Address) {
  const Object *Pointee = M.Objects.find(Address);
  return Pointee && Pointee->IsLive &&
         AddressSpace::isSameObject(Pointee->Base, Address);
}

int Driver::hold(const Held &New) {
  Result.Objects.push_back(New);
  return Result.Objects.size() - 1;
}

/// A handle that is held is passed again, unless it is among \p Others.
int Driver::object(const Passed &How, StringRef Name, ArrayRef<Word> Others) {
  auto Latest = [&] {
    StringRef Wanted = handleName(How.Type);
    int Number = Result.Objects.size();
    while (Number--)
      if (const Held &Known = Result.Objects[Number];
          Known.Address && servesAs(Known.Type, Wanted) &&
          none_of(Others, [&](Word W) { return W.Bits == Known.Address; }))
        break;
    return Number;
  };
  int Number = How.Kind == Passed::New ? -1 : Latest();
  if (Number >= 0 && !isLive(Result.Objects[Number].Address))
    M.stop(Ending::Exited);
  if (Number >= 0 && !Result.HasInput && Result.Objects[Number].Name.empty())
    Result.Objects[Number].Name = Name;
  if (Number >= 0 || How.Kind == Passed::Nothing)
    return Number;
  if (How.Kind != Passed::Made) {
    bool IsZeroed = How.Kind == Passed::Zeros;
    return hold({IsZeroed ? Passed::Zeros : Passed::Blank, How.Size,
                 M.allocate(plain(How.Size), nullptr, IsZeroed).Bits, How.Type,
                 Name});
  }
  call(prepare(*How.Maker, 1 + MaxSequence + Result.Makers++), std::nullopt);
  if ((Number = Latest()) < 0)
    M.stop(Ending::Exited);
  else
    Result.Objects[Number].Name = Name;
  return Number;
}

/// What a call of \p Member goes to, for the object \p Self.
const Function &Driver::dispatch(const Function &Member, Word Self) {
  const Object *Own = M.Objects.find(Self.Bits);
  if (!Own || Own->offsetOf(Self.Bits) + 8 > Own->Readable)
    return Member;
  const Object *Pointee = M.Objects.find(M.load(Self, 8).Bits);
  const auto *Table =
      Pointee ? dyn_cast_or_null<GlobalVariable>(Pointee->Maker) : nullptr;
  if (!Table || !Table->getName().starts_with("_ZTV") ||
      !Table->hasInitializer())
    return Member;
  M.charge(DispatchCost);
  const Function &Found = overriderIn(*Table, Member);
  // No reproducer could call it.
  if (Found.hasLocalLinkage())
    M.stop(Ending::Exited);
  return Found;
}

/// \p Position tells which variables are those of \p Call.
Driver::Prepared Driver::prepare(const PlannedCall &Call, unsigned Position) {
  const Function &F = *Call.Callee;
  Prepared Ready = {Call, {&F, Call.Slot, {}}};
  for (auto [Parameter, How] : zip_equal(F.args(), Call.Arguments)) {
    std::pair Shown = {How.Kind, How.Size};
    Word Value = plain(0);
    if (How.Kind == Passed::Number) {
      VariableId Id =
          FirstArgument + Position * VariablesPerCall + Parameter.getArgNo();
      if (auto Chosen = Given.Numbers.find(Id); Chosen != Given.Numbers.end())
        Shown.second =
            lowBits(Chosen->second, Parameter.getType()->getScalarSizeInBits());
      Value = M.Values.variable(Id, Parameter.getType()->getScalarSizeInBits(),
                                Shown.second);
    } else if (How.Kind == Passed::Result) {
      Shown.second = hold({Passed::Result, 0, 0, How.Type, {}});
      Value = M.allocate(plain(8), nullptr, /*IsZeroed=*/true);
    } else if (How.Kind == Passed::Nothing || How.Kind >= Passed::Zeros) {
      int Number = object(
          How,
          M.program().host(F).function(F).Parameters[Parameter.getArgNo()].Name,
          Ready.Words);
      Shown = {Number < 0 ? Passed::Nothing : Passed::Made,
               std::max(Number, 0)};
      Value = plain(Number < 0 ? 0 : Result.Objects[Number].Address);
    } else {
      Value = input(How, Parameter);
    }
    Ready.Record.Arguments.push_back(Shown);
    Ready.Words.push_back(Value);
  }
  if ((Call.IsMember || Call.Slot >= 0) && !Ready.Words[0].Bits)
    M.stop(Ending::Exited);
  if (Call.IsMember)
    Ready.Record.Callee = &dispatch(F, Ready.Words[0]);
  return Ready;
}

/// Returns whether the call is known to have gone well.
bool Driver::call(const Prepared &Call, std::optional<uint64_t> Success) {
  if (const Function &F = *Call.Record.Callee;
      F.isMaterializable() && M.ReadBody && !M.ReadBody(F))
    M.abandon(F.getName());
  if (!M.isRunning())
    return false;
  MadeCall &Record = Result.Calls.emplace_back(Call.Record);
  Word Status = M.call(*Record.Callee, Call.Words);
  Result.Status = Status.Bits;
  if (!M.isRunning() || !M.Values.isDefined(Status))
    return false;
  for (auto [Shown, Value] : zip_equal(Record.Arguments, Call.Words))
    if (Shown.first == Passed::Result && isLive(Value.Bits))
      if (Word Stored = M.load(Value, 8); M.Values.isDefined(Stored))
        Result.Objects[Shown.second].Address = Stored.Bits;
  if (!handleName(Call.Plan.Result).empty() && isLive(Status.Bits))
    Record.Result =
        hold({Passed::Result, 0, Status.Bits, Call.Plan.Result, {}});
  Type *Returned = Record.Callee->getReturnType();
  if (!Returned->isIntegerTy())
    return Returned->isVoidTy() || Record.Result >= 0 || Success == Status.Bits;
  if (Returned->isIntegerTy(1))
    return Status.Bits;
  // A reader that is given room for so many items tells how many it has read.
  return Success ? Status.Bits == *Success
                 : Call.Plan.isCounted() &&
                       SignExtend64(Status.Bits,
                                    Returned->getIntegerBitWidth()) > 0;
}

void Driver::setUp(ArrayRef<Passed> Arguments, const RunMode &Mode) {
  auto Wanted = make_filter_range(
      Arguments, [](const Passed &How) { return How.Kind == Passed::Made; });
  if (Wanted.empty())
    return M.start(surroundings(), Mode);
  // No word of a command holds a space.
  std::string Key = Given.OthersExist ? "+" : "-";
  for (const Passed &How : Wanted)
    Key += " " + How.Maker->Callee->getName().str() +
           (Mode.Follows && How.Maker->has(Passed::Number) ? "?" : "");
  for (auto [Id, Value] : Given.Numbers)
    if (Id >= FirstArgument + (1 + MaxSequence) * VariablesPerCall)
      Key += " " + utostr(Id) + "=" + utostr(Value);
  RunResult &Left = M.SetUps[Key];
  M.start(surroundings(), Mode, Key, [&] {
    SmallVector<Word> Made;
    for (const Passed &How : Wanted)
      if (int Number = object(How, "", Made); Number >= 0)
        Made.push_back(plain(Result.Objects[Number].Address));
    if (M.isRunning())
      Left = Result;
  });
  if (M.isRunning())
    Result = Left;
}

void Driver::runInterface(const Entry &Way, const RunMode &Mode) {
  setUp(Way.First.Arguments, Mode);
  bool GoesWell = call(prepare(Way.First, 0), Way.Success);
  Result.HasInput =
      M.Disk.WasRead || M.Disk.WasOpened || Way.First.has(Passed::Stream);
  Result.HasAdvanced = true;
  GoesWell &= Result.HasInput;
  for (const LaterCall &Next : Given.Later) {
    if (!GoesWell)
      return;
    Prepared Call = prepare(Way.Later[Next.Number], ++Result.Begun);
    M.IsStarved = Given.IsStarved && &Next == &Given.Later.back();
    auto Progress = [&] {
      return std::tuple(M.Disk.Delivered, M.Objects.liveBlocks(),
                        Result.Objects.size());
    };
    auto Before = Progress();
    auto IsStillThere = [&](const auto &Shown) {
      return Shown.first != Passed::Made ||
             isLive(Result.Objects[Shown.second].Address);
    };
    for (unsigned Left = Next.Times; Left && GoesWell; --Left) {
      ++Result.LaterCalls;
      GoesWell = call(Call, Next.Success) &&
                 all_of(Call.Record.Arguments, IsStillThere);
    }
    Result.HasAdvanced = Progress() > Before;
  }
  Result.IsOpen = GoesWell;
}

uint64_t explore::make(Runner &M, const Passed &How, const RunMode &Mode) {
  for (Sample None;;) {
    RunResult Result;
    Driver Calls(M, None, Result);
    Calls.setUp(How, Mode);
    int Number = M.isRunning() ? Calls.object(How, "", {}) : -1;
    if (M.ending() != Ending::Premature)
      return Number < 0 ? 0 : Result.Objects[Number].Address;
  }
}

RunResult explore::run(const Entry &Way, const Sample &Given,
                       const RunMode &Mode) {
  uint64_t Work = 0;
  for (Runner &M = *Way.Runs;;) {
    RunResult Result;
    if (Way.Kind != Entry::Main) {
      Driver(M, Given, Result).runInterface(Way, Mode);
    } else {
      Driver(M, Given, Result).runMain(Way, Mode);
      M.call("exit", plain(0));
    }
    Result.Work = Work += RunCost + M.work();
    Result.Steps = RunCost + M.steps();
    if (M.ending() != Ending::Premature)
      return Result;
  }
}
