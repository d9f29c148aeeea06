//===- Partition.cpp - Groups conjuncts that share variables --------------===//

#include "Partition.h"
#include "refute/Logic/Traversal.h"
#include <numeric>

using namespace llvm;
using namespace refute;

/// Following a pointer or an index is much less than a unit of work.
static constexpr unsigned StepsPerUnit = 4;

ArrayRef<unsigned> Partitioner::variableIndices(Term Root, Budget &Work) {
  if (auto Found = Variables.find(Root); Found != Variables.end())
    return Found->second;
  if (LastWalk.size() <= Root->id())
    LastWalk.resize(Root->id() + 1);
  ++Walks;
  SmallVector<unsigned, 32> Indices;
  unsigned Steps = 0;
  walkPostOrder(
      Root,
      [&](Term T) {
        return std::exchange(LastWalk[T->id()], Walks) != Walks &&
               Work.spend(++Steps % StepsPerUnit == 0);
      },
      [&](Term T) {
        if (!T->isVariable())
          return;
        Indices.push_back(T->index());
        if (LastUse.size() <= T->index())
          LastUse.resize(T->index() + 1);
      });
  if (!Work.spend())
    return {};
  return Variables[Root] = ArrayRef(Indices).copy(Memory);
}

unsigned Partitioner::leaderOf(unsigned Position) {
  while (Leaders[Position] != Position)
    Position = Leaders[Position] = Leaders[Leaders[Position]];
  return Position;
}

void Partitioner::joinByVariables(ArrayRef<Term> Terms, Budget &Work) {
  Leaders.resize_for_overwrite(Terms.size());
  std::iota(Leaders.begin(), Leaders.end(), 0);
  uint64_t First = TermsSeen + 1, Steps = 0;
  for (auto [Position, T] : enumerate(Terms)) {
    ++TermsSeen;
    for (unsigned Index : variableIndices(T, Work)) {
      ++Steps;
      uint64_t Previous = std::exchange(LastUse[Index], TermsSeen);
      if (Previous >= First)
        Leaders[leaderOf(Previous - First)] = Position;
    }
  }
  Work.spend(Terms.size() + Steps / StepsPerUnit);
}

ArrayRef<ArrayRef<Term>> Partitioner::split(ArrayRef<Term> Terms,
                                            Budget &Work) {
  joinByVariables(Terms, Work);
  if (Work.isExhausted())
    return {};
  // A counting sort by leader. Next holds sizes first, then positions.
  SmallVector<unsigned, 64> Next(Terms.size());
  for (unsigned Position = 0; Position != Terms.size(); ++Position)
    ++Next[leaderOf(Position)];
  Grouped.resize_for_overwrite(Terms.size());
  Parts.clear();
  unsigned Begin = 0;
  for (unsigned &Size : reverse(Next)) {
    if (Size)
      Parts.push_back(ArrayRef(Grouped).slice(Begin, Size));
    unsigned End = Begin + Size;
    Size = std::exchange(Begin, End);
  }
  for (auto [Position, T] : enumerate(Terms))
    Grouped[Next[leaderOf(Position)]++] = T;
  return Parts;
}
