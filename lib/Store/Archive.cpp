//===- Archive.cpp - The encoding of stored data --------------------------===//

#include "refute/Store/Archive.h"
#include "Fields.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;

void Writer::number(uint64_t Value) {
  uint8_t Encoded[10];
  Bytes.append(Encoded, Encoded + encodeULEB128(Value, Encoded));
}

uint64_t Reader::number() {
  unsigned Size = 0;
  const char *Problem = nullptr;
  // On more bytes than 64 bits take, the decoder would shift too far.
  StringRef Longest = Bytes.take_front(10);
  uint64_t Value = decodeULEB128(Longest.bytes_begin(), &Size,
                                 Longest.bytes_end(), &Problem);
  Bytes = Bytes.substr(Size);
  Failed |= Problem != nullptr;
  return Failed ? 0 : Value;
}

uint64_t Reader::numberUpTo(uint64_t Max) {
  uint64_t Value = number();
  Failed |= Value > Max;
  return Failed ? 0 : Value;
}

size_t Reader::length() {
  uint64_t Length = number();
  Failed |= Length > Bytes.size();
  return Failed ? 0 : Length;
}

void Writer::write(StringRef Value) {
  number(Value.size());
  Bytes += Value;
}

void Reader::read(StringRef &Value) {
  size_t Size = length();
  Value = Bytes.take_front(Size);
  Bytes = Bytes.drop_front(Size);
}

void Writer::write(const std::string &Value) {
  auto [Entry, IsNew] = Strings.try_emplace(Value, Strings.size() + 1);
  number(IsNew ? 0 : Entry->second);
  if (IsNew)
    write(StringRef(Value));
}

void Reader::read(std::string &Value) {
  uint64_t Earlier = numberUpTo(Strings.size());
  if (!Earlier)
    read(Strings.emplace_back());
  Value = Earlier ? Strings[Earlier - 1] : Strings.back();
}

void Writer::write(const APSInt &Value) {
  (*this)(Value.isUnsigned(), Value.getBitWidth(),
          ArrayRef(Value.getRawData(), Value.getNumWords()));
}

void Reader::read(APSInt &Value) {
  bool IsUnsigned = false;
  unsigned Width = 0;
  SmallVector<uint64_t, 2> Words;
  (*this)(IsUnsigned, Width, Words);
  Failed |= Words.empty() || Words.size() != APInt::getNumWords(Width);
  if (!Failed)
    Value = APSInt(APInt(Width, Words), IsUnsigned);
}

void Writer::write(const ArgumentSet &Value) { number(Value.bits()); }
void Reader::read(ArgumentSet &Value) { Value = ArgumentSet(number()); }

/// The host's own encoding means nothing in another process, and is left out.
void Writer::write(const SourceSpan &Value) {
  SmallString<256> File(Value.File);
  if (Context && !File.empty())
    sys::path::make_absolute(Context->Directory, File);
  (*this)(std::string(File), Value.Caret, Value.Begin, Value.End);
}

void Reader::read(SourceSpan &Value) {
  (*this)(Value.File, Value.Caret, Value.Begin, Value.End);
}

void Writer::write(const SourceType *Value) {
  if (!Value)
    return number(0);
  auto [Entry, IsNew] =
      Context->TypeNumbers.try_emplace(Value, Context->Types.size() + 1);
  if (IsNew)
    Context->Types.push_back(Value);
  number(Entry->second);
}

void Reader::read(const SourceType *&Value) {
  uint64_t Number = numberUpTo(Types.size());
  Value = Number ? &Types[Number - 1] : nullptr;
}
