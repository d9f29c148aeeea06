//===- Placeholder.cpp - An engine that decides nothing -------------------===//

#include "refute/Analysis/Locals.h"
#include "refute/Engine/SymbolicEngine.h"

using namespace llvm;
using namespace refute;

void refute::markLocals(Function &) {}

static thread_local Program *Current;

SummaryCache::SummaryCache(Program &P) { Current = &P; }
SummaryCache::~SummaryCache() = default;
Program &SummaryCache::program() { return *Current; }
void SummaryCache::print(raw_ostream &, const Function &) {}

class SymbolicEngine::Implementation {};
SymbolicEngine::SymbolicEngine(SummaryCache &) {}
SymbolicEngine::~SymbolicEngine() = default;
ModuleVerdict SymbolicEngine::verifyModule() { return {}; }
