//===- Files.h - The files of a run -----------------------------*- C++ -*-===//

#ifndef REFUTE_MACHINE_FILES_H
#define REFUTE_MACHINE_FILES_H

#include "refute/Machine/Tape.h"
#include "refute/Replay/Replay.h"
#include "llvm/ADT/SetVector.h"
#include <map>
#include <set>
#include <string>

namespace refute::machine {

class Machine;

/// What a process finds around it. It runs in a folder that holds nothing but
/// the input file, which is its standard input too, and has no environment.
struct Surroundings {
  llvm::StringRef Contents, Name;
  /// Whether the other files that it asks for by a path with a folder are
  /// there, and empty.
  bool OthersExist = false;
};

/// A read of the input file.
struct FileRead {
  uint64_t Offset, Size;
  /// The user's calls that led to it, the read itself last.
  CallChain Calls;
};

/// The kernel's part of input and output. A negative result is an `errno`.
class Files {
public:
  struct File {
    uint64_t Size = 0;
    /// What was written, as far as it is kept.
    std::vector<Word> Bytes;
    bool IsKept = false, IsFolder = false;
  };
  struct Opened {
    unsigned File;
    int Flags;
    Word Position = {};
  };

  struct Table {
    /// The input file comes first.
    std::vector<File> All;
    std::map<std::string, unsigned, std::less<>> Named;
    std::vector<Opened> Descriptions;
    /// For each descriptor, its description; negative if it is closed.
    std::vector<int> Descriptors;
  };

  explicit Files(Machine &M) : M(M) {}

  void reset(const Surroundings &Given);
  /// Gives the input file its name, which constructors don't know it by.
  void name(llvm::StringRef Name);
  /// Whether anything so far depends on the input file.
  bool wasSeen() const { return Length.has_value(); }

  /// \p Flags are those of `open`.
  int64_t open(llvm::StringRef Path, int Flags);
  int64_t duplicate(int64_t Descriptor, int64_t Wanted);
  int64_t close(int64_t Descriptor);
  int64_t remove(llvm::StringRef Path);
  int64_t rename(llvm::StringRef Old, llvm::StringRef New);
  int64_t makeFolder(llvm::StringRef Path);
  /// Whether what is written to \p Descriptor goes to the user, and no file.
  bool isShown(int64_t Descriptor);
  Word read(int64_t Descriptor, Word Buffer, Word Count);
  int64_t write(int64_t Descriptor, uint64_t Count,
                llvm::function_ref<Word(uint64_t)> ByteAt);
  Word seek(int64_t Descriptor, Word Offset, int Whence);
  Word size(int64_t Descriptor);

  /// The length of the input file.
  Word length();
  /// The variable after the one that \p Byte is, if it is one.
  std::optional<Word> variableAfter(Word Byte);
  /// Stores \p Count bytes of the input file, from \p Offset on.
  void deliver(Word Buffer, uint64_t Offset, Word Count);

  Table Open;
  /// The last byte that was read on its own.
  Word LastByte = {};
  /// Whether the run has asked for any of the input file, and whether as its
  /// standard input.
  bool WasRead = false, ReadsStandardInput = false;
  /// Whether it has opened the file by its name.
  bool WasOpened = false;
  /// The end of what it has got, and of the first read that it did not get.
  uint64_t Delivered = 0, Missed = 0;
  /// How many visits the run had made before it looked at the file.
  size_t VisitsBefore = 0;
  /// The first file of its own folder that it has looked for in vain.
  std::string Sought;
  /// The other files that it has tried to read.
  std::set<std::string> Others;
  /// Only filled if the mode explains.
  std::vector<FileRead> Reads;

private:
  int64_t locate(llvm::StringRef &Path, bool Writes);
  Opened *find(int64_t Descriptor);
  int64_t add(unsigned File, int Flags);
  Word readInput(Opened &From, Word Buffer, Word Count);

  Machine &M;
  Surroundings Around;
  /// None until the run has looked at the file.
  std::optional<Word> Length;
  /// Whether a run has read a file that it had opened only for writing.
  bool KeepsAll = false;
};

} // namespace refute::machine

#endif // REFUTE_MACHINE_FILES_H
