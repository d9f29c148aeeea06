//===- TemporaryFolder.cpp - A folder that is removed after use -----------===//

#include "TemporaryFolder.h"
#include "Workers.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Report/Files.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstdlib>

using namespace llvm;
using namespace refute;

Error refute::withTemporaryFolder(function_ref<Error(StringRef)> Use) {
  DeferredStop UntilRemoved;
  SmallString<128> Parent;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Parent);
  // LLVM's own function would replace each `%` in the parent's name.
  std::string Folder = canonicalPath(Parent) + "/refute-XXXXXX";
  if (!mkdtemp(Folder.data()))
    return makeError(diag::CannotWriteFile, "temporary folder", Folder,
                     sys::StrError());
  Error Result = Use(Folder);
  sys::fs::remove_directories(Folder);
  return Result;
}
