//===- Natives.cpp - Memory, files and control flow -----------------------===//

#include "Natives.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CRC.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

const Native *machine::findNative(StringRef Name) {
  static const StringMap<const Native *> Table = [] {
    StringMap<const Native *> All;
    for (ArrayRef<Native> Part :
         {systemNatives(), textNatives(), printNatives(), mathNatives()})
      for (const Native &Function : Part)
        All[Function.Name] = &Function;
    return All;
  }();
  // Mathematical functions have an intrinsic, and a form for `float`.
  if (const Native *Found = Table.lookup(Name))
    return Found;
  if (!Name.consume_front("llvm.") && !Name.consume_back("f"))
    return nullptr;
  const Native *Found = Table.lookup(Name);
  return Found >= mathNatives().begin() && Found < mathNatives().end()
             ? Found
             : nullptr;
}

Word machine::runNative(Machine &M, const Native &Function,
                        const CallBase &Call, ArrayRef<Word> Arguments) {
  for (const Word &Given : Arguments.take_front(Function.Arguments))
    if (!M.Values.isDefined(Given)) {
      if (!Call.getType()->isFloatingPointTy())
        M.use(Given);
      return UnknownWord;
    }
  return Function.Run({M, Call, Arguments});
}

std::string NativeCall::text(unsigned ArgNo) const {
  if (std::optional<StringRef> Plain = M.plainText(Arguments[ArgNo]))
    return Plain->str();
  std::string Text;
  for (const Word &Byte : M.loadText(Arguments[ArgNo]))
    Text += static_cast<char>(Byte.Bits);
  return Text;
}

static Word nothing(const NativeCall &) { return plain(0); }

static Word leave(const NativeCall &C) {
  C.M.stop(Ending::Exited);
  return {};
}

static Word allocate(const NativeCall &C) {
  Word Block = C.M.allocate(C[0], C.M.userInstruction(), C[2].Bits);
  if (Object *Made = C.M.Objects.find(Block.Bits))
    Made->Family = static_cast<BlockFamily>(C[1].Bits);
  return Block;
}

static Word reallocate(const NativeCall &C) {
  Word New = C.M.allocate(C[1], C.M.userInstruction());
  if (!New.Bits)
    return New;
  // The bytes that have no storage yet were never set, or are zero.
  if (const Object *Old = C.M.Objects.find(C[0].Bits);
      Old && Old->IsLive && Old->Base == C[0].Bits) {
    uint64_t Kept =
        std::min(Old->IsZeroed ? Old->Size : Old->Readable, C[1].Bits);
    NodeId Size = std::exchange(C.M.Objects.find(New.Bits)->SizeNode, 0);
    C.M.Objects.find(C[0].Bits)->SizeNode = 0;
    C.M.copy(New, plain(C[0].Bits), plain(Kept));
    C.M.Objects.find(New.Bits)->SizeNode = Size;
  }
  C.M.release(C[0], {});
  return New;
}

static Word copyBytes(const NativeCall &C) {
  C.M.copy(C[0], C[1], C[2]);
  return C[0];
}

static Word fillBytes(const NativeCall &C) {
  if (Object *O = C.M.reach(C[0], C[2], /*Writes=*/true))
    AddressSpace::fill(*O, O->offsetOf(C[0].Bits), C[2].Bits,
                       C.M.Values.extract(C[1], 0, 8));
  return C[0];
}

static Word copyList(const NativeCall &C) {
  C.M.copy(C[0], C[1], plain(C.M.listAreaOffset() ? 24 : 32));
  return {};
}

static Word writeBytes(const NativeCall &C) {
  const Object *From = C.M.reach(C[1], C[2], /*Writes=*/false);
  if (!C.M.isRunning())
    return {};
  int64_t Done = C.M.Disk.write(C.integer(0), C[2].Bits, [&](uint64_t I) {
    return AddressSpace::byteAt(*From, From->offsetOf(C[1].Bits) + I,
                                C.M.Values);
  });
  return Done < 0 ? plain(Done) : C[2];
}

static Word checksum(const NativeCall &C) {
  const Object *From = C.M.reach(C[1], C[2], /*Writes=*/false);
  if (!From)
    return C[0];
  uint64_t Start = From->offsetOf(C[1].Bits);
  C.M.charge(C[2].Bits);
  for (uint64_t Offset : seq(Start, Start + C[2].Bits))
    if (From->States[Offset] != PlainByte &&
        !C.M.Values.isDefined(AddressSpace::byteAt(*From, Offset, C.M.Values)))
      return UnknownWord;
  return plain(crc32(C[0].Bits, ArrayRef(From->Bytes).slice(Start, C[2].Bits)));
}

static Word setJump(const NativeCall &C) {
  C.M.setJump(C[0]);
  return {};
}

ArrayRef<Native> machine::systemNatives() {
  using Call = const NativeCall &;
  static constexpr Native Table[] = {
      {"__refute_allocate", 3, allocate},
      {"__refute_reallocate", 2, reallocate},
      {"__refute_map", 1,
       [](Call C) {
         return C.M.allocate(plain(C[0].Bits), nullptr, /*IsZeroed=*/true);
       }},
      {"__refute_release", 2,
       [](Call C) {
         return C.M.release(C[0], static_cast<BlockFamily>(C[1].Bits)), Word();
       }},
      {"memcpy", 3, copyBytes},
      {"memmove", 3, copyBytes},
      {"memset", 3, fillBytes},
      {"llvm.memcpy", 0, copyBytes},
      {"llvm.memmove", 0, copyBytes},
      {"llvm.memset", 0, fillBytes},
      {"llvm.va_copy", 2, copyList},

      {"__refute_open", 2,
       [](Call C) { return plain(C.M.Disk.open(C.text(0), C.integer(1))); }},
      {"__refute_duplicate", 2,
       [](Call C) {
         return plain(C.M.Disk.duplicate(C.integer(0), C.integer(1)));
       }},
      {"__refute_close", 1,
       [](Call C) { return plain(C.M.Disk.close(C.integer(0))); }},
      {"__refute_remove", 1,
       [](Call C) { return plain(C.M.Disk.remove(C.text(0))); }},
      {"__refute_rename", 2,
       [](Call C) { return plain(C.M.Disk.rename(C.text(0), C.text(1))); }},
      {"__refute_make_folder", 1,
       [](Call C) { return plain(C.M.Disk.makeFolder(C.text(0))); }},
      {"__refute_crc", 3, checksum},
      {"__refute_note_text", 1,
       [](Call C) { return C.M.choose(Choice::Text, C[0]), Word(); }},
      {"__refute_fixed", 1, [](Call C) { return plain(C[0].Bits); }},
      {"__refute_read", 3,
       [](Call C) { return C.M.Disk.read(C.integer(0), C[1], C[2]); }},
      {"__refute_write", 3, writeBytes},
      {"__refute_seek", 3,
       [](Call C) { return C.M.Disk.seek(C.integer(0), C[1], C.integer(2)); }},
      {"__refute_size", 1, [](Call C) { return C.M.Disk.size(C.integer(0)); }},

      {"__refute_unknown", 0, [](Call) { return UnknownWord; }},
      {"__refute_give_up", 0,
       [](Call C) {
         return C.M.abandon(C.Call.getFunction()->getName()), Word();
       }},
      {"_exit", 0, leave},
      {"abort", 0, leave},
      {"llvm.trap", 0, leave},
      {"_ZSt9terminatev", 0, leave},
      {"model-inert", 0, [](Call) { return UnknownWord; }},
      {"model-pure", 0, [](Call) { return UnknownWord; }},

      {"setjmp", 1, setJump},
      {"_setjmp", 1, setJump},
      {"__sigsetjmp", 1, setJump},
      {"longjmp", 2, [](Call C) { return C.M.longJump(C[0], C[1]), Word(); }},
      {"__cxa_throw", 2,
       [](Call C) { return C.M.raise(C[0], C[1].Bits), Word(); }},
      {"__cxa_rethrow", 0, [](Call C) { return C.M.rethrow(), Word(); }},
      {"__cxa_begin_catch", 1, [](Call C) { return C.M.beginCatch(C[0]); }},
      {"__cxa_get_exception_ptr", 1, [](Call C) { return C[0]; }},
      {"__cxa_end_catch", 0, [](Call C) { return C.M.endCatch(), Word(); }},
      {"__cxa_atexit", 0, nothing},
      {"__refute_derives", 2,
       [](Call C) { return plain(C.M.derivesFrom(C[0].Bits, C[1].Bits)); }}};
  return Table;
}
