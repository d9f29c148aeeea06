//===- Checkpoints.cpp - Skips what a program does first ------------------===//
//
// Many programs do more before they first read than a short file then makes
// them do. A checkpoint is the state of the machine at that moment.
//
//===----------------------------------------------------------------------===//

#include "Loader.h"
#include "refute/Machine/Machine.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

/// A shorter start is as quickly run again.
static constexpr uint64_t LeastSteps = 3000;
static constexpr size_t MaxCheckpoints = 96;
/// How many bytes are restored in the time of one step.
static constexpr uint64_t BytesPerStep = 64;

struct Machine::Checkpoint {
  Tape Values;
  AddressSpace::Saved Objects;
  Trail::Saved Path;
  Files::Table Opened;
  std::set<std::string> Others;
  std::vector<Frame> Frames;
  std::vector<Word> Registers;
  std::vector<JumpTarget> JumpTargets;
  size_t ConstructorsRun;
};

void Machine::checkpoint() {
  auto *Into = std::exchange(Wanted, nullptr);
  if (!Into || Steps < LeastSteps || Frames.empty() || !Thrown.empty())
    return;
  const Frame &Top = Frames.back();
  *Into = std::make_shared<Checkpoint>(
      Checkpoint{Values,
                 Objects.save(),
                 Path.save(),
                 Disk.Open,
                 Disk.Others,
                 Frames,
                 {RegisterStack.get(), Top.Registers + Top.Code->Registers},
                 JumpTargets,
                 ConstructorsRun});
  ++CheckpointsKept;
  Steps += LeastSteps;
}

bool Machine::resume(StringRef Key, const Surroundings &Around,
                     const RunMode &How) {
  if (CheckpointsKept == MaxCheckpoints) {
    Checkpoints.clear();
    CheckpointsKept = 0;
  }
  auto [Entry, IsNew] =
      Checkpoints.try_emplace((Key + Twine(How.Follows)).str());
  const Checkpoint *From = Entry->second.get();
  if (!From || From->ConstructorsRun != Symbols->Constructors.size()) {
    Wanted = IsNew ? nullptr : &Entry->second;
    return false;
  }
  reset(Around, How);
  Values = From->Values;
  Path.restore(From->Path);
  Disk.Open = From->Opened;
  Disk.Others = From->Others;
  append_range(Frames, From->Frames);
  llvm::copy(From->Registers, RegisterStack.get());
  JumpTargets = From->JumpTargets;
  Inherited = work();
  Steps = (Objects.restore(From->Objects) + sizeof(Node) * Values.size() +
           sizeof(Choice) * Path.Choices.size()) /
          BytesPerStep;
  Deadline += Steps;
  finishCall();
  return true;
}
