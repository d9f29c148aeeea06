//===- Corpus.cpp - Takes up a search after an edit -----------------------===//

#include "Search.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// Any change that a run meets is worth one part in so many of the advance.
static constexpr uint64_t EditShare = 12;

/// A name for each of \p Entries, which no edit of a body changes.
static std::vector<std::string> namesOf(ArrayRef<Entry> Entries) {
  std::vector<std::string> Names;
  StringMap<unsigned> Uses;
  for (const Entry &Way : Entries) {
    std::string Name = Way.Name + " " + Way.First.Callee->getName().str();
    for (const Passed &How : Way.First.Arguments)
      Name += " " + utostr(How.Kind);
    Names.push_back(Name + " " + utostr(Uses[Name]++));
  }
  return Names;
}

static Corpus::Item itemOf(const Sample &Given, const Entry &Way,
                           uint32_t Visits) {
  StringRef Start = StringRef(Given.File).rtrim('\0');
  Corpus::Item Made = {Given.Entry,
                       Start.str(),
                       static_cast<uint32_t>(Given.File.size() - Start.size()),
                       {Given.Words.begin(), Given.Words.end()},
                       Given.FileWord,
                       Given.Numbers,
                       {},
                       Given.OthersExist,
                       Given.Patience,
                       Given.IsShrunk,
                       Visits};
  for (const LaterCall &Call : Given.Later)
    Made.Later.push_back({Way.Later[Call.Number].Callee->getName().str(),
                          Call.Times, Call.Success});
  return Made;
}

/// None if \p Way, which is entry \p Number, no longer has one of the calls.
static std::optional<Sample> sampleOf(const Corpus::Item &Kept,
                                      const Entry &Way, unsigned Number) {
  Sample Made = {.Entry = Number,
                 .File = Kept.Start + std::string(Kept.Zeros, '\0'),
                 .Words = {Kept.Words.begin(), Kept.Words.end()},
                 .FileWord = Kept.FileWord,
                 .Numbers = Kept.Numbers,
                 .OthersExist = Kept.OthersExist,
                 .Patience = Kept.Patience,
                 .IsShrunk = Kept.IsShrunk};
  for (const Corpus::Call &Call : Kept.Later) {
    auto Found = find_if(Way.Later, [&](const PlannedCall &Planned) {
      return Planned.Callee->getName() == Call.Callee;
    });
    if (Found == Way.Later.end())
      return std::nullopt;
    Made.Later.push_back({static_cast<unsigned>(Found - Way.Later.begin()),
                          Call.Times, Call.Success});
  }
  return Made;
}

/// \p Given is kept in any case, and is only expanded if its run has changed.
void Search::replay(Sample Given, uint32_t Visits) {
  States[Given.Entry].Reads = true;
  Outcome Got = evaluate(Given);
  bool IsChanged = (Visits && Visits != Path.Visits.size()) ||
                   any_of(Path.Visits, [&](const Visit &Made) {
                     return isUnheardOf(Made.Way) && !Takers.contains(Made.Way);
                   });
  Given.IsShrunk = false;
  keep(std::move(Given), Got, NewCode);
  if (!IsChanged)
    Waiting.erase(Queued);
}

bool Search::isUnheardOf(PlaceId Way) const {
  return Earlier && !isLibraryPlace(Way) && !binary_search(Earlier->Ways, Way);
}

void Search::resume(const Corpus &Kept) {
  Earlier = &Kept;
  std::vector<std::string> Names = namesOf(Entries);
  for (const Corpus::Item &Item : Kept.Items)
    if (size_t Number =
            llvm::find(Names, Kept.Entries[Item.Entry]) - Names.begin();
        Number != Names.size() && !Work.isExhausted())
      if (std::optional<Sample> Made = sampleOf(Item, Entries[Number], Number))
        replay(std::move(*Made), Item.Visits);
  for (auto [Number, Name] : enumerate(Names))
    if (!is_contained(Kept.Entries, Name) && !Work.isExhausted())
      plant(Number);
  Lost =
      count_if(Kept.Ways, [&](PlaceId Way) { return !Takers.contains(Way); });
  ResumedAt = spent();
}

/// After an edit, the work grows with the share of the ways that have changed.
bool Search::isDone() const {
  if (spent() >= Earned || Seeds.empty())
    return true;
  if (!Earlier)
    return false;
  uint64_t Changed = std::max(Lost, UnheardOf);
  return (!Changed && Waiting.empty()) ||
         spent() - ResumedAt >=
             Share.Advance / EditShare +
                 Granted / (Earlier->Ways.size() + 1) * Changed;
}

Corpus Search::corpus(ArrayRef<Sample> Witnesses) const {
  Corpus Made = {namesOf(Entries), {}, {}};
  for (const Sample &Given : Witnesses)
    Made.Items.push_back(itemOf(Given, Entries[Given.Entry], /*Visits=*/0));
  std::set<size_t> Needed;
  for (auto [Way, Number] : Takers) {
    Made.Ways.push_back(Way);
    Needed.insert(Number);
  }
  sort(Made.Ways);
  for (size_t Number : Needed)
    Made.Items.push_back(itemOf(Seeds[Number].Input,
                                Entries[Seeds[Number].Input.Entry],
                                Seeds[Number].Visits));
  return Made;
}
