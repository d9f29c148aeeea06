//===- Files.h - Paths and source lines -------------------------*- C++ -*-===//

#ifndef REFUTE_REPORT_FILES_H
#define REFUTE_REPORT_FILES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>
#include <vector>

namespace refute {

/// \p Path made absolute, and free of links and dots as far as it exists.
std::string canonicalPath(const llvm::Twine &Path);

/// The way to \p Path from the folder \p Base. Both are canonical.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Base);

/// The canonical \p Path as reports name it: relative to the working directory
/// if it is below that.
std::string displayPath(llvm::StringRef Path);

/// The contents of \p Path without a byte order mark. Errors call it a \p What.
llvm::Expected<std::string> readText(llvm::StringRef What,
                                     llvm::StringRef Path);

/// \p Text with U+FFFD in place of bytes that are not UTF-8.
std::string validUTF8(llvm::StringRef Text);

/// One line of source, without its end or a byte order mark.
struct SourceLine {
  llvm::StringRef Text;
  /// The column of the first byte of Text, as compilers count.
  unsigned FirstColumn = 1;

  /// The position in Text of \p Column, or the nearer end.
  size_t offsetOf(unsigned Column) const {
    return std::min<size_t>(std::max(Column, FirstColumn) - FirstColumn,
                            Text.size());
  }
};

/// Reads each source file once, when it is first asked for.
class SourceFiles {
public:
  /// Empty if the file cannot be read or has no such line.
  SourceLine line(llvm::StringRef Path, unsigned Number);
  /// All of the file, into which its lines point.
  llvm::StringRef text(llvm::StringRef Path);
  unsigned lineCount(llvm::StringRef Path) { return linesOf(Path).size(); }

private:
  struct File {
    std::unique_ptr<llvm::MemoryBuffer> Contents;
    std::vector<llvm::StringRef> Lines;
  };

  const std::vector<llvm::StringRef> &linesOf(llvm::StringRef Path);

  llvm::StringMap<File> Files;
};

} // namespace refute

#endif // REFUTE_REPORT_FILES_H
