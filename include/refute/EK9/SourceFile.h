//===- SourceFile.h - An EK9 file and its errors ----------------*- C++ -*-===//

#ifndef REFUTE_EK9_SOURCEFILE_H
#define REFUTE_EK9_SOURCEFILE_H

#include "refute/Basic/Diagnostics.h"
#include "refute/EK9/Scan.h"
#include "llvm/Support/SourceMgr.h"

namespace refute::ek9 {

/// The text of one file. Every place in it is a slice of that text.
class SourceFile {
public:
  explicit SourceFile(llvm::MemoryBufferRef Buffer);

  llvm::StringRef name() const { return Buffer.getBufferIdentifier(); }
  llvm::StringRef text() const { return Buffer.getBuffer(); }

  /// Points at the start of \p Caret, and underlines \p Range.
  SourceSpan span(llvm::StringRef Caret, llvm::StringRef Range) const;
  SourceSpan span(llvm::StringRef Range) const { return span(Range, Range); }

  template <typename... Ts>
  void error(llvm::StringRef At, const char *Format, const Ts &...Arguments) {
    Errors.push_back({span(At), message(Format, Arguments...)});
  }

  llvm::ArrayRef<SourceError> errors() const { return Errors; }
  bool isValid() const { return Errors.empty(); }

private:
  SourcePoint point(const char *Position) const;

  llvm::MemoryBufferRef Buffer;
  llvm::SourceMgr Lines;
  std::vector<SourceError> Errors;
};

/// The text from the start of \p First to the end of \p Last.
inline llvm::StringRef between(llvm::StringRef First, llvm::StringRef Last) {
  return {First.begin(), static_cast<size_t>(std::max(First.end(), Last.end()) -
                                             First.begin())};
}

} // namespace refute::ek9

#endif // REFUTE_EK9_SOURCEFILE_H
