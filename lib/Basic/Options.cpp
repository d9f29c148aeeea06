//===- Options.cpp - The options of every interface -----------------------===//

#include "refute/Basic/Options.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/PathPatterns.h"
#include "refute/Basic/Source.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;

ArrayRef<OptionInfo> refute::allOptions() {
  static constexpr OptionInfo Table[] = {
#define REFUTE_OPTION(Id, Name, Type, ...) {Name, __VA_ARGS__},
#include "refute/Basic/Options.inc"
  };
  return Table;
}

Expected<unsigned> refute::lookUpName(StringRef What, StringRef Name,
                                      ArrayRef<StringRef> Names) {
  if (const auto *Found = find(Names, Name); Found != Names.end())
    return Found - Names.begin();
  StringRef Nearest = *min_element(Names, [&](StringRef A, StringRef B) {
    return Name.edit_distance(A) < Name.edit_distance(B);
  });
  return makeError(diag::UnknownName, What, Name, Nearest);
}

template <typename T> static SmallVector<StringRef> namesOf(ArrayRef<T> Table) {
  return map_to_vector(Table,
                       [](const T &Row) -> StringRef { return Row.Name; });
}

Expected<Check> refute::parseCheck(StringRef Name) {
  Expected<unsigned> Index = lookUpName("check", Name, namesOf(allChecks()));
  if (!Index)
    return Index.takeError();
  return allChecks()[*Index].Id;
}

Expected<const OptionInfo &> refute::lookUpOption(StringRef Name) {
  Expected<unsigned> Index = lookUpName("option", Name, namesOf(allOptions()));
  if (!Index)
    return Index.takeError();
  return allOptions()[*Index];
}

static SmallVector<StringRef> items(StringRef List) {
  SmallVector<StringRef> Items;
  for (StringRef Item : split(List, ','))
    if (!Item.trim().empty())
      Items.push_back(Item.trim());
  return Items;
}

static Error parse(StringRef, bool &Field) {
  Field = true;
  return Error::success();
}

static Error parse(StringRef Value, std::string &Field) {
  Field = Value;
  return Error::success();
}

static Error parse(StringRef Value, std::vector<std::string> &Field) {
  for (StringRef Item : items(Value))
    Field.emplace_back(Item);
  return Error::success();
}

static Error parse(StringRef Value, std::optional<unsigned> &Field) {
  constexpr unsigned MaxEffort = 10000;
  if (Value.getAsInteger(10, Field.emplace()) || *Field > MaxEffort)
    return makeError(diag::BadEffort, Value, MaxEffort);
  return Error::success();
}

static Error parse(StringRef Value, ReportLevel &Field) {
  static constexpr ReportLevel Levels[] = {
      ReportLevel::Outside, ReportLevel::Arguments, ReportLevel::State};
  Expected<unsigned> Index =
      lookUpName("level", Value, {"outside", "arguments", "state"});
  if (!Index)
    return Index.takeError();
  Field = Levels[*Index];
  return Error::success();
}

static Error parse(StringRef Value, ReportFormat &Field) {
  Expected<unsigned> Index =
      lookUpName("format", Value, {"text", "json", "sarif", "html"});
  if (!Index)
    return Index.takeError();
  Field = static_cast<ReportFormat>(*Index);
  return Error::success();
}

static Error parse(StringRef Value, CheckSet &Field) {
  for (StringRef Item : items(Value)) {
    bool On = !Item.consume_front("-");
    if (On)
      Item.consume_front("+");
    if (Item == "all") {
      for (const CheckInfo &C : allChecks())
        Field.set(C.Id, On);
      continue;
    }
    Expected<Check> C = parseCheck(Item);
    if (!C)
      return C.takeError();
    Field.set(*C, On);
  }
  return Error::success();
}

static Error parse(StringRef Value, ModelOptions &Field) {
  for (StringRef Item : items(Value))
    if (Error Cause = parseModelOption(Item, Field))
      return Cause;
  return Error::success();
}

Error OptionInfo::checkForm(StringRef Option) const {
  if (Value.empty() && Option.contains('='))
    return makeError(diag::OptionTakesNoValue, Name);
  if (!Value.empty() && Option.split('=').second.empty())
    return makeError(diag::OptionNeedsValue, Name, Value);
  return Error::success();
}

static Error checkLines(StringRef List) {
  if (items(List).empty())
    return makeError(diag::WhyMalformed, List);
  for (StringRef Item : items(List))
    if (!NamedLine::parse(Item))
      return makeError(diag::WhyMalformed, Item);
  return Error::success();
}

static Error checkPatterns(StringRef List) {
  PathPatterns Patterns;
  for (StringRef Item : items(List))
    if (Error Cause = Patterns.add(Item))
      return Cause;
  return Error::success();
}

Error Options::set(StringRef Option) {
  auto [Key, Value] = Option.split('=');
  Expected<const OptionInfo &> Info = lookUpOption(Key);
  if (!Info)
    return Info.takeError();
  if (Error Cause = Info->checkForm(Option))
    return Cause;
  if (Key == "public" || Key == "require-verified")
    if (Error Cause = checkPatterns(Value))
      return Cause;
  if (Key == "require-verified" && !Verdicts)
    Verdicts = HidesVerdicts = true;
  if (Key == "verdicts")
    HidesVerdicts = false;
  if (Key == "why") {
    if (Error Cause = checkLines(Value))
      return Cause;
    // An outcome takes a proof.
    Verdicts = true;
  }
#define REFUTE_OPTION(Id, Name, ...)                                           \
  if (Key == (Name))                                                           \
    return parse(Value, Id);
#include "refute/Basic/Options.inc"
  llvm_unreachable("the option is in the table");
}
