//===- OptionsFuzzer.cpp - Fuzzes the command line ------------------------===//
//
// Each line of the input is an argument. It is either taken, or refused with a
// message.
//
//===----------------------------------------------------------------------===//

#include "../refute/CommandLine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace refute;

static void expectMessage(Error Cause) {
  if (Cause && toString(std::move(Cause)).empty())
    report_fatal_error("an error says nothing");
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Arguments;
  Options Opts;
  for (StringRef Line : split(toStringRef(ArrayRef(Data, Size)), '\n')) {
    Arguments.push_back(StringSaver(Memory).save(Line).data());
    expectMessage(Opts.set(Line.ltrim('-')));
  }
  Expected<CommandLine> Line = CommandLine::parse(Arguments);
  if (!Line)
    expectMessage(Line.takeError());
  else if (Line->Shard >= Line->Shards)
    report_fatal_error("the shard does not exist");
  return 0;
}
