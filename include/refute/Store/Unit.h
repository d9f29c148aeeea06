//===- Unit.h - What is kept of one compile ---------------------*- C++ -*-===//

#ifndef REFUTE_STORE_UNIT_H
#define REFUTE_STORE_UNIT_H

#include "refute/Basic/Verdict.h"
#include "refute/Store/Archive.h"
#include "refute/Summary/LocalEffects.h"

namespace refute {

/// What decides which definitions a unit can be linked with.
struct Viewpoint {
  /// The architecture and its data layout.
  Digest Machine = 0;
  /// The program or library that the build puts it in; zero if unknown.
  Digest Target = 0;
  bool HasMain = false;

  static Viewpoint of(const llvm::Module &M, Digest Target);
};
REFUTE_STORED_FIELDS(Viewpoint, Machine, Target, HasMain)

enum class Binding : uint8_t {
  Strong,
  /// One of many copies, which the language requires to be alike.
  Copy,
  /// Another definition may take its place.
  Weak
};

/// A definition that other units can refer to.
struct Export {
  Digest Name = 0;
  /// Its code and source facts, and those of all that it reaches in its unit.
  Digest Definition = 0;
  Binding Binds = Binding::Strong;
  /// Its place among the unit's FunctionEffects, if it has a body.
  std::optional<uint32_t> Function;
};
REFUTE_STORED_FIELDS(Export, Name, Definition, Binds, Function)

struct FunctionEffects {
  /// The name of a function that the unit only declares. Local then holds what
  /// is assumed if no other unit defines it.
  std::optional<Digest> Import;
  /// Callees are numbered within the unit.
  LocalEffects Local;
};
REFUTE_STORED_FIELDS(FunctionEffects, Import, Local)

/// One source file, compiled in one way. The parts stay encoded until they are
/// needed.
struct Unit {
  /// Stands for all that the contents depend on, except the input files.
  Digest Recipe = 0;
  Viewpoint From;
  /// From an InputRecorder.
  llvm::StringRef Inputs;
  /// Sequences of Export and of FunctionEffects.
  llvm::StringRef Exports, Functions;
  /// The verdicts on the functions that the front end left out.
  llvm::StringRef Skipped;
  /// The module, and what its host said about it.
  llvm::StringRef Bitcode, Facts;
  /// The `useKey` of each function that it calls or takes the address of, and
  /// the keys of the records that it is listed under.
  llvm::StringRef Uses;
  bool HasConstructors = false;
  uint64_t Instructions = 0;
};
REFUTE_STORED_FIELDS(Unit, Recipe, From, Inputs, Exports, Functions, Skipped,
                     Bitcode, Facts, Uses, HasConstructors, Instructions)

/// Names \p G among the uses of a unit. The variants of a C++ constructor,
/// which have a symbol each, share a key.
Digest useKey(const llvm::GlobalValue &G);

/// Stands among the keys of a unit that implements a C interface in C++.
Digest cInterfaceKey();

/// Whether \p M has code that runs before `main`.
bool hasConstructors(const llvm::Module &M);

/// How a unit was compiled.
struct UnitOrigin {
  Digest Recipe = 0, Target = 0;
  /// The compiler's working directory.
  llvm::StringRef Directory;
  llvm::StringRef Inputs;
  llvm::ArrayRef<ConstructVerdict> Skipped;
};

/// The encoded Unit of \p M, whose locals have been promoted.
std::string encodeUnit(llvm::Module &M, Host &Facts, const Options &Opts,
                       const UnitOrigin &Origin);

std::vector<ConstructVerdict> skippedFunctions(const Unit &U);

} // namespace refute

#endif // REFUTE_STORE_UNIT_H
