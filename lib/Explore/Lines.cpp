//===- Lines.cpp - Files that are read line by line -----------------------===//

#include "Lines.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

bool explore::seeksLineEnd(const Tape &Values, const Node &Test) {
  const Node &Byte = Values[Test.A];
  return (Test.Op == Opcode::Eq || Test.Op == Opcode::Ne) &&
         Values[Test.B].Value == '\n' && Byte.Sources == FromFile &&
         Byte.Low == Byte.High;
}

std::optional<Line> explore::lineOf(const Machine &M, const Sample &Given,
                                    const Novelty &New) {
  // A magic number may hold that character too.
  constexpr unsigned LeastTests = 4;
  unsigned Tests = 0;
  StringRef File = Given.File;
  size_t Last = File.size();
  for (const Choice &C : M.Path.Choices) {
    if (C.Progress > New.Progress)
      break;
    const Node &Test = M.Values[C.Subject];
    if (seeksLineEnd(M.Values, Test))
      ++Tests;
    else if (Test.Sources == FromFile)
      Last = Test.Low;
  }
  if (Tests < LeastTests || Last >= File.size())
    return std::nullopt;
  return Line{
      static_cast<uint32_t>(File.rfind('\n', Last) + 1),
      static_cast<uint32_t>(std::min(
          File.find_first_of(StringRef("\n\0", 2), Last), File.size()))};
}
