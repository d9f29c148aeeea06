//===- Witness.cpp - Which failures deserve a warning ---------------------===//

#include "Witness.h"
#include "refute/Basic/Host.h"
#include "refute/Policy/Policy.h"
#include "refute/Replay/Counterexample.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

static constexpr RunMode Explaining = {true, true, Generous.Patience,
                                       Generous.MaxSteps};

bool Witnesses::failsAlike(const Sample &Given, const Obligation &Unmet) {
  const Machine &M = *Entries[Given.Entry].Runs;
  Work.spend(run(Entries[Given.Entry], Given, Generous).Work);
  return M.ending() == Ending::Failed && M.fault().Unmet.At == Unmet.At &&
         M.fault().Unmet.Shape == Unmet.Shape;
}

/// Whether the user asks for warnings of this kind, here.
bool Witnesses::isWanted(const Entry &Way, const Fault &Found) {
  Program &P = Way.Runs->program();
  const Obligation &O = Found.Unmet;
  const Instruction &At = reportedAt(P, O, O.Kind, Found.Calls);
  Check Kind = O.Shape == Obligation::Assertion && inLibrary(P, *O.At)
                   ? Check::Require
                   : O.Kind;
  return P.options().Checks.contains(Kind) && !inLibrary(P, At) &&
         !Policy(*Way.Summaries).mutes(At, Kind) &&
         // The machine does not know where an unset value has come from.
         O.Shape != Obligation::Use &&
         // Nor is there a word for a release through a pointer.
         (O.Shape != Obligation::Release || O.InModel);
}

/// Whether the same calls get past the place of \p Found with another file.
bool Witnesses::passesWithOtherFile(const Sample &Given, const Fault &Found) {
  RunMode Watching = {.Patience = Generous.Patience / 16,
                      .MaxSteps = Generous.MaxSteps / 16,
                      .Watched = Found.Unmet.At->getParent(),
                      .WatchedContext = Found.Context};
  constexpr unsigned MaxTries = 48;
  const Entry &Way = Entries[Given.Entry];
  unsigned Tries = 0;
  auto Passes = [&](const Sample &Other) {
    Sample Control = Given;
    Control.File = Other.File;
    Work.spend(run(Way, Control, Watching).Work);
    if (Way.Runs->isRunning() && Way.Runs->HasPassedWatched)
      Passing = std::move(Control);
    return Way.Runs->isRunning() && Way.Runs->HasPassedWatched;
  };
  // In a corpus, the file that has passed follows the witness.
  if (auto Own = adjacent_find(Done.Seeds,
                               [&](const Seed &A, const Seed &) {
                                 return Given.IsShrunk &&
                                        A.Input.Entry == Given.Entry &&
                                        A.Input.File == Given.File &&
                                        A.Input.Later == Given.Later;
                               });
      Own != Done.Seeds.end() && Passes(Own[1].Input))
    return true;
  for (bool IsSameCall : {true, false})
    for (const Seed &Other : reverse(Done.Seeds)) {
      if (Other.Input.Entry != Given.Entry ||
          (Other.Input.Later == Given.Later) != IsSameCall)
        continue;
      if (++Tries > MaxTries || Work.isExhausted())
        return false;
      if (Passes(Other.Input))
        return true;
    }
  return false;
}

/// Whether the failure that the machine holds comes of the input, and not of
/// the way in which an interface was called. This may run the machine again.
bool Witnesses::isInputsDoing(const Sample &Given, const RunResult &Result) {
  const Entry &Way = Entries[Given.Entry];
  Machine &M = *Way.Runs;
  const Fault &Found = M.fault();
  auto Steers = [&](uint8_t Sources, bool ByUser) {
    return any_of(M.Path.Choices, [&](const Choice &C) {
      const Node &Test = M.Values[C.Subject];
      // So would a flag be tested.
      bool IsForZero = (Test.Op == Opcode::Eq || Test.Op == Opcode::Ne) &&
                       M.Values[Test.A].isLeaf() && !M.Values[Test.B].Sources;
      return C.Kind != Choice::Check && Test.Sources & Sources &&
             !(ByUser && (isLibraryPlace(C.Place) || IsForZero));
    });
  };
  uint8_t Causes = 0;
  for (NodeId Cause : Found.Causes)
    Causes |= M.Values[Cause].Sources;
  if (Way.Kind != Entry::Interface)
    return true;
  if (Causes & (FromArgument | FromWord) ||
      !(Causes & FromFile || Steers(FromFile, /*ByUser=*/false)))
    return false;
  // A second call may well be one too many.
  if (Result.LaterCalls > 1 && Found.Unmet.Kind == Check::Lifetime)
    return false;
  if (Way.First.has(Passed::Buffer)) {
    // An integer is a length if the code goes by it, and a text may be expected
    // to end in a zero.
    const auto *Left = dyn_cast_or_null<Argument>(Found.Outside.Object);
    if (!Steers(FromLength, /*ByUser=*/true) ||
        (Left && Way.TakesText &&
         Found.Operand + Found.Outside.Length == Found.Outside.Size + 1))
      return false;
  }
  // The longer a sequence is, the likelier that a call is missing from it.
  return (Causes & FromFile && Result.Begun <= 1) ||
         passesWithOtherFile(Given, Found);
}

/// Leaves out what the failure does not need, and zeroes the rest of that.
void Witnesses::shrink(Sample &Given, const Obligation &Unmet) {
  constexpr unsigned MaxRuns = 150;
  const Machine &M = *Entries[Given.Entry].Runs;
  // An access that is close to its object stays so, for a sanitizer to see.
  auto Distance = [&] {
    const Fault &Found = M.fault();
    return Found.Unmet.Shape == Obligation::Access
               ? std::min(Found.Operand -
                              std::min(Found.Operand, Found.Outside.Size),
                          -Found.Operand)
               : 0;
  };
  uint64_t Farthest = std::max<uint64_t>(Distance(), 8),
           Floor = Work.left() - Work.left() / 6;
  unsigned Runs = 0;
  auto Try = [&](function_ref<void(Sample &)> Change) {
    Sample Smaller = Given;
    Change(Smaller);
    if (++Runs > MaxRuns || Work.left() < Floor ||
        !failsAlike(Smaller, Unmet) || Distance() > Farthest)
      return false;
    Given = std::move(Smaller);
    return true;
  };
  if (Given.OthersExist)
    Try([](Sample &S) { S.OthersExist = false; });
  for (size_t Index = Given.Later.size(); Index--;)
    if (!Try([&](Sample &S) { S.Later.erase(S.Later.begin() + Index); }) &&
        Given.Later[Index].Times > 1)
      Try([&](Sample &S) { S.Later[Index].Times = 1; });
  if (Entries[Given.Entry].Kind == Entry::Main)
    for (int Index = Given.Words.size(); Index--;)
      for (int Count : {1, 2})
        if (Index + Count <= static_cast<int>(Given.Words.size()) &&
            (Given.FileWord < Index || Given.FileWord >= Index + Count))
          Try([&](Sample &S) {
            S.Words.erase(S.Words.begin() + Index,
                          S.Words.begin() + Index + Count);
            S.FileWord -= S.FileWord > Index ? Count : 0;
          });
  for (size_t Step = bit_floor(Given.File.size()); Step; Step /= 2)
    if (Step <= Given.File.size())
      Try([&](Sample &S) { S.File.resize(S.File.size() - Step); });
  std::deque<std::pair<size_t, size_t>> Parts = {{0, Given.File.size()}};
  for (; !Parts.empty() && Runs < MaxRuns; Parts.pop_front()) {
    auto [Start, Size] = Parts.front();
    if (StringRef(Given.File).substr(Start, Size).find_first_not_of('\0') ==
        StringRef::npos)
      continue;
    if (!Try([&](Sample &S) { S.File.replace(Start, Size, Size, '\0'); }) &&
        Size > 1)
      Parts.insert(Parts.end(),
                   {{Start, Size / 2}, {Start + Size / 2, Size - Size / 2}});
  }
}

std::optional<Finding> Witnesses::report(const Failing &Candidates) {
  for (const Sample &First : Candidates.Samples) {
    const Entry &Way = Entries[First.Entry];
    Machine &M = *Way.Runs;
    RunResult Result;
    Passing.reset();
    auto Explain = [&](const Sample &Given) {
      Result = run(Way, Given, Explaining);
      Work.spend(Result.Work);
      return M.ending() == Ending::Failed;
    };
    if (!Explain(First))
      continue;
    Fault Found = M.fault();
    Program &P = M.program();
    const Instruction &At =
        reportedAt(P, Found.Unmet, Found.Unmet.Kind, Found.Calls);
    SourceSpan Span = P.host(At).site(At, Found.Unmet.Kind).Span;
    std::tuple Site = {Span.File, Span.Caret, Found.Unmet.Kind};
    if (!isWanted(Way, Found) || Reported.contains(Site))
      return std::nullopt;
    if (!isInputsDoing(First, Result) || !failsAlike(First, Found.Unmet))
      continue;
    Sample Small = First;
    if (!First.IsShrunk)
      shrink(Small, Found.Unmet);
    const Sample &Best =
        !First.IsShrunk && Explain(Small) && isInputsDoing(Small, Result)
            ? Small
            : First;
    Explain(Best);
    Evidence.emplace_back(Best).IsShrunk = true;
    if (Passing)
      Evidence.emplace_back(std::move(*Passing)).IsShrunk = false;
    Reported.insert(Site);
    return describe(Way, Best, Result);
  }
  return std::nullopt;
}
