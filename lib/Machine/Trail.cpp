//===- Trail.cpp - The way that a run took --------------------------------===//

#include "refute/Machine/Trail.h"

using namespace llvm;
using namespace refute::machine;

static constexpr size_t MaxChoices = 20000;

void Trail::reset() {
  for (const Visit &V : Visits)
    Hits[V.Slot] = 0;
  Visits.clear();
  Choices.clear();
  Occurrences.clear();
  LastWay = Examined = 0;
}

void Trail::addVisit(PlaceId Way, uint32_t Slot) {
  Visit &Added = Visits.emplace_back();
  Added.Way = Way;
  Added.Slot = Slot;
}

std::optional<uint32_t> Trail::admit(PlaceId Place, uint32_t Context,
                                     unsigned Dense) {
  uint32_t Number = Occurrences[Place ^ Context]++;
  if (Number && (Choices.size() >= MaxChoices ||
                 (Number >= Dense && !isPowerOf2_32(Number))))
    return std::nullopt;
  return Number;
}

void Trail::add(Choice Made, const Tape &Values) {
  Made.Progress = Visits.size();
  Choices.push_back(Made);
  if (const Node &N = Values[Made.Subject];
      N.Sources & FromFile && N.High < FirstWordByte)
    Examined = std::max<uint64_t>(Examined, N.High + 1);
}

Trail::Saved Trail::save() const {
  Saved State = {{}, Choices, Occurrences};
  for (const Visit &V : Visits)
    State.Visits.emplace_back(V, Hits[V.Slot]);
  return State;
}

void Trail::restore(const Saved &State) {
  for (auto [V, Count] : State.Visits) {
    Visits.push_back(V);
    Hits[V.Slot] = Count;
  }
  Choices = State.Choices;
  Occurrences = State.Occurrences;
}
