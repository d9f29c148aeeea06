//===- Cxx.td - What the C++ models call -------------------*- tablegen -*-===//
//
// The models of the C++ library, in lib/Clang/Std/Models, are written over these.
//
//===----------------------------------------------------------------------===//

defm "" : Model<["__model_allocate"], "p:u",
                [(Family 1), (NeverFails), (Returns (Allocate A0))]>;
defm "" : Model<["__model_release"], ".:p", [(Family 1), (Release A0)]>;
defm "" : Model<["__model_read"], ".:pu", [(Pure), (Read (Bytes A0, A1))]>;
defm "" : Model<["__model_escape"], ".:p", [(Pure), (Escape A0)]>;
defm "" : Model<["__model_index"], ".:uu", [(Pure), (Index A0, A1)]>;
// The second argument is the text of the condition.
defm "" : Model<["__model_require"], ".:u", [(Pure), (Requires A0)]>;
defm "" : Model<["__model_assume"], ".:", [(Pure), (Unchecked)]>;
// No witness leads into a handler, as the type is not given.
defm "" : Model<["__model_throw"], ".:pp", [(Throw A0, A1)]>;
defm "" : Model<["__model_unknown_size"], "u:",
                [(Pure), (Returns (Unknown 0, (IntMax)))]>;
defm "" : Model<["__model_unknown_address"], "p:",
                [(Pure), (Returns (Unknown))]>;

// Reads up to the character in its third argument, or a word if that is -1, and
// stores the address of a new block with the text. Returns its length, or -1.
defvar TextRead = (Choose -1, 0x3fffffff);
defvar TextSize = (If (Less TextRead, 0), 0, TextRead);
defvar TextBlock = (Allocate (Add TextSize, 1));
class Lacks<dag character> {
  dag Holds = (Less (Find TextBlock, character, TextSize), 0);
}
defvar IsWord = !foldl((Less 0, TextSize), [9, 10, 11, 12, 13, 32], all, space,
                       (And all, Lacks<(Number space)>.Holds));
defm "" : Model<["__model_read_text"], "i:ppi",
  [(Waits), (Outside), (FromStream), (NeverFails), (Family 1),
   (Input (Bytes TextBlock, TextSize), TextSize),
   (Store (Bytes (At TextBlock, TextSize), 1), 0),
   (Store (Bytes A1, (PointerBytes)), TextBlock),
   (Ensures (If (Less A2, 0), (Or (Less TextRead, 0), IsWord), Lacks<A2>.Holds)),
   (Returns TextRead)]>;
// Whether the state of a stream is other than it mostly is after a read.
defm "" : Model<["__model_stream_flags"], "u:",
  [(Outside), (Ensures (Equal (Choose 0, 3), 0)), (Returns (Choose 0, 3))]>;
