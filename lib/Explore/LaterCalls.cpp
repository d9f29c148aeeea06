//===- LaterCalls.cpp - Sequences of calls on a handle --------------------===//

#include "Search.h"
#include "Types.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// A reader is called again while it has more, and a decoder while all is well:
/// at first a few times, and at most so often.
static constexpr unsigned FewTimes = 3, MostTimes = 48;

/// Call \p Number of \p Way, with what its first call tells of the results.
static LaterCall firstTry(const Entry &Way, unsigned Number) {
  const PlannedCall &Call = Way.Later[Number];
  const SourceType *Own = Call.Result, *Usual = Way.First.Result;
  LaterCall Made = {Number};
  bool IsAlike = Own && Usual && Own->Name == Usual->Name;
  if (!IsAlike && !Call.Callee->getReturnType()->isIntegerTy())
    return Made;
  // Whoever reads or decodes hands over some memory for the results.
  bool IsReader = count_if(Call.Arguments, [](const Passed &A) {
                    return A.Type || A.Kind == Passed::Zeros;
                  }) > 1;
  if (IsAlike && !(Call.isCounted() && Own->Kind == SourceType::Integer))
    Made.Success = Way.Success;
  else if (!Call.isCounted() && !Usual)
    Made.Success = 0;
  Made.Times = IsReader ? FewTimes : 1;
  return Made;
}

/// Finds the number by which the last call of \p Given tells that all went
/// well. It gives the other one if it can neither read nor allocate.
void Search::learnSuccess(const Sample &Given) {
  const Entry &Way = Entries[Given.Entry];
  const PlannedCall &Call = Way.Later[Given.Later.back().Number];
  LaterState &State = States[Given.Entry].Later[Given.Later.back().Number];
  if (!Call.Callee->getReturnType()->isIntegerTy() || Call.isCounted() ||
      std::exchange(State.WasStarved, true))
    return;
  Sample Probe = Given;
  Probe.IsStarved = true;
  Probe.Later.back().Times = 1;
  RunResult Result = explore::run(Way, Probe, limited({}, Probe));
  Work.spend(Result.Work);
  if (Way.Runs->isRunning() && Way.Runs->HasStarved)
    State.Call.Success = Result.Status == 0;
}

/// \p Given with call \p Number in place of all but \p Kept of its later calls.
Sample Search::withCall(Sample Given, size_t Kept, unsigned Number) const {
  Given.Later.truncate(Kept);
  Given.Later.push_back(States[Given.Entry].Later[Number].Call);
  Given.Numbers.erase(
      Given.Numbers.lower_bound(FirstArgument + (Kept + 1) * VariablesPerCall),
      Given.Numbers.lower_bound(FirstArgument +
                                (MaxSequence + 1) * VariablesPerCall));
  return Given;
}

void Search::planLaterCalls(unsigned Number) {
  for (unsigned Call : seq(Entries[Number].Later.size()))
    States[Number].Later.push_back({firstTry(Entries[Number], Call)});
}

/// Tries each call that takes one of \p Objects once or twice, after the first
/// \p Kept later calls of \p Parent; and then those that have paid.
void Search::tryCalls(const Sample &Parent, size_t Kept, ArrayRef<Held> Objects,
                      bool IsNewPrefix) {
  const Entry &Way = Entries[Parent.Entry];
  for (auto [Number, Call, State] :
       enumerate(Way.Later, States[Parent.Entry].Later)) {
    auto IsHeld = [&](const Passed &How) {
      StringRef Wanted = How.Kind == Passed::New || How.Kind == Passed::Result
                             ? ""
                             : handleName(How.Type);
      return any_of(Objects, [&](const Held &H) {
        return H.Address && servesAs(H.Type, Wanted);
      });
    };
    if (Work.isExhausted() || none_of(Call.Arguments, IsHeld) ||
        (!IsNewPrefix && Changes.below(State.Tries) > 1 + 3 * State.Gains) ||
        any_of(Parent.Later,
               [&](const LaterCall &Made) { return Made.Number == Number; }))
      continue;
    Sample Next = withCall(Parent, Kept, Number);
    ++State.Tries;
    Outcome Got = tryOut(Next);
    State.Gains += Got.New.Ways != 0;
    if (Got.New.Ways) {
      learnSuccess(Next);
      Seeds.back().Input.Later.back() = State.Call;
    }
    // An object may have to be made before anything can be read.
    if (!Way.Runs->Disk.WasRead && !Got.New.Ways && !Kept &&
        Got.Result.IsOpen && Got.Result.Calls.back().Result >= 0 && IsNewPrefix)
      tryCalls(Next, 1, ArrayRef(Got.Result.Objects).take_back(), IsNewPrefix);
  }
}

/// \p Result is that of the run of \p Parent, which has reached new code.
void Search::tryLaterCalls(const Sample &Parent, const RunResult &Result) {
  size_t Length = Parent.Later.size();
  if (Length && Result.Begun == Length && !Changes.below(8))
    tryCalls(Parent, Length - 1, Result.Objects, /*IsNewPrefix=*/false);
  if (!Result.IsOpen || !Result.HasAdvanced)
    return;
  if (Length && Parent.Later.back().Times < MostTimes) {
    Sample Next = Parent;
    Next.Later.back().Times *= 4;
    if (Entries[Parent.Entry]
            .Later[Next.Later.back().Number]
            .Callee->getReturnType()
            ->isIntegerTy())
      tryOut(std::move(Next));
  }
  uint64_t Prefix = Parent.Entry;
  for (const LaterCall &Made : Parent.Later)
    Prefix = mix(Prefix, Made.Number);
  if (Length != MaxSequence)
    tryCalls(Parent, Length, Result.Objects, Prefixes.insert(Prefix).second);
}
