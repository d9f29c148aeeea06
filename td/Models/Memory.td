//===- Memory.td - Allocation, and blocks of bytes ---------*- tablegen -*-===//

def Allocation : Group<"Allocation">;

class Zeroed<dag size> {
  list<dag> Steps = [
    (When (Allocate size), (Fill (Bytes (Allocate size), size), 0)),
    (Returns (Allocate size))];
}

class Resized<dag size> {
  list<dag> Steps = [
    (When (Allocate size), (Carry (Allocate size), A0, size), (Release A0)),
    (Returns (Allocate size))];
}

class Duplicate<dag length> {
  dag New = (Allocate (Add length, 1));
  list<dag> Steps = [
    (When New, (Copy (Bytes New, length), (Bytes A0, length)),
               (Store (Bytes (At New, length), 1), 0)),
    (Returns New)];
}

let Under = Allocation in {
  defm "" : Model<["malloc", "valloc"], "p:u", [(Returns (Allocate A0))]>;
  defm "" : Model<["aligned_alloc", "memalign"], "p:uu",
    [(Returns (Allocate A1))]>;
  defm "" : Model<["calloc"], "p:uu", Zeroed<(Mul A0, A1)>.Steps>;
  defm "" : Model<["realloc"], "p:pu", Resized<A1>.Steps>;
  defm "" : Model<["reallocarray"], "p:puu", Resized<(Mul A1, A2)>.Steps>;
  defm "" : Model<["posix_memalign"], "i:puu",
    [(When (Allocate A2), (Store (Bytes A0, (PointerBytes)), (Allocate A2))),
     (Returns (If (Allocate A2), 0, (Unknown 1, 255)))]>;
  defm "" : Model<["strdup", "__strdup"], "p:p",
    [(Read Text<A0>.All)] # Duplicate<(Length A0)>.Steps>;
  defm "" : Model<["strndup", "__strndup"], "p:pu",
    [(Read Prefix<A0, A1>.All)] # Duplicate<(Min (Length A0), A1)>.Steps>;
  defm "" : Model<["free"], ".:p", [(Release A0)]>;
  defm "" : Model<["__cxa_allocate_exception"], "p:u",
                  [(NeverFails), (Returns (Allocate A0))]>;
  // `new` and `delete`, for one object and for an array.
  foreach family = [1, 2] in {
    defvar New = !if(!eq(family, 1), "_Znw", "_Zna");
    defvar Delete = !if(!eq(family, 1), "_ZdlPv", "_ZdaPv");
    defm "" : Model<[New # "m", New # "j"], "p:u",
                    [(Family family), (NeverFails), (Returns (Allocate A0))]>;
    defm "" : Model<[New # "mRKSt9nothrow_t"], "p:u",
                    [(Family family), (Returns (Allocate A0))]>;
    defm "" : Model<[Delete, Delete # "m", Delete # "j"], ".:p",
                    [(Family family), (Release A0)]>;
  }
}

def Blocks : Group<"Blocks of bytes">;

// A pointer to `position` in the first argument, or null if that is -1.
class Found<dag position> {
  dag Result = (Returns (If (Less position, 0), 0, (At A0, position)));
}

defvar CopyBlock = (Copy (Bytes A0, A2), (Bytes A1, A2));

let Under = Blocks in {
  defm "" : Model<["memcpy", "memmove", "__memcpy_chk", "__memmove_chk"],
    ".:ppu", [(Pure), CopyBlock, (Returns A0)]>;
  defm "" : Model<["mempcpy", "__mempcpy_chk"], "p:ppu",
    [(Pure), CopyBlock, (Returns (At A0, A2))]>;
  defm "" : Model<["bcopy"], ".:ppu",
    [(Pure), (Copy (Bytes A1, A2), (Bytes A0, A2))]>;
  defm "" : Model<["memset", "__memset_chk"], ".:piu",
    [(Pure), (Fill (Bytes A0, A2), A1), (Returns A0)]>;
  defm "" : Model<["bzero", "explicit_bzero", "__explicit_bzero_chk"], ".:pu",
    [(Pure), (Fill (Bytes A0, A1), 0)]>;
  defm "" : Model<["memcmp", "bcmp"], "i:ppu",
    [(Pure), (Read (Bytes A0, A2)), (Read (Bytes A1, A2)),
     (Returns (Compare A0, A1, A2, 0, 0))]>;
  defm "" : Model<["memchr"], "p:piu",
    [(Pure), (MayRead (Bytes A0, A2)), Found<(Find A0, A1, A2)>.Result]>;
  defm "" : Model<["memrchr"], "p:piu",
    [(Pure), (MayRead (Bytes A0, A2)), Found<(FindLast A0, A1, A2)>.Result]>;
}
