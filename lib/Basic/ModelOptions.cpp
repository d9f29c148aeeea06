//===- ModelOptions.cpp - The models that the user asks for ---------------===//

#include "refute/Basic/ModelOptions.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Options.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;

static bool isModelled(StringRef Symbol) {
  static constexpr char Symbols[] = " "
#define REFUTE_MODELLED_SYMBOL(Id, Name, Behaviour) Name " "
#include "refute/Basic/Models.inc"
      ;
  return is_contained(split(Symbols, ' '), Symbol);
}

static Expected<ModelOption> parseKind(StringRef Item, StringRef Kind) {
  if (Kind.consume_front("source:")) {
    auto [Low, High] = Kind.split(':');
    int64_t Min = 0, Max = 0;
    if (Low.getAsInteger(10, Min) || High.getAsInteger(10, Max) || Min > Max)
      return makeError(diag::BadModel, Item);
    return ModelOption{"model-source", Min, Max};
  }
  if (!Kind.empty() && isModelled(Kind))
    return ModelOption{Kind.str()};
  Expected<unsigned> Index = lookUpName(
      "kind of model", Kind,
      {"source", "pure", "inert", "assert-handler", "abort", "exit"});
  if (!Index)
    return Index.takeError();
  return ModelOption{("model-" + Kind).str()};
}

Error refute::parseModelOption(StringRef Item, ModelOptions &Into) {
  // The name ends at the first colon that is not part of a C++ `::`.
  size_t Colon = Item.find(':');
  while (Item.substr(Colon).starts_with("::"))
    Colon = Item.find(':', Colon + 2);
  if (Colon == 0 || Colon == StringRef::npos)
    return makeError(diag::BadModel, Item);
  Expected<ModelOption> Option = parseKind(Item, Item.substr(Colon + 1));
  if (!Option)
    return Option.takeError();
  Into.insert_or_assign(Item.take_front(Colon), std::move(*Option));
  return Error::success();
}
