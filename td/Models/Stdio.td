//===- Stdio.td - Streams and formats ----------------------*- tablegen -*-===//

defvar OnStream = [(Waits), (UsesStream)];

def Reading : Group<"Reading streams">;

// Items of no size are not counted.
class Items<dag size, dag count> {
  dag Done = (If size, (Choose 0, count), 0);
}

class ReadItems<dag size, dag count> {
  dag Done = Items<size, count>.Done;
  list<dag> Steps = [
    (Waits), (Outside), (Input (Bytes A0, (Mul Done, size)), (Mul count, size)),
    (Returns Done)];
}

class ReadLine<dag size> {
  dag Got = (If (Less 0, size), (Any), 0);
  list<dag> Steps = [
    (Waits),
    (When Got, (InputText
      (Bytes A0, (Add (ChooseLength A0, 0, (Sub size, 1)), 1)), size)),
    (Returns (If Got, A0, 0))];
}

// No line is empty, so zero stands for one that can spell any number. The line
// goes into a new block, as small as it can be. A reproducer stores that size,
// but the library may give a larger one.
defvar LineLength =
  (If (Choose -1, 0x3fffffff), (Choose -1, 0x3fffffff), 32);
defvar LineBlock = (Allocate (Add LineLength, 1));

defvar ReadCharacter = [(Waits), (Outside), (Returns (Choose -1, 255))];

let Under = Reading in {
  defm "" : Model<["getchar", "getchar_unlocked"], "i:", ReadCharacter>;
  defm "" : Model<["getc", "fgetc", "_IO_getc", "getc_unlocked",
                   "fgetc_unlocked"], "i:p", [(Handle A0)] # ReadCharacter>;
  defm "" : Model<["fread", "fread_unlocked"], "u:puup",
                  [(Handle A3)] # ReadItems<A1, A2>.Steps>;
  defm "" : Model<["__fread_chk", "__fread_unlocked_chk"], "u:puuup",
                  [(Handle A4)] # ReadItems<A2, A3>.Steps>;
  defm "" : Model<["fgets", "fgets_unlocked"], "p:pip",
                  [(Handle A2)] # ReadLine<A1>.Steps>;
  defm "" : Model<["__fgets_chk", "__fgets_unlocked_chk"], "p:puip",
                  [(Handle A3)] # ReadLine<A2>.Steps>;
  defm "" : Model<["gets"], "p:p",
    [(Waits),
     (When (Any), (InputText (Bytes A0, (Add (ChooseLength A0, 0, 0xffffff), 1)),
                             0x1000000)),
     OrNull<A0>.Result]>;
  defm "" : Model<["getline", "getdelim", "__getdelim"], "i:pp",
    [(Waits), (Outside), (NeverFails), (Read (Bytes A0, (PointerBytes))),
     (Change (LoadPointer A0)),
     (When (Less LineLength, 0), (Change A0), (Change A1)),
     (When (Less -1, LineLength),
           (Input (Bytes LineBlock, LineLength), LineLength),
           (Store (Bytes (At LineBlock, LineLength), 1), 0),
           (Store (Bytes A0, (PointerBytes)), LineBlock),
           (Store (Bytes A1, (PointerBytes)), (Add LineLength, 1)),
           (Write (Bytes A1, (PointerBytes)))),
     (Returns LineLength)]>;

  defm "" : Model<["scanf", "__isoc99_scanf", "__isoc23_scanf"], "i:p",
    [(Waits), (Outside), (Scans A0)]>;
  defm "" : Model<["fscanf", "__isoc99_fscanf", "__isoc23_fscanf"], "i:pp",
    [(Handle A0), (Waits), (Outside), (Scans A1)]>;
  defm "" : Model<["sscanf", "__isoc99_sscanf", "__isoc23_sscanf"], "i:pp",
    [(Outside), (MayRead Text<A0>.All), (Scans A1, A0)]>;

  // `>>` for each integer type from `short` to `unsigned long long`.
  foreach type = [["s", "t"], ["i", "j"], ["l", "m"], ["x", "y"]] in {
    defvar Size = !cond(!eq(type[0], "s") : (Number 2),
                        !eq(type[0], "i") : (Number 4),
                        !eq(type[0], "l") : (LongBytes), true : (Number 8));
    defm "" : Model<!foreach(one, type, "_ZNSirsER" # one) #
      !foreach(one, type, "_ZNSt3__113basic_istreamIcNS_11char_traitsIcEEErsER" # one),
      "p:pp",
      OnStream # [(StandardStream), (FromStream), (Input (Bytes A1, Size), Size),
                  (Returns A0)]>;
  }
}

def Writing : Group<"Writing streams and strings">;

class PrintTo<dag format> {
  list<dag> Steps = OnStream #
    [(MayRead Text<format>.All), (Prints format), (Returns CountOrError)];
}

class PrintListTo<dag format> {
  list<dag> Steps = OnStream #
    [(MayRead Text<format>.All), (Returns CountOrError)];
}

class PrintInto<dag format, dag most> {
  list<dag> Steps = [
    (MayRead Text<format>.All), (Prints format),
    (Print (Bytes A0, (Min (Add (Printed format), 1), most))),
    (Returns (If (Less (IntMax), (Printed format)), -1, (Printed format)))];
}

// The arguments of a `va_list` are not seen, so the length is not known.
class PrintListInto<dag format, dag most> {
  dag Size = (Min (Add (Unknown 0, (IntMax)), 1), most);
  list<dag> Steps = [
    (MayRead Text<format>.All), (Print (Bytes A0, Size)),
    (Returns CountOrError)];
}

defvar PutText = OnStream # [(Read Text<A0>.All), (Returns CountOrError)];
defvar PutCharacter =
    OnStream # [(Returns (If (Less (Choose -1, 255), 0), -1, (And A0, 255)))];

let Under = Writing in {
  defm "" : Model<["printf"], "i:p", PrintTo<A0>.Steps>;
  defm "" : Model<["fprintf"], "i:pp", [(Handle A0)] # PrintTo<A1>.Steps>;
  defm "" : Model<["dprintf", "__printf_chk"], "i:.p", PrintTo<A1>.Steps>;
  defm "" : Model<["__fprintf_chk"], "i:p.p",
                  [(Handle A0)] # PrintTo<A2>.Steps>;
  defm "" : Model<["__dprintf_chk"], "i:..p", PrintTo<A2>.Steps>;
  defm "" : Model<["vprintf"], "i:p", PrintListTo<A0>.Steps>;
  defm "" : Model<["vfprintf", "vdprintf", "__vprintf_chk"], "i:.p",
    PrintListTo<A1>.Steps>;
  defm "" : Model<["__vfprintf_chk"], "i:..p", PrintListTo<A2>.Steps>;
  defm "" : Model<["sprintf"], "i:pp", PrintInto<A1, (Number NoLimit)>.Steps>;
  defm "" : Model<["__sprintf_chk"], "i:p..p",
    PrintInto<A3, (Number NoLimit)>.Steps>;
  defm "" : Model<["snprintf"], "i:pup", PrintInto<A2, A1>.Steps>;
  defm "" : Model<["__snprintf_chk"], "i:pu..p", PrintInto<A4, A1>.Steps>;
  defm "" : Model<["vsprintf"], "i:pp",
    PrintListInto<A1, (Number NoLimit)>.Steps>;
  defm "" : Model<["__vsprintf_chk"], "i:p..p",
    PrintListInto<A3, (Number NoLimit)>.Steps>;
  defm "" : Model<["vsnprintf"], "i:pup", PrintListInto<A2, A1>.Steps>;
  defm "" : Model<["__vsnprintf_chk"], "i:pu..p", PrintListInto<A4, A1>.Steps>;

  defm "" : Model<["puts"], "i:p", PutText>;
  defm "" : Model<["fputs", "fputs_unlocked"], "i:pp", [(Handle A1)] # PutText>;
  defm "" : Model<["putchar", "putchar_unlocked"], "i:i", PutCharacter>;
  defm "" : Model<["putc", "fputc", "_IO_putc", "putc_unlocked",
                   "fputc_unlocked"], "i:ip", [(Handle A1)] # PutCharacter>;
  defm "" : Model<["fwrite", "fwrite_unlocked"], "u:puup", OnStream #
                  [(Handle A3), (Read (Bytes A0, (Mul A2, A1))),
                (Returns Items<A1, A2>.Done)]>;
  defm "" : Model<["perror"], ".:p",
    [(Waits), (When A0, (MayRead Text<A0>.All))]>;
  defm "" : Model<!foreach(type, ["b", "s", "t", "i", "j", "l", "m", "x", "y",
                                  "f", "d"], "_ZNSolsE" # type), "p:p",
    OnStream # [(StandardStream), (Returns A0)]>;
}

def Streams : Group<"Opening and moving streams">;

// No position lies before the start. SEEK_SET is 0.
defvar SeeksBeforeStart = (And (Less A1, 0), (Equal A2, 0));

let Under = Streams in {
  defm "" : Model<["fopen", "fopen64"], "p:pp",
    [(Waits), (MayFail), (MayRead Text<A0>.All),
                   (MayRead Text<A1>.All)]>;
  defm "" : Model<["fdopen"], "p:ip", [(Waits), (MayRead Text<A1>.All)]>;
  defm "" : Model<["tmpfile", "tmpfile64"], "p:", [(Waits), (MayFail)]>;
  defm "" : Model<["fclose"], "i:p", OnStream #
                  [(Handle A0), (Family 3), (Release A0),
                   (Returns ZeroOrError)]>;
  defm "" : Model<["fflush", "fflush_unlocked"], "i:",
                  OnStream # [(Returns ZeroOrError)]>;
  defm "" : Model<["fseek", "fseeko", "fseeko64"], "i:pii",
    OnStream # [(Handle A0), (Rewinds),
                   (Returns (If SeeksBeforeStart, -1, ZeroOrError))]>;
  defm "" : Model<["fsetpos", "fsetpos64", "rewind"], ".:p",
    OnStream # [(Handle A0), (Rewinds)]>;
  defm "" : Model<["ftell", "ftello", "ftello64"], "i:p",
    [(Handle A0), (TestsRead),
                   (Returns (Choose -1, 0x7fffffffffffffff))]>;
  defm "" : Model<["feof", "ferror", "feof_unlocked", "ferror_unlocked"], "i:p",
    [(Handle A0), (TestsRead)]>;
  defm "" : Model<["fileno"], "i:p", [(Handle A0), (Returns CountOrError)]>;
  defm "" : Model<["clearerr"], ".:p">;
  defm "" : Model<["ungetc"], "i:i",
    [(Presets),
     (Returns (If (Or (Equal A0, -1), (Less (Choose -1, 255), 0)), -1,
                  (And A0, 255)))]>;
  defm "" : Model<["remove", "unlink", "mkdir", "rmdir", "chdir", "access",
                   "chmod"], "i:p",
    [(Waits), (MayRead Text<A0>.All), (Returns ZeroOrError)]>;
  defm "" : Model<["rename"], "i:pp",
    [(Waits), (MayRead Text<A0>.All), (MayRead Text<A1>.All),
     (Returns ZeroOrError)]>;
  defm "" : Model<["fmemopen", "open_memstream", "open_wmemstream", "fopencookie",
    "_ZNSt9basic_iosIcSt11char_traitsIcEE5rdbufEPSt15basic_streambufIcS1_E"],
    ".:", [(Redirects)]>;
}
