//===- Posix.td - Descriptors and sockets ------------------*- tablegen -*-===//

def Files : Group<"Descriptors">;

// How many of the bytes that the third argument asks for are moved, or -1.
defvar Moved = (If (Less A0, 0), -1, (Choose -1, A2));
defvar MovedBytes = (Bytes A1, (If (Less Moved, 0), 0, Moved));
defvar Receives = [(Waits), (Outside), (Input MovedBytes, A2)];
defvar Sends =
  [(Waits), (When (Less -1, A0), (Read (Bytes A1, A2))), (Returns Moved)];
defvar StoresStatus = StoresStruct<A1, (Mul (LongBytes), 8)>.Step;

let Under = Files in {
  defm "" : Model<["open", "open64", "creat", "creat64", "__open_2",
                   "__open64_2"], "i:p",
    [(Waits), (MayRead Text<A0>.All), (Returns CountOrError)]>;
  defm "" : Model<["close", "fsync", "fdatasync", "ftruncate", "ftruncate64",
                   "listen", "shutdown"], "i:i",
    [(Waits), OnDescriptor<ZeroOrError>.Result]>;
  defm "" : Model<["dup"], "i:i", [OnDescriptor<CountOrError>.Result]>;
  // It gives its second argument, but on Windows zero.
  defvar Copied = (If (Less (Or A0, A1), 0), -1, (Choose -1, A1));
  defm "" : Model<["dup2"], "i:ii",
    [(Ensures (Or (Less Copied, 0), (Equal Copied, A1))), (Returns Copied)]>;
  defm "" : Model<["isatty"], "i:i",
    [(Returns (If (Less A0, 0), 0, (Choose 0, 1)))]>;
  defm "" : Model<["read", "__read_chk"], "i:ipu",
    Receives # [(Returns Moved)]>;
  defm "" : Model<["pread", "pread64", "__pread_chk", "__pread64_chk"], "i:ipui",
    Receives # [(Rewinds), (Ensures (Or (Less -1, A3), (Less Moved, 0))),
                (Returns Moved)]>;
  defm "" : Model<["write", "pwrite", "pwrite64", "send"], "i:ipu", Sends>;
  defm "" : Model<["lseek", "lseek64"], "i:iii",
    [(Rewinds), OnDescriptor<(If SeeksBeforeStart, -1,
                                 (Choose -1, 0x7fffffffffffffff))>.Result]>;
  defm "" : Model<["stat", "lstat", "stat64", "lstat64"], "i:pp",
    [(MayRead Text<A0>.All), StoresStatus, (Returns ZeroOrError)]>;
  defm "" : Model<["fstat", "fstat64"], "i:ip",
    [StoresStatus, OnDescriptor<ZeroOrError>.Result]>;
}

def Sockets : Group<"Sockets">;

// With Linux's MSG_TRUNC, the result is the length of the message, however
// little of it was stored.
class Receive<dag flags> {
  list<dag> Steps = Receives #
    [(Peeks flags), (Returns (If (And flags, 32), (Unknown), Moved))];
}

// The peer's address may be as long as `length` says, which is then set.
class StoresAddress<dag address, dag length> {
  dag Step = (When address, (MayRead (Bytes length, 4)),
              (MayRead (Bytes address, (Load length, 4))), (Change address),
              (Change length));
}

let Under = Sockets in {
  defm "" : Model<["pipe", "pipe2", "socketpair"], ".:", [(LoopsBack)]>;
  defm "" : Model<["socket"], "i:", [(Returns CountOrError)]>;
  defm "" : Model<["bind", "connect"], "i:ipu",
    [(Waits), (MayRead (Bytes A1, A2)), OnDescriptor<ZeroOrError>.Result]>;
  defm "" : Model<["setsockopt"], "i:iiipu",
    [(Waits), (MayRead (Bytes A3, A4)), OnDescriptor<ZeroOrError>.Result]>;
  defm "" : Model<["sendto"], "i:ipuipu",
    [(When A4, (MayRead (Bytes A4, A5)))] # Sends>;
  defm "" : Model<["accept"], "i:ipp",
    [(Waits), StoresAddress<A1, A2>.Step, OnDescriptor<CountOrError>.Result]>;
  defm "" : Model<["recv"], "i:ipui", Receive<A3>.Steps>;
  defm "" : Model<["__recv_chk"], "i:ipuui", Receive<A4>.Steps>;
  defm "" : Model<["recvfrom"], "i:ipuipp",
    [StoresAddress<A4, A5>.Step] # Receive<A3>.Steps>;
  defm "" : Model<["__recvfrom_chk"], "i:ipuuipp",
    [StoresAddress<A5, (Argument 6)>.Step] # Receive<A4>.Steps>;
}
