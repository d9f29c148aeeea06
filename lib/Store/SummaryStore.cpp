//===- SummaryStore.cpp - The store's files -------------------------------===//

#include "refute/Store/SummaryStore.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Version.h"
#include "refute/Basic/WholeFile.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace refute;

/// Counts the changes to what is stored, and to how.
static constexpr unsigned FormatVersion = 12;
static constexpr std::chrono::hours AbandonedAfter(24);

static std::string formatLine() {
  return formatv("refute {0} store {1} LLVM {2}\n", Version, FormatVersion,
                 LLVM_VERSION_STRING);
}

static std::string hex(Digest Value) { return formatv("{0:x-16}", Value); }

static std::optional<SealedFile> readSealed(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return std::nullopt;
  StringRef Contents = (*Buffer)->getBuffer();
  if (!Contents.consume_front(formatLine()) || Contents.size() < sizeof(Digest))
    return std::nullopt;
  Digest Checksum = support::endian::read64le(Contents.data());
  Contents = Contents.drop_front(sizeof(Digest));
  if (Checksum != digestOf(Contents))
    return std::nullopt;
  return SealedFile{std::move(*Buffer), Contents, Checksum};
}

static Error replaceFile(StringRef Path, StringRef Head, StringRef Rest) {
  return writeFile("summary store", Path,
                   [&](raw_ostream &OS) { OS << Head << Rest; });
}

static Error writeSealed(StringRef Path, StringRef Contents) {
  std::string Head = formatLine();
  raw_string_ostream OS(Head);
  support::endian::write(OS, digestOf(Contents), endianness::little);
  return replaceFile(Path, Head, Contents);
}

std::string SummaryStore::unitPath(Digest Id) const {
  return Folder + "/units/" + hex(Id) + ".unit";
}

std::string SummaryStore::scanPath(Digest Id, Digest Key) const {
  return Folder + "/units/" + hex(Id) + "-" + hex(Key) + ".scan";
}

Error SummaryStore::create() const {
  if (std::error_code Cause = sys::fs::create_directories(Folder + "/units"))
    return makeError(diag::CannotWriteFile, "summary store", Folder,
                     Cause.message());
  return Error::success();
}

std::optional<UnitFile> SummaryStore::readUnit(Digest Id) const {
  std::optional<SealedFile> File = readSealed(unitPath(Id));
  std::optional<Unit> Parts =
      File ? decode<Unit>(File->Contents) : std::nullopt;
  if (!Parts)
    return std::nullopt;
  return UnitFile{std::move(*File), *Parts};
}

std::optional<SealedFile> SummaryStore::readScan(Digest Id, Digest Key) const {
  return readSealed(scanPath(Id, Key));
}

std::optional<SealedFile> SummaryStore::readIndex() const {
  return readSealed(Folder + "/index");
}

Error SummaryStore::writeUnit(Digest Id, StringRef Contents) const {
  return writeSealed(unitPath(Id), Contents);
}

Error SummaryStore::writeScan(Digest Id, Digest Key, StringRef Contents) const {
  return writeSealed(scanPath(Id, Key), Contents);
}

Error SummaryStore::writeIndex(StringRef Contents) const {
  if (auto Old = readIndex(); !Old || Old->Contents != Contents)
    if (Error Cause = writeSealed(Folder + "/index", Contents))
      return Cause;

  // A cache that compares preprocessed text sees no comment and no macro.
  std::string Stamp = formatv("#ifndef __ASSEMBLER__\n"
                              "#pragma GCC system_header\n"
                              "struct refute_store_{0};\n"
                              "#endif\n",
                              hex(digestOf(Contents)));
  auto Old = MemoryBuffer::getFile(stampPath());
  if (Old && (*Old)->getBuffer() == Stamp)
    return Error::success();
  return replaceFile(stampPath(), Stamp, "");
}

void SummaryStore::prune(ArrayRef<Digest> Ids) const {
  StringSet<> Kept;
  for (Digest Id : Ids)
    Kept.insert(hex(Id));
  // The user may have named a folder that holds other things too.
  Regex Ours(R"(^[0-9a-f]{16}(\.unit|-[0-9a-f]{16}\.scan)(\.temp-.*)?$)");
  std::error_code Problem;
  for (sys::fs::directory_iterator File(Folder + "/units", Problem), End;
       !Problem && File != End; File.increment(Problem)) {
    StringRef Name = sys::path::filename(File->path());
    if ((Kept.contains(Name.take_front(16)) &&
         !Name.contains(UnfinishedSuffix)) ||
        !Ours.match(Name))
      continue;
    ErrorOr<sys::fs::basic_file_status> Status = File->status();
    if (Status && Status->getLastModificationTime() + AbandonedAfter <
                      std::chrono::system_clock::now())
      sys::fs::remove(File->path());
  }
}
