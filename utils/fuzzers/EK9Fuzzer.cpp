//===- EK9Fuzzer.cpp - Fuzzes the EK9 host --------------------------------===//
//
// Any bytes must give either an error with a line, or well-formed IR.
//
//===----------------------------------------------------------------------===//

#include "refute/EK9/LoweredModule.h"
#include "refute/EK9/Phases.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace refute::ek9;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::deque<ParsedModule> Modules;
  const ParsedModule &Parsed = Modules.emplace_back(
      MemoryBufferRef(toStringRef(ArrayRef(Data, Size)), "input.ek9"));
  runFrontEnd(Modules);
  for (const SourceError &Found : Parsed.File.errors())
    if (!Found.Span.Caret.Line)
      report_fatal_error("an error has no line");
  if (!Parsed.File.isValid())
    return 0;

  LLVMContext Context;
  LoweredModule Lowered(Parsed, Context);
  if (verifyModule(Lowered.module(), &errs()))
    report_fatal_error("the IR is broken");
  return 0;
}
