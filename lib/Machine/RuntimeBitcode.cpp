//===- RuntimeBitcode.cpp - The runtime, as part of the program -----------===//

#include "Loader.h"

using namespace llvm;

// The build gives the assembler the folder of these files.
asm(R"(
  .pushsection .rodata
  .balign 8
.LRuntimeC:
  .incbin "Runtime.c.bc"
.LRuntimeCEnd:
  .balign 8
.LRuntimeCxx:
  .incbin "Runtime.cpp.bc"
.LRuntimeCxxEnd:
  .popsection
)");

[[gnu::visibility("hidden")]] extern const char RuntimeC[] asm(".LRuntimeC"),
    RuntimeCEnd[] asm(".LRuntimeCEnd"), RuntimeCxx[] asm(".LRuntimeCxx"),
    RuntimeCxxEnd[] asm(".LRuntimeCxxEnd");

StringRef refute::machine::runtimeBitcode(bool IsCxx) {
  return IsCxx ? StringRef(RuntimeCxx, RuntimeCxxEnd - RuntimeCxx)
               : StringRef(RuntimeC, RuntimeCEnd - RuntimeC);
}
