//===- ParsedProgram.h - A program from IR text -----------------*- C++ -*-===//

#ifndef REFUTE_TEST_UNIT_PARSEDPROGRAM_H
#define REFUTE_TEST_UNIT_PARSEDPROGRAM_H

#include "refute/Census/Program.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Support/SourceMgr.h"

namespace refute {

/// A module that has no source, as a program.
class ParsedProgram : public Host {
public:
  explicit ParsedProgram(llvm::StringRef Text)
      : M(parse(Text)), P(*M, *this, Opts, Analyses, nullptr) {
    Analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
    Analyses.registerPass(
        [&] { return ObligationCensus([&]() -> Program & { return P; }); });
  }

  Program &program() { return P; }
  llvm::Module &module() { return *M; }
  Options &options() { return Opts; }
  const llvm::Function &operator[](llvm::StringRef Name) {
    return *M->getFunction(Name);
  }

  FunctionRole role(const llvm::Function &) override {
    return FunctionRole::Entry;
  }
  const SourceFunction &function(const llvm::Function &) override {
    return Unknown;
  }
  SourceVariable variable(const llvm::GlobalVariable &) override { return {}; }
  SiteFacts site(const llvm::Instruction &, Check) override { return {}; }
  bool isAssert(const llvm::CallBase &, bool) override { return false; }
  AssertFacts assertion(const llvm::CallBase &) override { return {}; }
  std::optional<ConditionFacts> condition(const llvm::Instruction &,
                                          unsigned) override {
    return std::nullopt;
  }

private:
  std::unique_ptr<llvm::Module> parse(llvm::StringRef Text) {
    llvm::SMDiagnostic Problem;
    auto Parsed = llvm::parseAssemblyString(Text, Problem, Context);
    if (!Parsed)
      llvm::reportFatalUsageError(Problem.getMessage());
    return Parsed;
  }

  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M;
  Options Opts;
  SourceFunction Unknown;
  llvm::FunctionAnalysisManager Analyses;
  Program P;
};

} // namespace refute

#endif // REFUTE_TEST_UNIT_PARSEDPROGRAM_H
