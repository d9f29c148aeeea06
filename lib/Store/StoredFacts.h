//===- StoredFacts.h - A host's answers, as they are stored -----*- C++ -*-===//
//
// Instructions are named by their position in the function.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_STORE_STOREDFACTS_H
#define REFUTE_LIB_STORE_STOREDFACTS_H

#include "Fields.h"

namespace refute {

struct StoredSite {
  /// Bit N tells that the facts hold for check N.
  uint32_t Checks = 0;
  SiteFacts Facts;
};
REFUTE_STORED_FIELDS(StoredSite, Checks, Facts)

struct StoredAssert {
  SourceSpan Span;
  std::string Text;
  std::vector<uint32_t> Tests;
};
REFUTE_STORED_FIELDS(StoredAssert, Span, Text, Tests)

struct InstructionFacts {
  std::vector<StoredSite> Sites;
  std::optional<StoredAssert> Assert;
  /// By the number of the successor.
  std::map<uint32_t, ConditionFacts> Conditions;
  /// By the number of the argument.
  std::map<uint32_t, SourceVariable> Targets;
};
REFUTE_STORED_FIELDS(InstructionFacts, Sites, Assert, Conditions, Targets)

struct FunctionFacts {
  FunctionRole Role = FunctionRole::Library;
  SourceFunction Source;
  AssertPlace Place;
  std::map<uint32_t, InstructionFacts> Instructions;
  std::vector<ConstantSite> Constants;
};
REFUTE_STORED_FIELDS(FunctionFacts, Role, Source, Place, Instructions,
                     Constants)

/// Each part is encoded on its own, to be decoded when it is first needed.
struct ModuleFacts {
  /// A sequence of SourceType.
  llvm::StringRef Types;
  /// By symbol: a FunctionFacts or a SourceVariable.
  std::map<llvm::StringRef, llvm::StringRef> Symbols;
  std::optional<BuildFacts> Build;
};
REFUTE_STORED_FIELDS(ModuleFacts, Types, Symbols, Build)

/// Owns the parts of a ModuleFacts.
struct RecordedFacts {
  std::string Types;
  std::map<llvm::StringRef, std::string> Symbols;
  std::optional<BuildFacts> Build;

  std::string encoded() const;
};

/// Asks the host of \p P all that the engine could ask about its module.
RecordedFacts recordFacts(Program &P, llvm::StringRef Directory);

} // namespace refute

#endif // REFUTE_LIB_STORE_STOREDFACTS_H
