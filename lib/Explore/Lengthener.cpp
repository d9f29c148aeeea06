//===- Lengthener.cpp - Makes texts and lists long ------------------------===//

#include "Lengthener.h"
#include "InputSolver.h"
#include "Lines.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

void Lengthener::addTexts(const Machine &M, const Sample &Given) {
  constexpr unsigned MaxPerPlace = 2;
  for (const Choice &C : M.Path.Choices)
    if (const Node &Last = M.Values[C.Subject];
        C.Kind == Choice::Text && !C.Occurrence && Last.Sources == FromFile &&
        Last.High < Given.File.size() &&
        Texts[C.Place ^ C.Context]++ < MaxPerPlace)
      Waiting[0].push_back({&Given, Last.High + (Last.Value != 0), ""});
}

void Lengthener::add(const Machine &M, const Sample &Given,
                     const Novelty &New) {
  constexpr uint32_t MaxFieldBytes = 8, MaxSize = 512;
  addTexts(M, Given);
  if (std::optional<Line> Own = lineOf(M, Given, New))
    Waiting[0].push_back(
        {&Given, Own->Start,
         Given.File.substr(Own->Start, Own->End - Own->Start) + '\n'});
  // A test that is made on both sides of the new code marks one iteration.
  DenseMap<uint64_t, uint32_t> Before;
  SmallVector<Part> Iterations;
  for (const Choice &C : M.Path.Choices) {
    const Node &Test = M.Values[C.Subject];
    if ((C.Kind != Choice::Branch && C.Kind != Choice::Switch) ||
        Test.Sources != FromFile || Test.High - Test.Low >= MaxFieldBytes ||
        Test.Low > Given.File.size())
      continue;
    if (C.Progress <= New.Progress) {
      Before[C.site()] = Test.Low;
    } else if (auto Start = Before.find(C.site()); Start != Before.end()) {
      if (Test.Low > Start->second && Test.Low - Start->second <= MaxSize)
        Iterations.push_back(
            {&Given, Test.Low,
             Given.File.substr(Start->second, Test.Low - Start->second)});
      Before.erase(Start);
    }
  }
  if (Iterations.empty())
    return;
  // Those of the innermost loop, and of the outermost.
  const Part &Longest =
      *max_element(Iterations, [](const Part &A, const Part &B) {
        return A.Unit.size() < B.Unit.size();
      });
  Waiting[0].push_back(Iterations.front());
  if (Longest.Unit != Iterations.front().Unit)
    Waiting[0].push_back(Longest);
}

std::optional<Sample> Lengthener::next() {
  // Just over the usual sizes of buffers. A test may stop the longer ones.
  static constexpr unsigned Counts[][2] = {{1100, 1100}, {70, 300}, {20, 4200}};
  constexpr size_t MaxAdded = 1 << 15;
  auto *From = find_if(Waiting, [](auto &Parts) { return !Parts.empty(); });
  if (From == Waiting.end())
    return std::nullopt;
  std::swap((*From)[Changes.below(From->size())], From->back());
  Part Chosen = From->back();
  From->pop_back();
  if (From + 1 != Waiting.end())
    From[1].push_back(Chosen);

  Sample Made = *Chosen.Of;
  std::string Added;
  for (unsigned Left = Counts[From - Waiting.begin()][Changes.below(2)];
       Left && Added.size() < MaxAdded; --Left)
    Added += Chosen.Unit.empty() ? "a" : Chosen.Unit;
  // A field of fixed width is filled, and what follows it stays in place.
  size_t Zeros = StringRef(Made.File).substr(Chosen.At).find_first_not_of('\0');
  if (Chosen.Unit.empty() && Zeros && Zeros < Added.size() && Changes.below(2))
    Made.File.replace(Chosen.At, Zeros, Added, 0, Zeros);
  else
    Made.File.insert(Chosen.At, Added);
  Made.File.resize(std::min<size_t>(Made.File.size(), MaxFileSize));
  return Made;
}
