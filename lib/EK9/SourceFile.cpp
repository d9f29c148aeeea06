//===- SourceFile.cpp - An EK9 file and its errors ------------------------===//

#include "refute/EK9/SourceFile.h"

using namespace llvm;

namespace refute::ek9 {

SourceFile::SourceFile(MemoryBufferRef Buffer) : Buffer(Buffer) {
  Lines.AddNewSourceBuffer(
      MemoryBuffer::getMemBuffer(Buffer, /*RequiresNullTerminator=*/false),
      SMLoc());
}

SourcePoint SourceFile::point(const char *Position) const {
  auto [Line, Column] = Lines.getLineAndColumn(SMLoc::getFromPointer(Position),
                                               Lines.getMainFileID());
  return {Line, Column};
}

SourceSpan SourceFile::span(StringRef Caret, StringRef Range) const {
  return {name().str(), point(Caret.begin()), point(Range.begin()),
          point(Range.end())};
}

} // namespace refute::ek9
