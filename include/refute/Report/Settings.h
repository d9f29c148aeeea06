//===- Settings.h - Options from arguments and from .refute -----*- C++ -*-===//

#ifndef REFUTE_REPORT_SETTINGS_H
#define REFUTE_REPORT_SETTINGS_H

#include "refute/Basic/Options.h"

#include <string>

namespace refute {

/// The `.refute` file nearest to \p Path, in it or a folder above it. Empty if
/// there is none.
std::string findSettings(llvm::StringRef Path);

/// The command's options: those of the settings file, and then \p Arguments,
/// each `NAME` or `NAME=VALUE`. The settings file is the one that a `config`
/// argument names, or else \p Found, which may be empty. What neither sets is
/// as in \p Defaults.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<std::string> Arguments,
                                     llvm::StringRef Found = "",
                                     const Options &Defaults = {});

/// A plugin's options. It reads only a settings file that is named, since a
/// compiler cache would not notice another, and rejects the arguments that
/// only the command can honour.
llvm::Expected<Options>
parsePluginOptions(llvm::ArrayRef<std::string> Arguments);

/// The flags that make Clang run \p Plugin, from any folder, with the options
/// that `parseOptions` would give. They change whenever the settings or the
/// baseline do, so that a compiler cache does not replay stale warnings.
llvm::Expected<std::vector<std::string>>
pluginFlags(llvm::StringRef Plugin, llvm::ArrayRef<std::string> Arguments,
            llvm::StringRef Found);

} // namespace refute

#endif // REFUTE_REPORT_SETTINGS_H
