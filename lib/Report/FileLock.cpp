//===- FileLock.cpp - One writer at a time --------------------------------===//

#include "FileLock.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm::sys;
using namespace refute;

std::error_code FileLock::acquire() {
  fs::create_directories(path::parent_path(Path));
  while (true) {
    int File = -1;
    if (std::error_code Cause =
            fs::openFileForWrite(Path, File, fs::CD_OpenAlways))
      return Cause;
    std::error_code Cause = fs::lockFile(File);
    // The last holder has removed the file that we waited for, if there was
    // one.
    fs::file_status Locked, Named;
    if (!Cause && !fs::status(File, Locked) && !fs::status(Path, Named) &&
        fs::equivalent(Locked, Named)) {
      Held = File;
      return {};
    }
    fs::closeFile(File);
    if (Cause)
      return Cause;
  }
}

FileLock::~FileLock() {
  if (Held < 0)
    return;
  fs::remove(Path);
  fs::closeFile(Held);
}
