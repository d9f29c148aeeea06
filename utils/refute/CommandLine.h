//===- CommandLine.h - What the user asked for ------------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_COMMANDLINE_H
#define REFUTE_UTILS_REFUTE_COMMANDLINE_H

#include "refute/Basic/Options.h"

#include <optional>
#include <string>
#include <vector>

namespace refute {

/// Errors, which go to standard error under the command's name.
void printError(llvm::Error Cause);
/// Likewise, what changes no exit status.
void printNote(llvm::StringRef Text);

struct CommandLine {
  enum class Action : uint8_t {
    Scan,
    Launch,
    Serve,
    PrintFlags,
    ListChecks,
    Explain,
    Version,
    Help
  };
  /// The last step to take.
  enum class Step : uint8_t { Summarize, Scan, Merge };

  static llvm::Expected<CommandLine>
  parse(llvm::ArrayRef<const char *> Arguments);

  /// The file at \p Path below the prefix that the command is installed in.
  std::string installed(llvm::StringRef Path) const;

  /// The path of the command itself.
  std::string Program;
  Action Does = Action::Scan;
  Check Explained = {};

  std::vector<std::string> Files, CompilerFlags;
  /// The compiler that `--launch` runs, and its arguments.
  std::vector<std::string> Launched;
  /// The path of the compilation database; may be empty.
  std::string Database;
  /// The options that the plugins take too, as `NAME` or `NAME=VALUE`.
  std::vector<std::string> Options;

  /// Zero stands for the number of cores.
  unsigned Jobs = 0;
  /// Counted from zero.
  unsigned Shard = 0, Shards = 1;
  std::optional<Step> Until;
  bool Fixes = false;
};

/// The options that only the command takes.
llvm::ArrayRef<OptionInfo> commandOptions();

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_COMMANDLINE_H
