//===- Options.h - The options of every interface ---------------*- C++ -*-===//

#ifndef REFUTE_BASIC_OPTIONS_H
#define REFUTE_BASIC_OPTIONS_H

#include "refute/Basic/Checks.h"
#include "refute/Basic/ModelOptions.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace refute {

/// What a witness needs, and so which witnesses are reported. The default
/// level is zero.
enum class ReportLevel : int8_t { Outside = -1, Arguments, State };

enum class ReportFormat : uint8_t { Text, Json, Sarif, Html };

struct Options {
#define REFUTE_OPTION(Id, Name, Type, ...) Type Id{};
#include "refute/Basic/Options.inc"

  /// Whether `require-verified` is all that set Verdicts, so that the verified
  /// functions get no remark.
  bool HidesVerdicts = false;

  /// Applies one `NAME` or `NAME=VALUE`. Lists add to what was set before. An
  /// unknown name is an error that names the nearest valid one.
  llvm::Error set(llvm::StringRef Option);
};

struct OptionInfo {
  llvm::StringLiteral Name;
  /// What the value looks like; empty for an option that takes none.
  llvm::StringLiteral Value;
  llvm::StringLiteral Help;

  /// Whether \p Option has a value if and only if it should.
  llvm::Error checkForm(llvm::StringRef Option) const;
};

llvm::ArrayRef<OptionInfo> allOptions();

/// The option called \p Name, or an error that names the nearest.
llvm::Expected<const OptionInfo &> lookUpOption(llvm::StringRef Name);

/// The position of \p Name in \p Names, or an error that calls it an unknown
/// \p What and names the nearest.
llvm::Expected<unsigned> lookUpName(llvm::StringRef What, llvm::StringRef Name,
                                    llvm::ArrayRef<llvm::StringRef> Names);

llvm::Expected<Check> parseCheck(llvm::StringRef Name);

} // namespace refute

#endif
