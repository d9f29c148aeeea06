//===- Inputs.cpp - The files that a compile read -------------------------===//

#include "refute/Store/Inputs.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace refute;

static Digest readDigest(StringRef Path) {
  // Reading a pipe or a device could block, or take what is meant for Clang.
  sys::fs::file_type Type = sys::fs::get_file_type(Path);
  if (Type == sys::fs::file_type::regular_file)
    if (auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false))
      return digestOf((*File)->getBuffer());
  return static_cast<Digest>(Type);
}

Digest FileDigests::of(StringRef Path) {
  auto [Entry, IsNew] = Known.try_emplace(Path);
  if (IsNew)
    Entry->second = readDigest(Path);
  return Entry->second;
}

bool FileDigests::match(StringRef Encoded) {
  Reader In(Encoded);
  std::string Path;
  for (size_t Left = In.length(); Left; --Left) {
    size_t Shared = 0;
    StringRef Rest;
    Digest Contents = 0;
    In(Shared, Rest, Contents);
    Path.resize(std::min(Shared, Path.size()));
    Path += Rest;
    if (of(Path) != Contents)
      return false;
  }
  return In.succeeded();
}

/// The paths are sorted, and each leaves out what it shares with the last.
std::string InputRecorder::encoded() const {
  Writer Out;
  Out(Seen.size());
  StringRef Last;
  for (const auto &[Path, Contents] : Seen) {
    size_t Shared = mismatch(Last, Path).first - Last.begin();
    Out(Shared, StringRef(Path).substr(Shared), Contents);
    Last = Path;
  }
  return Out.take();
}

void InputRecorder::note(const Twine &Path) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  sys::fs::make_absolute(Absolute);
  Seen.try_emplace(std::string(Absolute), Digests.of(Absolute));
}

ErrorOr<vfs::Status> InputRecorder::status(const Twine &Path) {
  note(Path);
  return ProxyFileSystem::status(Path);
}

bool InputRecorder::exists(const Twine &Path) {
  note(Path);
  return ProxyFileSystem::exists(Path);
}

ErrorOr<std::unique_ptr<vfs::File>>
InputRecorder::openFileForRead(const Twine &Path) {
  note(Path);
  return ProxyFileSystem::openFileForRead(Path);
}
