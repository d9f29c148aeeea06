//===- Strings.td - Strings and characters -----------------*- tablegen -*-===//

def Strings : Group<"Strings">;

defvar Size0 = (Add (Length A0), 1);
defvar Size1 = (Add (Length A1), 1);
defvar End0 = (At A0, (Length A0));
// How many characters of the second argument the third allows.
defvar Taken = (Min (Length A1), A2);

defvar CopyText = (Copy (Bytes A0, Size1), Text<A1>.All);
defvar CopyPadded = [
  (Read Prefix<A1, A2>.All), (Fill (Bytes A0, A2), 0),
  (Copy (Bytes A0, Taken), (Bytes A1, Taken))];
defvar ReadsBoth = [(Pure), (MayRead Text<A0>.All), (MayRead Text<A1>.All)];
defvar ReadsPrefixes =
  [(Pure), (MayRead Prefix<A0, A2>.All), (MayRead Prefix<A1, A2>.All)];

let Under = Strings in {
  defm "" : Model<["strlen"], "u:p",
    [(Pure), (Read Text<A0>.All), (Returns (Length A0))]>;
  defm "" : Model<["strnlen"], "u:pu",
    [(Pure), (Read Prefix<A0, A1>.All), (Returns (Min (Length A0), A1))]>;
  defm "" : Model<["wcslen"], "u:p",
    [(Pure), (MayRead (Bytes A0, (Unknown 1, (IntMax)))),
     (Returns (Choose 0, 0x1fffffffffffffff))]>;

  defm "" : Model<["strcpy", "__strcpy_chk"], "p:pp",
    [(Pure), CopyText, (Returns A0)]>;
  defm "" : Model<["stpcpy", "__stpcpy_chk"], "p:pp",
    [(Pure), CopyText, (Returns (At A0, (Length A1)))]>;
  defm "" : Model<["strncpy", "__strncpy_chk"], "p:ppu",
    [(Pure)] # CopyPadded # [(Returns A0)]>;
  defm "" : Model<["stpncpy", "__stpncpy_chk"], "p:ppu",
    [(Pure)] # CopyPadded # [(Returns (At A0, Taken))]>;
  defm "" : Model<["strcat", "__strcat_chk"], "p:pp",
    [(Pure), (Read Text<A0>.All), (Copy (Bytes End0, Size1), Text<A1>.All),
     (Returns A0)]>;
  defm "" : Model<["strncat", "__strncat_chk"], "p:ppu",
    [(Pure), (Read Text<A0>.All), (Read Prefix<A1, A2>.All),
     (Fill (Bytes End0, (Add Taken, 1)), 0),
     (Copy (Bytes End0, Taken), (Bytes A1, Taken)), (Returns A0)]>;

  defm "" : Model<["strcmp"], "i:pp",
    ReadsBoth # [(Returns (Compare A0, A1, NoLimit, 1, 0))]>;
  defm "" : Model<["strcasecmp"], "i:pp",
    ReadsBoth # [(Returns (Compare A0, A1, NoLimit, 1, 1))]>;
  defm "" : Model<["strncmp"], "i:ppu",
    ReadsPrefixes # [(Returns (Compare A0, A1, A2, 1, 0))]>;
  defm "" : Model<["strncasecmp"], "i:ppu",
    ReadsPrefixes # [(Returns (Compare A0, A1, A2, 1, 1))]>;
  defm "" : Model<["strcoll"], "i:pp", ReadsBoth>;

  defm "" : Model<["strchr", "index"], "p:pi",
    [(Pure), (MayRead Text<A0>.All), Found<(Find A0, A1, Size0)>.Result]>;
  defm "" : Model<["strrchr", "rindex"], "p:pi",
    [(Pure), (Read Text<A0>.All), Found<(FindLast A0, A1, Size0)>.Result]>;
  defm "" : Model<["strstr"], "p:pp",
    ReadsBoth # [Found<(FindText A0, A1)>.Result]>;
  defm "" : Model<["strspn"], "u:pp", ReadsBoth # [(Returns (Span A0, A1, 1))]>;
  defm "" : Model<["strcspn"], "u:pp",
    ReadsBoth # [(Returns (Span A0, A1, 0))]>;
  defm "" : Model<["strpbrk"], "p:pp", ReadsBoth #
    [(Returns (If (Equal (Span A0, A1, 0), (Length A0)), 0,
                  (At A0, (Span A0, A1, 0))))]>;
  defm "" : Model<["strerror", "strsignal", "gai_strerror"], "p:i",
    [(NeverFails)]>;
}

def Characters : Group<"Characters">;

let Under = Characters in {
  defvar Classes = ["upper", "lower", "alpha", "digit", "xdigit", "space",
                    "print", "graph", "blank", "cntrl", "punct", "alnum"];
  foreach bit_ = !range(Classes) in
  defm "" : Model<["is" # Classes[bit_]], "i:i",
    [(Pure), (Returns (Classify A0, bit_))]>;
  defm "" : Model<["tolower"], "i:i", [(Pure), (Returns (ChangeCase A0, 0))]>;
  defm "" : Model<["toupper"], "i:i", [(Pure), (Returns (ChangeCase A0, 1))]>;

  defvar Tables = ["b", "tolower", "toupper"];
  foreach table = !range(Tables) in
  defm "" : Model<["__ctype_" # Tables[table] # "_loc"], "p:",
    [(Pure), (NeverFails), (Returns (CharacterTable table))]>;
}
