//===- Pipeline.h - Runs the engine for a front end -------------*- C++ -*-===//

#ifndef REFUTE_PASSES_PIPELINE_H
#define REFUTE_PASSES_PIPELINE_H

#include "refute/Basic/Host.h"
#include "refute/Basic/Options.h"
#include "refute/Basic/Verdict.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace refute {

class ModuleResolver;

/// Runs the default pipeline, or the one that the `passes` option gives, on a
/// front end's private module, which is unoptimised: its locals are still in
/// memory. Returns what `refute-verify` concluded, for the front end to report.
/// Fails only if the pipeline's text is wrong.
llvm::Expected<ModuleVerdict> runPipeline(llvm::Module &M, Host &Facts,
                                          const Options &Opts,
                                          ModuleResolver *Resolver = nullptr);

/// Readies a private module that is not verified itself, but that a resolver
/// leads to, as the default pipeline would.
void prepareImported(llvm::Module &M);

/// `runPipeline` for a module that `prepareImported` has readied.
llvm::Expected<ModuleVerdict> runPrepared(llvm::Module &M, Host &Facts,
                                          const Options &Opts,
                                          ModuleResolver *Resolver);

} // namespace refute

#endif
