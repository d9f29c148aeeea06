//===- WholeFile.cpp - Writes a file whole or not at all ------------------===//
//
// LLVM's writeToOutput won't do: it takes each `%` in the path for a place to
// put a random digit, and renames the new file before it sees a full disk.
//
//===----------------------------------------------------------------------===//

#include "refute/Basic/WholeFile.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <random>
#include <unistd.h>

using namespace llvm;
using namespace refute;
using Writer = function_ref<void(raw_ostream &)>;

/// Leaves room for the suffix within the longest name that a file can have.
static constexpr size_t MaxStem = 200;

static std::error_code writeTo(StringRef Path, sys::fs::CreationDisposition How,
                               Writer Write, bool Syncs) {
  int File = -1;
  if (std::error_code Cause = sys::fs::openFileForWrite(Path, File, How))
    return Cause;
  raw_fd_ostream OS(File, /*shouldClose=*/true);
  Write(OS);
  OS.flush();
  std::error_code Cause =
      Syncs && fsync(File) ? errnoAsErrorCode() : std::error_code();
  OS.close();
  if (OS.has_error())
    Cause = OS.error();
  OS.clear_error();
  return Cause;
}

static std::error_code replace(StringRef Path, Writer Write) {
  // A signal that ends the process waits until no unfinished file is left.
  sigset_t Held, Before;
  sigemptyset(&Held);
  for (int Signal : {SIGHUP, SIGINT, SIGTERM, SIGXFSZ})
    sigaddset(&Held, Signal);
  pthread_sigmask(SIG_BLOCK, &Held, &Before);
  scope_exit Release([&] { pthread_sigmask(SIG_SETMASK, &Before, nullptr); });

  SmallString<128> Draft = sys::path::parent_path(Path);
  sys::path::append(Draft, sys::path::filename(Path).take_front(MaxStem) +
                               UnfinishedSuffix +
                               Twine::utohexstr(std::random_device()()));
  ErrorOr<sys::fs::perms> Old = sys::fs::getPermissions(Path);
  std::error_code Cause =
      writeTo(Draft, sys::fs::CD_CreateNew, Write, /*Syncs=*/bool(Old));
  // Some file systems keep no permissions.
  if (!Cause && Old)
    sys::fs::setPermissions(Draft, *Old);
  if (!Cause)
    Cause = sys::fs::rename(Draft, Path);
  if (Cause && Cause != std::errc::file_exists)
    sys::fs::remove(Draft);
  return Cause;
}

Error refute::writeFile(StringRef What, StringRef Path, Writer Write) {
  // If this fails, so does the write, with the better message.
  sys::fs::create_directories(sys::path::parent_path(Path));
  SmallString<128> Target;
  if (sys::fs::real_path(Path, Target))
    Target = Path;
  std::error_code Cause =
      sys::fs::exists(Path) && !sys::fs::is_regular_file(Path)
          ? writeTo(Path, sys::fs::CD_OpenExisting, Write, /*Syncs=*/false)
          : replace(Target, Write);
  if (Cause)
    return makeError(diag::CannotWriteFile, What, Path, Cause.message());
  return Error::success();
}
