//===- Files.cpp - The files of a run -------------------------------------===//

#include "refute/Machine/Files.h"
#include "refute/Machine/Machine.h"
#include <cerrno>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
using namespace refute;
using namespace refute::machine;

static constexpr unsigned InputFile = 0, ShownFile = 1, OwnFolder = 2;
/// A process may have so many descriptors, and a file keeps so many bytes.
static constexpr size_t MaxDescriptors = 256, MaxKept = 1 << 20;
/// The bytes after these are plain numbers.
static constexpr uint64_t MaxVariablesPerRead = 1 << 14;

void Files::reset(const Surroundings &Given) {
  Around = Given;
  Length.reset();
  LastByte = {};
  VisitsBefore = SIZE_MAX;
  WasRead = ReadsStandardInput = WasOpened = false;
  Delivered = Missed = 0;
  Others.clear();
  Sought.clear();
  Reads.clear();
  Open.All.assign(3, File());
  Open.All[OwnFolder].IsFolder = true;
  Open.Named = {{".", OwnFolder}, {"/dev/stdin", InputFile}};
  Open.Descriptions.clear();
  Open.Descriptors.clear();
  add(InputFile, O_RDONLY);
  add(ShownFile, O_WRONLY);
  add(ShownFile, O_WRONLY);
}

void Files::name(StringRef Name) { Open.Named.emplace(Name, InputFile); }

Word Files::length() {
  if (!Length) {
    M.checkpoint();
    VisitsBefore = M.Path.Visits.size();
    Length = M.Values.variable(FileLength, 32, Around.Contents.size());
  }
  return *Length;
}

Files::Opened *Files::find(int64_t Descriptor) {
  bool IsOpen = static_cast<uint64_t>(Descriptor) < Open.Descriptors.size() &&
                Open.Descriptors[Descriptor] >= 0;
  return IsOpen ? &Open.Descriptions[Open.Descriptors[Descriptor]] : nullptr;
}

/// Gives \p Description the lowest descriptor that is free.
static int64_t assign(std::vector<int> &Descriptors, int Description) {
  size_t Free = llvm::find(Descriptors, -1) - Descriptors.begin();
  Descriptors.resize(std::max(Descriptors.size(), Free + 1));
  Descriptors[Free] = Description;
  return Free;
}

int64_t Files::add(unsigned File, int Flags) {
  if (Open.Descriptors.size() >= MaxDescriptors)
    M.abandon("descriptors");
  Open.Descriptions.push_back({File, Flags});
  return assign(Open.Descriptors, Open.Descriptions.size() - 1);
}

static bool isElsewhere(StringRef Path) {
  return Path.starts_with("/") || Path.contains("..");
}

/// Gives \p Path the form in which files are listed. Returns zero if a file of
/// that name may exist or be made.
int64_t Files::locate(StringRef &Path, bool Writes) {
  while (Path.size() > 2 && Path.consume_front("./"))
    continue;
  if (Path.empty())
    return -ENOENT;
  if (Path != ".." && Open.Named.contains(Path))
    return 0;
  if (Path == ".." || Path.ends_with("/") || Path.ends_with("/.") ||
      Path.contains("//") || Path.contains("/./") || Path.size() > 200 ||
      Path.starts_with("/dev/") || Path.starts_with("/proc/") ||
      (Writes && isElsewhere(Path) &&
       (Path.rsplit('/').first != "/tmp" || Path.contains(".."))))
    M.abandon("other file");
  if (!M.isRunning())
    return -ENOENT;
  if (!Path.contains('/') || isElsewhere(Path))
    return 0;
  StringRef Folder = Path.rsplit('/').first;
  auto Found = Open.Named.find(Folder);
  if (Found != Open.Named.end())
    return Open.All[Found->second].IsFolder ? 0 : -ENOTDIR;
  int64_t Problem = locate(Folder, Writes);
  return Problem || !Writes ? Problem : -ENOENT;
}

int64_t Files::open(StringRef Path, int Flags) {
  bool Writes = (Flags & O_ACCMODE) != O_RDONLY;
  File Empty = {0, {}, KeepsAll || (Flags & O_ACCMODE) != O_WRONLY};
  if ((Flags & O_TMPFILE) == O_TMPFILE) {
    Open.All.push_back(Empty);
    return add(Open.All.size() - 1, Flags);
  }
  if (Path == "/dev/stdout" || (Path == "/dev/null" && Writes))
    return add(ShownFile, Flags);
  if (int64_t Problem = locate(Path, Writes || Flags & O_CREAT))
    return Problem;
  auto Found = Open.Named.find(Path);
  if (Found == Open.Named.end()) {
    bool IsOther = !(Flags & O_CREAT) && Path.contains('/');
    if (IsOther)
      Others.insert(Path.str());
    else if (!(Flags & O_CREAT) && Sought.empty())
      Sought = Path;
    if (!(Flags & O_CREAT) && !(IsOther && Around.OthersExist))
      return -ENOENT;
    Open.All.push_back(Empty);
    Found = Open.Named.emplace(Path, Open.All.size() - 1).first;
  } else if (Flags & O_CREAT && Flags & O_EXCL) {
    return -EEXIST;
  } else if (Writes && Open.All[Found->second].IsFolder) {
    return -EISDIR;
  } else if (Flags & O_TRUNC) {
    if (Found->second == InputFile)
      M.abandon("changed input");
    Open.All[Found->second] = Empty;
  }
  if (Flags & O_DIRECTORY && !Open.All[Found->second].IsFolder)
    return -ENOTDIR;
  WasOpened |= Found->second == InputFile;
  return add(Found->second, Flags);
}

int64_t Files::makeFolder(StringRef Path) {
  Path = Path.rtrim('/');
  if (isElsewhere(Path) || Path.empty())
    M.abandon("other file");
  if (int64_t Problem = locate(Path, /*Writes=*/true))
    return Problem;
  if (!Open.Named.emplace(Path, Open.All.size()).second)
    return -EEXIST;
  Open.All.emplace_back().IsFolder = true;
  return 0;
}

int64_t Files::rename(StringRef Old, StringRef New) {
  if (int64_t Problem = locate(New, /*Writes=*/true))
    return Problem;
  if (int64_t Problem = locate(Old, /*Writes=*/true))
    return Problem;
  auto Found = Open.Named.find(Old);
  if (Found == Open.Named.end())
    return -ENOENT;
  unsigned Moved = Found->second;
  remove(Old);
  remove(New);
  Open.Named.emplace(New, Moved);
  return 0;
}

bool Files::isShown(int64_t Descriptor) {
  const Opened *To = find(Descriptor);
  return To && To->File == ShownFile;
}

/// \p Wanted is negative for any descriptor.
int64_t Files::duplicate(int64_t Descriptor, int64_t Wanted) {
  if (!find(Descriptor) || Wanted >= static_cast<int64_t>(MaxDescriptors))
    return -EBADF;
  if (Wanted < 0)
    return assign(Open.Descriptors, Open.Descriptors[Descriptor]);
  Open.Descriptors.resize(std::max<size_t>(Open.Descriptors.size(), Wanted + 1),
                          -1);
  Open.Descriptors[Wanted] = Open.Descriptors[Descriptor];
  return Wanted;
}

int64_t Files::close(int64_t Descriptor) {
  if (!find(Descriptor))
    return -EBADF;
  Open.Descriptors[Descriptor] = -1;
  return 0;
}

int64_t Files::remove(StringRef Path) {
  if (int64_t Problem = locate(Path, /*Writes=*/true))
    return Problem;
  auto Found = Open.Named.find(Path);
  if (Found == Open.Named.end())
    return -ENOENT;
  if (Open.All[Found->second].IsFolder || Path.starts_with("/dev/"))
    M.abandon("other file");
  Open.Named.erase(Found);
  return 0;
}

Word Files::size(int64_t Descriptor) {
  const Opened *Of = find(Descriptor);
  if (!Of)
    return plain(-EBADF);
  if (Open.All[Of->File].IsFolder)
    return plain(-EISDIR);
  return Of->File == InputFile ? length() : plain(Open.All[Of->File].Size);
}

Word Files::seek(int64_t Descriptor, Word Offset, int Whence) {
  // Each file system has a limit, and the lowest is above this.
  constexpr int64_t AlwaysAllowed = int64_t(1) << 40;
  Opened *In = find(Descriptor);
  if (!In)
    return plain(-EBADF);
  if (Open.All[In->File].IsFolder)
    M.abandon("other file");
  Word Start = Whence == SEEK_END   ? size(Descriptor)
               : Whence == SEEK_CUR ? In->Position
                                    : plain(0);
  Word Position = M.Values.binary(Opcode::Add, Start, Offset);
  if (Whence < SEEK_SET || Whence > SEEK_END ||
      static_cast<int64_t>(Position.Bits) < 0)
    return plain(-EINVAL);
  if (Position.Bits > AlwaysAllowed)
    M.abandon("far seek");
  return In->Position = Position;
}

std::optional<Word> Files::variableAfter(Word Byte) {
  const Node &N = M.Values[Byte.Node];
  VariableId Next = N.Low + 1;
  if (N.Op != Opcode::Variable || N.Width != 8 ||
      (Next >= FirstWordByte && Next % WordRoom == 0))
    return std::nullopt;
  return M.Values.variable(
      Next, 8,
      Next < Around.Contents.size() ? Around.Contents.bytes_begin()[Next] : 0);
}

void Files::deliver(Word Buffer, uint64_t Offset, Word Count) {
  WasRead = true;
  Object *Into = M.reach(Buffer, Count, /*Writes=*/true);
  if (M.Mode.Explains && M.userInstruction()) {
    Reads.push_back({Offset, Count.Bits, M.userCalls()});
    Reads.back().Calls.push_back(cast<CallBase>(M.userInstruction()));
  }
  if (!Into)
    return;
  Delivered = std::max(Delivered, Offset + Count.Bits);
  uint64_t Start = Into->offsetOf(Buffer.Bits);
  const uint8_t *Bytes = Around.Contents.bytes_begin() + Offset;
  AddressSpace::fill(*Into, Start, Count.Bits, plain(0));
  std::memcpy(&Into->Bytes[Start], Bytes, Count.Bits);
  if (M.Values.follows())
    for (uint64_t I : seq(std::min(Count.Bits, MaxVariablesPerRead)))
      AddressSpace::write(*Into, Start + I, 1,
                          M.Values.variable(Offset + I, 8, Bytes[I]));
  if (Count.Bits == 1)
    LastByte = AddressSpace::byteAt(*Into, Start, M.Values);
}

Word Files::readInput(Opened &From, Word Buffer, Word Count) {
  Tape &Values = M.Values;
  Word Length = length();
  uint64_t Offset = From.Position.Bits;
  if (Choice *Made = M.choose(Choice::Position, From.Position))
    Made->Offset = plain(Offset);
  M.choose(Choice::Count, Count);
  WasRead = true;
  Word Fits = Values.both(
      Values.binary(Opcode::Ule,
                    Values.binary(Opcode::Add, plain(Offset), Count), Length),
      Count.Node || Count.Bits > UINT32_MAX
          ? Values.binary(Opcode::Ule, Count, Length)
          : plain(1));
  PlaceId Here = M.place() | 1;
  if (!M.decide(Fits, wayFrom(Here, 0), wayFrom(Here, 1), M.wholeContext())) {
    if (!Missed)
      Missed = SaturatingAdd(Offset, Count.Bits);
    Count = Offset < Length.Bits
                ? Values.binary(Opcode::Sub, Length, plain(Offset))
                : plain(0);
  }
  deliver(Buffer, Offset, Count);
  From.Position = plain(Offset + Count.Bits);
  return Count;
}

Word Files::read(int64_t Descriptor, Word Buffer, Word Count) {
  Opened *From = find(Descriptor);
  if (!From || (From->Flags & O_ACCMODE) == O_WRONLY)
    return plain(-EBADF);
  if (M.starves())
    return plain(-EIO);
  ReadsStandardInput |= From == Open.Descriptions.data();
  if (From->File == InputFile)
    return readInput(*From, Buffer, Count);
  const File &Own = Open.All[From->File];
  if (Own.IsFolder)
    return plain(-EISDIR);
  uint64_t Offset = From->Position.Bits,
           Got = std::min(Count.Bits, Own.Size - std::min(Own.Size, Offset));
  if (Got && !Own.IsKept && !std::exchange(KeepsAll, true))
    M.stop(Ending::Premature);
  if (Got && Own.Bytes.size() != Own.Size)
    M.abandon("large output");
  if (Object *Into = M.reach(Buffer, plain(Got), /*Writes=*/true))
    for (uint64_t I : seq(Got))
      AddressSpace::write(*Into, Into->offsetOf(Buffer.Bits) + I, 1,
                          Own.Bytes[Offset + I]);
  M.charge(Got);
  From->Position = plain(Offset + Got);
  return plain(Got);
}

int64_t Files::write(int64_t Descriptor, uint64_t Count,
                     function_ref<Word(uint64_t)> ByteAt) {
  Opened *To = find(Descriptor);
  // A stream that is handed to a function may as well be open for writing.
  if (To && To->File == InputFile)
    M.abandon("changed input");
  if (!To || (To->Flags & O_ACCMODE) == O_RDONLY)
    return -EBADF;
  File &Own = Open.All[To->File];
  uint64_t Offset = To->Flags & O_APPEND ? Own.Size : To->Position.Bits;
  if (Count)
    Own.Size = std::max(Own.Size, Offset + Count);
  if (Own.IsKept && Own.Size <= MaxKept) {
    M.charge(Count + Own.Size - Own.Bytes.size());
    Own.Bytes.resize(Own.Size);
    for (uint64_t I : seq(Count))
      Own.Bytes[Offset + I] = ByteAt(I);
  }
  To->Position = plain(Offset + Count);
  return Count;
}
