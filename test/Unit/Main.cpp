//===- Main.cpp - Runs the unit tests of one library ----------------------===//

#include "llvm/Support/InitLLVM.h"
#include "gtest/gtest.h"

int main(int Argc, char **Argv) {
  llvm::InitLLVM Init(Argc, Argv);
  testing::InitGoogleTest(&Argc, Argv);
  return RUN_ALL_TESTS();
}
