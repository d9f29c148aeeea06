//===- Commands.cpp - Tries command lines with files ----------------------===//

#include "Search.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

void Search::plant(unsigned Number) {
  const Entry &Way = Entries[Number];
  using Command = std::pair<SmallVector<std::string, 2>, int>;
  SmallVector<Command> Lines = {{Way.Words, Way.FileWord}};
  if (Way.Kind == Entry::Main && !Way.First.Callee->arg_empty())
    Lines = {{{"in.a", "out.a"}, 0},
             {{"in.a"}, 0},
             {{}, -1},
             {{"-a", "in.a"}, 1},
             {{"-a", "1", "in.a", "out.a"}, 2},
             {{"-a", "in.a", "-b", "out.a"}, 1}};
  for (const Command &Line : Lines) {
    Sample First = {
        Number, std::string(128, '\0'), Line.first, Line.second, {}};
    Outcome Got = evaluate(First);
    if (Got.New.any() || &Line == Lines.begin())
      keep(First, Got, NewCode);
    // A program may put an extension of its own on the name.
    if (const Files &Disk = Way.Runs->Disk;
        !Disk.WasRead && Line.second >= 0 &&
        StringRef(Disk.Sought).starts_with("in.") &&
        Disk.Sought.size() < WordRoom - 1) {
      First.Words[First.FileWord] = Disk.Sought;
      tryOut(First);
    }
    if ((First.OthersExist =
             !Way.Runs->Disk.WasRead && !Way.Runs->Disk.Others.empty()))
      tryOut(First);
  }
}

/// A value that has made one thing fail often does so to its siblings.
void Search::tryFailingFile(size_t Number, Sample Command) {
  const auto &[Place, Found] = Failures.begin()[Number];
  if (Place.second == Obligation::Use || Found.Visits * 2 < MostVisits ||
      Work.isExhausted())
    return;
  Command.File = Found.Samples.front().File;
  tryOut(std::move(Command));
}

/// A new command may only fail with a value that few kinds of file can give it.
void Search::tryWithBestFiles(Sample Command) {
  constexpr unsigned MaxKinds = 5, Draws = 200, MagicBytes = 4;
  static constexpr uint64_t HeaderBytes = 32;
  FarCommands.push_back(Command);
  for (size_t Number : seq(SharedFailures))
    tryFailingFile(Number, Command);
  tryFollowed(Command);
  // A field that is zero mostly stands for a default, which no input can
  // change.
  auto Filled = [](const Seed &S) {
    StringRef Header =
        StringRef(S.Input.File).take_front(std::min(S.Used, HeaderBytes));
    return Header.size() - Header.count('\0');
  };
  // For each kind of file, by its first bytes.
  MapVector<StringRef, const Seed *> Best;
  for (unsigned Left = Draws; Left; --Left)
    if (const Seed &Drawn = favourite(); getsFar(Drawn)) {
      const Seed *&Own =
          Best[StringRef(Drawn.Input.File).take_front(MagicBytes)];
      Own = Own && Filled(*Own) >= Filled(Drawn) ? Own : &Drawn;
    }
  std::vector<std::string> Files;
  for (const Seed *Own :
       make_second_range(Best.getArrayRef().take_front(MaxKinds)))
    Files.push_back(Own->Input.File);
  for (std::string &File : Files) {
    Command.File = std::move(File);
    tryFollowed(Command);
  }
}

/// What an option does may only show with a file that gets far.
void Search::tryOptions(const Seed &Parent) {
  constexpr size_t MaxTried = 4;
  for (size_t Left = std::min(MaxTried, Optioned.size()); Left; --Left) {
    Sample Next = Seeds[Optioned[NextOptioned++ % Optioned.size()]].Input;
    Next.File = Parent.Input.File;
    Next.Patience = Parent.Input.Patience;
    tryOut(std::move(Next));
  }
}
