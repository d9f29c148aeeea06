//===- EntryCheck.cpp - Whether each entry point exists -------------------===//

#include "EntryCheck.h"
#include "refute/Basic/Diagnostics.h"

using namespace llvm;
using namespace refute;

void EntryCheck::expect(ArrayRef<std::string> Names) {
  for (const std::string &Name : Names)
    Missing.try_emplace(Name);
}

void EntryCheck::define(StringRef Name) {
  Missing.erase(Name.str());
  for (auto &[Wanted, Best] : Missing) {
    // A name without its class or namespace is as good as one letter off.
    unsigned Distance =
        Name.ends_with("::" + Wanted)
            ? 1
            : Name.edit_distance(Wanted, /*AllowReplacements=*/true,
                                 Best.Distance);
    if (Distance < Best.Distance)
      Best = {Name.str(), Distance};
  }
}

Error EntryCheck::verify() const {
  if (isSatisfied())
    return Error::success();
  const auto &[Wanted, Best] = *Missing.begin();
  return makeError(diag::NoSuchEntry, Wanted,
                   Best.Name.empty() ? ""
                                     : message(diag::NearestName, Best.Name));
}
