//===- Main.cpp - Generates code and reference pages from td/ -------------===//

#include "llvm/TableGen/Main.h"
#include "Emitters.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  TableGen::Emitter::Opt Tables("gen-tables", refute::emitTables,
                                "Generate the C++ tables");
  TableGen::Emitter::Opt Page("gen-page", refute::emitPage,
                              "Generate the reference page");
  cl::ParseCommandLineOptions(Argc, Argv);
  return TableGenMain(Argv[0], TableGenMainFn());
}
