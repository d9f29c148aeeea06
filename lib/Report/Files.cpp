//===- Files.cpp - Paths and source lines ---------------------------------===//

#include "refute/Report/Files.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;

static constexpr StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

std::string refute::canonicalPath(const Twine &Path) {
  SmallString<128> Result;
  if (sys::fs::real_path(Path, Result)) {
    Result.clear();
    Path.toVector(Result);
    sys::fs::make_absolute(Result);
    sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  }
  return std::string(Result);
}

std::string refute::relativePath(StringRef Path, StringRef Base) {
  using namespace sys::path;
  auto [To, From] =
      std::mismatch(begin(Path), end(Path), begin(Base), end(Base));
  SmallString<128> Result;
  for (; From != end(Base); ++From)
    append(Result, "..");
  append(Result, To, end(Path));
  return std::string(Result);
}

std::string refute::displayPath(StringRef Path) {
  std::string Relative = relativePath(Path, canonicalPath("."));
  return Relative.starts_with("../") ? Path.str() : Relative;
}

Expected<std::string> refute::readText(StringRef What, StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return makeError(diag::CannotReadFile, What, Path,
                     File.getError().message());
  StringRef Text = (*File)->getBuffer();
  if (hasUTF16ByteOrderMark({Text.data(), Text.size()})) {
    std::string Converted;
    if (convertUTF16ToUTF8String(ArrayRef(Text.data(), Text.size()), Converted))
      return Converted;
  }
  Text.consume_front(ByteOrderMark);
  return Text.str();
}

std::string refute::validUTF8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

const std::vector<StringRef> &SourceFiles::linesOf(StringRef Path) {
  auto [Entry, IsNew] = Files.try_emplace(Path);
  File &F = Entry->second;
  if (!IsNew || !sys::fs::is_regular_file(Path))
    return F.Lines;
  ErrorOr<std::unique_ptr<MemoryBuffer>> Contents = MemoryBuffer::getFile(Path);
  if (!Contents)
    return F.Lines;
  F.Contents = std::move(*Contents);
  for (StringRef Rest = F.Contents->getBuffer(); !Rest.empty();) {
    F.Lines.push_back(
        Rest.take_until([](char C) { return C == '\r' || C == '\n'; }));
    Rest = Rest.drop_front(F.Lines.back().size());
    Rest = Rest.substr(Rest.starts_with("\r\n") ? 2 : 1);
  }
  return F.Lines;
}

SourceLine SourceFiles::line(StringRef Path, unsigned Number) {
  const std::vector<StringRef> &Lines = linesOf(Path);
  if (Number == 0 || Number > Lines.size())
    return {};
  SourceLine Line{Lines[Number - 1]};
  if (Number == 1 && Line.Text.consume_front(ByteOrderMark))
    Line.FirstColumn += ByteOrderMark.size();
  return Line;
}

StringRef SourceFiles::text(StringRef Path) {
  return linesOf(Path).empty() ? "" : Files.at(Path).Contents->getBuffer();
}
