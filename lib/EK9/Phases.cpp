//===- Phases.cpp - Runs the phases of the EK9 front end ------------------===//

#include "refute/EK9/Phases.h"

using namespace llvm;

namespace refute::ek9 {

void runFrontEnd(std::deque<ParsedModule> &Modules) {
  SymbolTable Symbols;
  std::vector<ParsedModule *> Parsed;
  for (ParsedModule &Module : Modules) {
    parse(Module);
    if (!Module.File.isValid())
      continue;
    defineSymbols(Module, Symbols);
    Parsed.push_back(&Module);
  }
  defineTypes(Parsed, Symbols);
  for (ParsedModule *Module : Parsed) {
    resolve(*Module, Symbols);
    if (Module->File.isValid())
      checkFlow(*Module);
  }
  analyseSharing(Parsed);
}

} // namespace refute::ek9
