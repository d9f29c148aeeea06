//===- Zlib.c - The reading half of zlib ----------------------------------===//
//
// Only a stream of one block is known, which stores its bytes as they are. The
// search needs no other, as that one can hold any data.
//
//===----------------------------------------------------------------------===//

// The loader takes a function of this section only for one that `zlib.h` has
// declared, as programs have their own `crc32` and `inflate`.
#pragma clang attribute push(__attribute__((section("zlib.h"))),               \
                             apply_to = function)

enum {
  ZlibOk = 0,
  ZlibEnd = 1,
  ZlibMisuse = -2,
  ZlibBadData = -3,
  ZlibStuck = -5,
  ZlibFinish = 4
};

const char *zlibVersion(void) { return "1.2.13"; }
const char *zError(int) { return "error"; }

unsigned long crc32_z(unsigned long Sum, const void *Bytes, size_t Count) {
  return Bytes ? __refute_crc(Sum, Bytes, Count) : 0;
}

unsigned long crc32(unsigned long Sum, const void *Bytes, unsigned Count) {
  return crc32_z(Sum, Bytes, Count);
}

unsigned long adler32(unsigned long Sum, const uint8_t *Bytes, unsigned Count) {
  enum { Modulus = 65521 };
  unsigned long Low = Sum & 0xffff, High = Sum >> 16 & 0xffff;
  for (unsigned I = 0; Bytes && I != Count; ++I)
    High += Low += __refute_fixed(Bytes[I]);
  return Bytes ? High % Modulus << 16 | Low % Modulus : 1;
}

struct Inflater {
  enum { AtHeader, AtBlock, AtLength, AtData, AtSum, AtEnd, AtError } Stage;
  /// As it was given: negative for data without a header.
  int WindowBits;
  /// The part of a field that has been read, the first byte highest.
  uint32_t Field, FieldSize;
  uint32_t BlockLeft;
};

struct ZlibStream {
  const uint8_t *In;
  unsigned InLeft;
  unsigned long InTotal;
  uint8_t *Out;
  unsigned OutLeft;
  unsigned long OutTotal;
  const char *Message;
  struct Inflater *State;
  void *Allocator[3];
  int DataType;
  unsigned long Sum;
};

int inflateReset2(struct ZlibStream *S, int WindowBits) {
  // Above 15, the header is that of gzip.
  if (!S->State || (WindowBits && !IN(abs(WindowBits), 8, 15)))
    __refute_give_up();
  *S->State = (struct Inflater){.Stage = WindowBits < 0 ? AtBlock : AtHeader,
                                .WindowBits = WindowBits};
  S->InTotal = S->OutTotal = 0;
  S->Message = NULL;
  if (WindowBits >= 0)
    S->Sum = 1;
  return ZlibOk;
}

int inflateReset(struct ZlibStream *S) {
  return S->State ? inflateReset2(S, S->State->WindowBits) : ZlibMisuse;
}

int inflateInit2_(struct ZlibStream *S, int WindowBits) {
  S->State = malloc(sizeof *S->State);
  return inflateReset2(S, WindowBits);
}

int inflateInit_(struct ZlibStream *S) { return inflateInit2_(S, 15); }

int inflateEnd(struct ZlibStream *S) {
  if (!S->State)
    return ZlibMisuse;
  free(S->State);
  S->State = NULL;
  return ZlibOk;
}

/// Whether the field of \p Size bytes is complete.
static int readField(struct ZlibStream *S, unsigned Size) {
  struct Inflater *State = S->State;
  if (!State->FieldSize)
    State->Field = 0;
  for (; State->FieldSize != Size; ++State->FieldSize) {
    if (!S->InLeft)
      return 0;
    State->Field = State->Field << 8 | *S->In++;
    --S->InLeft;
    ++S->InTotal;
  }
  State->FieldSize = 0;
  return 1;
}

/// Whether the block is complete.
static int copyBlock(struct ZlibStream *S) {
  unsigned Count = S->State->BlockLeft;
  Count = Count < S->InLeft ? Count : S->InLeft;
  Count = __refute_fixed(Count < S->OutLeft ? Count : S->OutLeft);
  memcpy(S->Out, S->In, Count);
  if (S->State->WindowBits >= 0)
    S->Sum = adler32(S->Sum, S->Out, Count);
  S->In += Count;
  S->InLeft -= Count;
  S->InTotal += Count;
  S->Out += Count;
  S->OutLeft -= Count;
  S->OutTotal += Count;
  return !(S->State->BlockLeft -= Count);
}

/// The stage that follows, or the same if that needs more bytes or room. Its
/// branches are kept, as they are what the search aims at.
__attribute__((optnone)) static int nextStage(struct ZlibStream *S) {
  static const unsigned char Sizes[] = {
      [AtHeader] = 2, [AtBlock] = 1, [AtLength] = 4, [AtSum] = 4};
  struct Inflater *State = S->State;
  if (State->Stage == AtData ? !copyBlock(S)
                             : !readField(S, Sizes[State->Stage]))
    return State->Stage;
  uint32_t Field = State->Field;
  switch (State->Stage) {
  case AtHeader:
    if ((Field % 31 != 0) | ((Field >> 8 & 15) != 8) |
        ((int)(Field >> 12) + 8 > (State->WindowBits ?: 15)))
      return AtError;
    // It asks for a dictionary.
    if (Field & 0x20)
      __refute_give_up();
    return AtBlock;
  case AtBlock:
    if ((Field & 7) == 1)
      return AtLength;
    if ((Field & 6) != 6)
      __refute_give_up();
    return AtError;
  case AtLength:
    State->BlockLeft = __builtin_bswap32(Field) & 0xffff;
    if ((uint16_t)(Field >> 16 ^ Field) != 0xffff)
      return AtError;
    // Most callers expect just as many bytes as they have room for.
    if (State->BlockLeft == S->OutLeft)
      State->BlockLeft = S->OutLeft;
    return AtData;
  case AtData:
    return State->WindowBits < 0 ? AtEnd : AtSum;
  default:
    if (Field != S->Sum)
      return AtError;
    return AtEnd;
  }
}

int inflate(struct ZlibStream *S, int Flush) {
  if (!S->State || !S->Out || (!S->In && S->InLeft))
    return ZlibMisuse;
  if (Flush > ZlibFinish)
    __refute_give_up();
  unsigned long Before = S->InTotal;
  for (int Next; S->State->Stage < AtEnd &&
                 (Next = nextStage(S)) != (int)S->State->Stage;)
    S->State->Stage = Next;
  S->DataType = __refute_unknown();
  if (S->State->Stage == AtError) {
    S->Message = zError(ZlibBadData);
    return ZlibBadData;
  }
  if (S->State->Stage == AtEnd)
    return ZlibEnd;
  return S->InTotal == Before || Flush == ZlibFinish ? ZlibStuck : ZlibOk;
}

int uncompress(uint8_t *To, unsigned long *Size, const uint8_t *From,
               unsigned long Count) {
  if (!*Size || (*Size | Count) > UINT_MAX)
    __refute_give_up();
  struct ZlibStream S = {
      .In = From, .InLeft = Count, .Out = To, .OutLeft = *Size};
  inflateInit_(&S);
  int Result = inflate(&S, ZlibFinish);
  inflateEnd(&S);
  *Size = S.OutTotal;
  return Result == ZlibEnd                  ? ZlibOk
         : Result == ZlibStuck && S.OutLeft ? ZlibBadData
                                            : Result;
}

/// zlib's macro for `gzgetc` looks at the first fields, and finds no bytes.
struct GzipFile {
  long Buffered[3];
  FILE *Plain;
};

/// A file that is not compressed is read as it is.
struct GzipFile *gzdopen(int Descriptor, const char *Mode) {
  if (Descriptor < 0)
    return NULL;
  unsigned char Magic[2] = {};
  if (*Mode != 'r' || lseek(Descriptor, 0, SeekCurrent) ||
      pread(Descriptor, Magic, 2, 0) < 0 ||
      __refute_fixed(Magic[0] << 8 | Magic[1]) == 0x1f8b)
    __refute_give_up();
  struct GzipFile *File = calloc(1, sizeof *File);
  File->Plain = fdopen(Descriptor, Mode);
  return File;
}

struct GzipFile *gzopen(const char *Path, const char *Mode) {
  return gzdopen(openAs(Path, Mode), Mode);
}
ALIAS(gzopen64, gzopen);

int gzclose(struct GzipFile *File) {
  if (!File)
    return ZlibMisuse;
  fclose(File->Plain);
  free(File);
  return ZlibOk;
}

int gzread(struct GzipFile *File, void *To, int Count) {
  if (!File || Count < 0)
    __refute_give_up();
  return fread(To, 1, Count, File->Plain);
}

int gzgetc(struct GzipFile *File) { return getc(File->Plain); }
int gzeof(struct GzipFile *File) { return File && feof(File->Plain); }
long gztell(struct GzipFile *File) { return File ? ftell(File->Plain) : -1; }
ALIAS(gztell64, gztell);

char *gzgets(struct GzipFile *File, char *Line, int Size) {
  return File && Line && Size > 1 ? fgets(Line, Size, File->Plain) : NULL;
}

#pragma clang attribute pop
