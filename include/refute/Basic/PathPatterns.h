//===- PathPatterns.h - Patterns that pick files ----------------*- C++ -*-===//

#ifndef REFUTE_BASIC_PATHPATTERNS_H
#define REFUTE_BASIC_PATHPATTERNS_H

#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include <filesystem>

namespace refute {

/// Tells the files that `exclude` or `public` covers. An absolute pattern
/// matches a file or a folder above it. A relative one matches at any depth,
/// but not in the part of the path that the working directory shares: where a
/// checkout lies must not matter.
class PathPatterns {
public:
  llvm::Error add(llvm::StringRef Text) {
    bool IsAbsolute = Text.starts_with("/");
    llvm::StringRef Trimmed =
        llvm::sys::path::remove_leading_dotslash(Text).rtrim('/');
    llvm::Expected<llvm::GlobPattern> Pattern = llvm::GlobPattern::create(
        Saver.save(llvm::Twine(IsAbsolute ? "" : "*/") + Trimmed + "/*"));
    if (!Pattern)
      return makeError(diag::BadPattern, Text, toString(Pattern.takeError()));
    (IsAbsolute ? Absolute : Relative).push_back(std::move(*Pattern));
    return llvm::Error::success();
  }

  /// \p Path is canonical.
  bool matches(const std::string &Path) {
    auto [Entry, IsNew] = Known.try_emplace(Path);
    if (IsNew) {
      std::error_code Ignored;
      std::string FromHere = std::filesystem::path(Path).lexically_relative(
          std::filesystem::current_path(Ignored));
      Entry->second = matches(Absolute, Path + "/") ||
                      matches(Relative, "/" + FromHere + "/");
    }
    return Entry->second;
  }

private:
  static bool matches(llvm::ArrayRef<llvm::GlobPattern> Patterns,
                      llvm::StringRef Path) {
    return llvm::any_of(
        Patterns, [&](const llvm::GlobPattern &P) { return P.match(Path); });
  }

  llvm::BumpPtrAllocator Texts;
  llvm::StringSaver Saver{Texts};
  std::vector<llvm::GlobPattern> Absolute, Relative;
  llvm::StringMap<bool> Known;
};

} // namespace refute

#endif // REFUTE_BASIC_PATHPATTERNS_H
