//===- SummaryStore.h - The store's files -----------------------*- C++ -*-===//
//
// A store is a folder:
//
//   index             which unit defines each symbol
//   refute-stamp.h    changes with the index, for compiler caches to see
//   units/ID.unit     one compile of one file
//   units/ID-KEY.scan what the engine concluded about it, under some options
//
// Each file is replaced in one step and carries its format and a checksum, so
// there are no locks, and a reader takes a file either whole or not at all.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_STORE_SUMMARYSTORE_H
#define REFUTE_STORE_SUMMARYSTORE_H

#include "refute/Store/Unit.h"
#include "llvm/Support/MemoryBuffer.h"

namespace refute {

/// The contents of a file whose format and checksum are right.
struct SealedFile {
  std::unique_ptr<llvm::MemoryBuffer> Buffer;
  llvm::StringRef Contents;
  Digest Checksum = 0;
};

struct UnitFile {
  SealedFile File;
  Unit Parts;
};

class SummaryStore {
public:
  static constexpr llvm::StringLiteral StampName = "refute-stamp.h";

  explicit SummaryStore(llvm::StringRef Folder) : Folder(Folder) {}

  /// Makes the folder, unless it is there.
  llvm::Error create() const;

  /// The readers give nothing for a file that is missing, damaged or foreign.
  std::optional<UnitFile> readUnit(Digest Id) const;
  std::optional<SealedFile> readScan(Digest Id, Digest Key) const;
  std::optional<SealedFile> readIndex() const;

  llvm::Error writeUnit(Digest Id, llvm::StringRef Contents) const;
  llvm::Error writeScan(Digest Id, Digest Key, llvm::StringRef Contents) const;
  /// Writes the stamp too. Leaves alone what would not change.
  llvm::Error writeIndex(llvm::StringRef Contents) const;

  /// A header that declares nothing of use, and differs for each index.
  std::string stampPath() const { return Folder + "/" + StampName.str(); }

  /// Removes the files of units other than \p Ids, and those that a killed
  /// writer left, once they are too old to belong to a run in progress.
  void prune(llvm::ArrayRef<Digest> Ids) const;

private:
  std::string unitPath(Digest Id) const;
  std::string scanPath(Digest Id, Digest Key) const;

  std::string Folder;
};

} // namespace refute

#endif // REFUTE_STORE_SUMMARYSTORE_H
