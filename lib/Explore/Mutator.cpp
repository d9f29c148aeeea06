//===- Mutator.cpp - Changes samples at random ----------------------------===//

#include "Mutator.h"
#include "InputSolver.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute::explore;

static constexpr size_t MaxWords = 8;

void Mutator::changeBytes(std::string &File, size_t At) {
  static constexpr uint32_t Edges[] = {
      0,       1,          2,          3,          4,         8,
      16,      32,         64,         0x7f,       0x80,      0xff,
      0x100,   0x400,      0x1000,     0x7fff,     0x8000,    0xffff,
      0x10000, 0x40000000, 0x7fffffff, 0x80000000, 0xffffffff};
  switch (below(4)) {
  case 0:
    File[At] = static_cast<char>(Random());
    return;
  case 1:
    File[At] = static_cast<char>(below(2) ? File[At] ^ 1 << below(8)
                                          : File[At] + below(9) - 4);
    return;
  default:
    uint32_t Value = pick(Edges);
    size_t Size = std::min<size_t>(1 << below(3), File.size() - At);
    bool IsBigEndian = below(2);
    for (size_t I : seq(Size))
      File[At + (IsBigEndian ? Size - 1 - I : I)] =
          static_cast<char>(Value >> 8 * I);
  }
}

void Mutator::changeShape(std::string &File, size_t At, StringRef Other) {
  size_t Size = 1 + below(size_t(4) << below(7));
  switch (below(9)) {
  case 0:
    return File.resize(At);
  case 1:
    File.erase(At, Size);
    return;
  case 2:
  case 3:
    File.insert(At, File.substr(At, Size));
    return;
  case 4:
    File.replace(At, below(2) ? Size : File.size(),
                 Other.substr(below(2) ? At : below(Other.size()))
                     .take_front(below(2) ? Size : -1));
    return;
  case 5:
    File.replace(At, Size, Size << 2 * below(4),
                 below(2) ? '\xff' : static_cast<char>(Random()));
    return;
  case 6:
    return File.resize(File.size() + (Size << 2 * below(4)),
                       below(2) ? '\0' : static_cast<char>(Random()));
  default:
    File.resize(std::max(File.size(), At + (Size << 2 * below(2))));
    for (char &Byte : MutableArrayRef(File.data(), File.size())
                          .drop_front(At)
                          .take_front(below(2) ? Size : -1))
      Byte = static_cast<char>(Random());
  }
}

/// Works on words and lines.
void Mutator::changeText(std::string &File, size_t At) {
  static constexpr StringLiteral Words[] = {
      "0",    "1",     "2",          "3",   "-1", "99",
      "1000", "65536", "2147483647", "1 1", "\n", ""};
  StringRef Ends = below(3) ? " \n" : "\n";
  size_t Start = StringRef(File).find_last_of(Ends, At) + 1,
         End = std::min(StringRef(File).find_first_of(Ends, At), File.size());
  if (Ends.size() == 2)
    File.replace(Start, End - Start,
                 below(12) ? pick(Words).str()
                           : std::string(size_t(40) << below(6), 'a'));
  else if (below(2))
    File.insert(Start, File.substr(Start, End + 1 - Start));
  else
    File.erase(Start, End + 1 - Start);
}

void Mutator::changeCommand(Sample &Given, const Sample &Other) {
  static constexpr StringLiteral Words[] = {"-a", "-a", "1", "a", "out.a"};
  if (Other.Entry == Given.Entry && below(2)) {
    Given.Words = Other.Words;
    Given.FileWord = Other.FileWord;
    return;
  }
  int At = below(Given.Words.size() + 1);
  if (below(4) && Given.Words.size() < MaxWords) {
    Given.Words.insert(Given.Words.begin() + At, pick(Words).str());
    Given.FileWord += At <= Given.FileWord;
  } else if (At != static_cast<int>(Given.Words.size())) {
    Given.Words.erase(Given.Words.begin() + At);
    Given.FileWord =
        At == Given.FileWord ? -1 : Given.FileWord - (At < Given.FileWord);
  }
}

Sample Mutator::mutate(Sample Given, const Entry &Way, uint64_t Used,
                       const Sample &Other) {
  if (Other.Entry != Given.Entry && !below(4)) {
    Given.File = Other.File;
    return Given;
  }
  if (Way.Kind == Entry::Main && (!Used || !below(6))) {
    changeCommand(Given, Other);
    return Given;
  }
  if (Other.Entry == Given.Entry && !Other.Later.empty() && !below(4)) {
    Given.Later = Other.Later;
    Given.Numbers = Other.Numbers;
  }
  bool IsText =
      count(StringRef(Given.File).take_front(Used), ' ') * uint64_t(8) > Used;
  for (size_t Left = size_t(1) << below(3); Left; --Left) {
    if (Given.File.empty())
      Given.File.resize(1);
    size_t At =
        below(below(8) ? std::clamp<uint64_t>(Used, 1, Given.File.size())
                       : Given.File.size());
    if (IsText && below(4))
      changeText(Given.File, At);
    else if (below(3))
      changeBytes(Given.File, At);
    else
      changeShape(Given.File, At, Other.File);
  }
  Given.File.resize(std::min(Given.File.size(), MaxFileSize));
  return Given;
}
