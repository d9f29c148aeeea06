//===- Checkpoints.cpp - Skips what a program does first ------------------===//
//
// Many programs do more before they first read than a short file then makes
// them do. A checkpoint is the state of the machine at that moment, or after
// the constructors and the calls that set up a library.
//
//===----------------------------------------------------------------------===//

#include "Loader.h"
#include "refute/Machine/Machine.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

/// A shorter start is as quickly run again.
static constexpr uint64_t LeastSteps = 3000;
/// The memory of all checkpoints, and the least that one counts for.
static constexpr uint64_t MaxBytes = 96 << 20, LeastBytes = 1 << 20;
/// How many bytes are restored in the time of one step.
static constexpr uint64_t BytesPerStep = 64;

struct Machine::Checkpoint {
  Tape Values;
  AddressSpace::Saved Objects;
  Trail::Saved Path;
  Files::Table Opened;
  std::set<std::string> Others;
  bool WasOpened;
  std::vector<Frame> Frames;
  std::vector<Word> Registers;
  std::vector<JumpTarget> JumpTargets;
  size_t ConstructorsRun;
  /// What it took to get here, and about how much memory this holds.
  uint64_t Steps, Bytes = 0;
};

/// Null if it is not worth keeping.
std::shared_ptr<const Machine::Checkpoint> Machine::save() {
  if (!isRunning() || Steps < LeastSteps || !Thrown.empty() || Disk.wasSeen() ||
      ConstructorsRun != Symbols->Constructors.size())
    return nullptr;
  Word *End = Frames.empty()
                  ? RegisterStack.get()
                  : Frames.back().Registers + Frames.back().Code->Registers;
  auto Made =
      std::make_shared<Checkpoint>(Checkpoint{Values,
                                              Objects.save(),
                                              Path.save(),
                                              Disk.Open,
                                              Disk.Others,
                                              Disk.WasOpened,
                                              Frames,
                                              {RegisterStack.get(), End},
                                              JumpTargets,
                                              ConstructorsRun,
                                              Steps});
  uint64_t Bytes = 0;
  for (const Object &O : Made->Objects.Objects)
    Bytes += O.footprint();
  CheckpointBytes += Made->Bytes = std::max(Bytes, LeastBytes);
  Steps += LeastSteps + Bytes / BytesPerStep;
  return Made;
}

/// Fails if \p From is null, or lacks a constructor.
bool Machine::restore(const Checkpoint *From, const Surroundings &Around,
                      const RunMode &How) {
  if (!From || From->ConstructorsRun != Symbols->Constructors.size())
    return false;
  reset(Around, How);
  Values = From->Values;
  Values.follow(How.Follows);
  Path.restore(From->Path);
  Disk.Open = From->Opened;
  Disk.Others = From->Others;
  Disk.WasOpened = From->WasOpened;
  append_range(Frames, From->Frames);
  llvm::copy(From->Registers, RegisterStack.get());
  JumpTargets = From->JumpTargets;
  Inherited = work();
  Steps = (Objects.restore(From->Objects) + sizeof(Node) * Values.size() +
           sizeof(Choice) * Path.Choices.size()) /
          BytesPerStep;
  Deadline += Steps;
  return true;
}

void Machine::checkpoint() {
  if (auto *Into = std::exchange(Wanted, nullptr))
    *Into = save();
}

/// Those that took longest to reach stay.
void Machine::trimCheckpoints() {
  constexpr uint64_t ManySteps = 1000000;
  if (CheckpointBytes <= MaxBytes)
    return;
  CheckpointBytes = 0;
  for (auto &Entry : Checkpoints)
    if (auto &Kept = Entry.second;
        Kept && Kept->Steps >= ManySteps && CheckpointBytes < MaxBytes / 2)
      CheckpointBytes += Kept->Bytes;
    else
      Kept = nullptr;
}

void Machine::construct(const Surroundings &Around, const RunMode &How) {
  std::shared_ptr<const Checkpoint> &Ready = Checkpoints[""];
  if (restore(Ready.get(), Around, How))
    return;
  reset(Around, How);
  for (size_t Next = 0, Count = ConstructorsRun; Next != Count; ++Next)
    call(*Symbols->Constructors[Next], {});
  // What a constructor does depends on the order of the modules in the link.
  if (End == Ending::Failed)
    End = Ending::Abandoned;
  Ready = save();
}

void Machine::start(const Surroundings &Around, const RunMode &How) {
  start(Around, How, "", nullptr);
}

void Machine::start(const Surroundings &Around, const RunMode &How,
                    StringRef Key, function_ref<void()> SetUp) {
  auto *Later = std::exchange(Wanted, nullptr);
  RunMode Patient = How;
  Patient.Patience = Patient.MaxSteps = How.MaxSteps + How.SetUpSteps;
  trimCheckpoints();
  if (!SetUp) {
    construct(Around, Patient);
  } else if (auto &Ready = Checkpoints[Key];
             !restore(Ready.get(), Around, Patient)) {
    construct(Around, Patient);
    SetUp();
    Ready = save();
  }
  Disk.name(Around.Name);
  Mode = How;
  Mode.MaxSteps += Steps;
  Deadline = std::min(Steps + Mode.Patience, Mode.MaxSteps);
  Wanted = Later;
}

bool Machine::resume(StringRef Key, const Surroundings &Around,
                     const RunMode &How) {
  auto [Entry, IsNew] =
      Checkpoints.try_emplace((Key + Twine(How.Follows)).str());
  if (!restore(Entry->second.get(), Around, How)) {
    Wanted = IsNew ? nullptr : &Entry->second;
    return false;
  }
  finishCall();
  return true;
}
