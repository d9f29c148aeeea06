//===- Inputs.h - The files that a compile read -----------------*- C++ -*-===//
//
// Files are compared by contents, never by time. A path that was looked for in
// vain counts too, since a header that appears there hides another.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_STORE_INPUTS_H
#define REFUTE_STORE_INPUTS_H

#include "refute/Store/Archive.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace refute {

/// Reads each file once.
class FileDigests {
public:
  /// Tells a file's contents from others, from a folder and from nothing.
  Digest of(llvm::StringRef Path);

  /// Whether what an InputRecorder encoded still describes the files.
  bool match(llvm::StringRef Encoded);

private:
  llvm::StringMap<Digest> Known;
};

/// The real file system, which notes each path before it is used. A file that
/// changes during the compile is thus found to have changed afterwards.
class InputRecorder : public llvm::vfs::ProxyFileSystem {
public:
  InputRecorder() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  std::string encoded() const;

private:
  void note(const llvm::Twine &Path);

  FileDigests Digests;
  std::map<std::string, Digest> Seen;
};

} // namespace refute

#endif // REFUTE_STORE_INPUTS_H
