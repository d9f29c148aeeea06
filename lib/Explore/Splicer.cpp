//===- Splicer.cpp - Joins the records of two files -----------------------===//

#include "Splicer.h"
#include "InputSolver.h"
#include "Lines.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// How many tests on either side of the new code are cut at.
static constexpr size_t MaxHeads = 3, MaxTails = 24;

/// Stands for the test at which all lines are cut.
static constexpr uint32_t LineSite = 0;

/// A record's length may come before its tag, and be tested after it.
static uint32_t leadOf(const Tape &Values, ArrayRef<Choice> From) {
  constexpr uint32_t MaxLead = 8, MaxChoices = 24;
  uint32_t Start = Values[From.front().Subject].Low, Lead = 0;
  for (const Choice &C : From.take_front(MaxChoices))
    if (uint64_t Distance = uint64_t(Start) - Values[C.Subject].Low;
        Distance <= MaxLead)
      Lead = std::max<uint32_t>(Lead, Distance);
  return Lead;
}

void Splicer::add(const Machine &M, const Sample &Given, const Novelty &New) {
  uint32_t NewFrom = New.Progress;
  ArrayRef<Choice> Choices = M.Path.Choices;
  MapVector<uint32_t, const Choice *> Before, After;
  uint64_t Examined = 0;
  for (const Choice &C : Choices) {
    const Node &Test = M.Values[C.Subject];
    if (!(Test.Sources & FromFile) || Test.High >= Given.File.size())
      continue;
    if (Test.Low >= Examined && Test.Low &&
        (C.Kind == Choice::Branch || C.Kind == Choice::Switch)) {
      uint32_t Site = C.site();
      if (C.Progress <= NewFrom)
        Before[Site] = &C;
      else if (After.size() != MaxHeads && Before.contains(Site))
        After.try_emplace(Site, &C);
    }
    Examined = std::max<uint64_t>(Examined, Test.High + 1);
  }
  Visit Blocked = {};
  for (const Visit &Made :
       ArrayRef(M.Path.Visits)
           .drop_front(std::min<size_t>(NewFrom, M.Path.Visits.size())))
    if (Reached.isBlocked(Made) && Made.Behind > Blocked.Behind)
      Blocked = Made;
  if (std::optional<Line> Own = lineOf(M, Given, New)) {
    Joint &At = Joints[LineSite];
    At.Tails.push_back({&Given, New.Mark, Own->Start, 0, Blocked});
    At.Heads.push_back({&Given, New.Mark, Own->End});
    Ready.push_back(&At);
  }
  for (auto [Site, C] : Before.getArrayRef().take_back(MaxTails))
    Joints[Site].Tails.push_back({&Given, New.Mark, M.Values[C->Subject].Low,
                                  leadOf(M.Values, ArrayRef(C, Choices.end())),
                                  Blocked});
  for (auto [Site, C] : After) {
    Joint &At = Joints[Site];
    At.Heads.push_back({&Given, New.Mark, M.Values[C->Subject].Low});
    if (!At.Tails.empty())
      Ready.push_back(&At);
  }
}

std::optional<Splicer::Joined> Splicer::splice() {
  constexpr unsigned Draws = 6;
  if (Ready.empty())
    return std::nullopt;
  const Joint &At = *Ready[Changes.below(Ready.size())];
  const Cut &Head = At.Heads[Changes.below(At.Heads.size())], *Tail = nullptr;
  // A record that is turned away may need another before it.
  for (unsigned Left = Draws;
       Left && !(Tail && Reached.isBlocked(Tail->Blocked)); --Left)
    Tail = &At.Tails[Changes.below(At.Tails.size())];
  uint32_t Lead = std::min(Tail->Lead, Head.Offset);
  Sample Made = Changes.below(4) ? *Tail->Of : *Head.Of;
  Made.File = Head.Of->File.substr(0, Head.Offset - Lead) +
              (&At == &Joints[LineSite] ? "\n" : "") +
              Tail->Of->File.substr(Tail->Offset - Lead);
  Made.File.resize(std::min<size_t>(Made.File.size(), MaxFileSize));
  return Joined{std::move(Made), Head.Mark, Tail->Mark};
}
