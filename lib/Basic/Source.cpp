//===- Source.cpp - Places, types and functions in source -----------------===//

#include "refute/Basic/Source.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

SmallVector<StringRef> refute::identifiersIn(StringRef Text) {
  auto IsPart = [](char C) { return isAlnum(C) || C == '_' || !isASCII(C); };
  SmallVector<StringRef> Names;
  while (!Text.empty()) {
    StringRef Before = Text.take_until(IsPart);
    StringRef Word = Text.drop_front(Before.size()).take_while(IsPart);
    Text = Text.drop_front(Before.size() + Word.size());
    if (!Word.empty() && !isDigit(Word.front()) && !Before.ends_with(".") &&
        !Before.ends_with("->"))
      Names.push_back(Word);
  }
  return Names;
}
