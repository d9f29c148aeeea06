//===- Models.td - What library functions do ---------------*- tablegen -*-===//
//
// A model is a list of steps over the primitives of Models/Primitives.td. The
// census, the scanner of effects, the symbolic run and the replay know only those.
//
//===----------------------------------------------------------------------===//

include "Base.td"
include "Models/Primitives.td"

// A heading of the reference page.
class Group<string title> { string Title = title; }

class LibraryModel<string signature, list<dag> steps> {
  string Signature = signature;
  Group Under = ?;
  dag Steps = !foldl((Do), steps, all, step, !con(all, (Do step)));
}

class Symbol<string name, LibraryModel behaviour> {
  string Name = name;
  LibraryModel Behaviour = behaviour;
  Group Under = ?;
}

// The functions `names` do `steps`, in order. Without a `Returns` among them,
// the result is `Any`.
//
// `signature` has a letter for the result, a colon, and a letter for each
// argument that a call must have: `i` for a signed integer, `u` for an unsigned
// one, `p` for a pointer, `f` for a floating value, and `.` for anything.
multiclass Model<list<string> names, string signature, list<dag> steps = []> {
  defvar id = "Like_" # !subst("-", "_", !head(names));
  def NAME#id : LibraryModel<signature, steps>;
  foreach name = names in
  def : Symbol<name, !cast<LibraryModel>(NAME#id)>;
}

def REFUTE_PRIMITIVE : Table<"Primitive", []>;
def REFUTE_MODEL : Table<"LibraryModel", ["Signature", "Steps"]>;
def REFUTE_MODELLED_SYMBOL : Table<"Symbol", ["Name", "Behaviour"]>;

let UserClass = "Symbol" in
def : Page<"Group", [{# Library models

A model stands in for a library function whose body refute cannot see. It tells
which bytes the function reads and writes, which results it can give, and
whether those come from outside the program. A function that the program defines
itself is analysed instead, so a wrapper of `malloc` needs no model.

A call counts as unknown code if its arguments do not fit the model, if its format
has `%n`, or if the format of a `scanf` is not a constant. A `volatile` read at a
constant address is taken to be of a device register, and gives outside data.

## Describing your own functions

The option `model=NAME:KIND` describes a function whose body is not visible, as in
`model=read_sensor:source:0:1023`.

| Kind | The function |
|---|---|
| `source` | Returns outside data |
| `source:MIN:MAX` | The same, within that range |
| `pure` | Changes nothing, and gives equal results for equal arguments and memory |
| `inert` | Changes nothing and validates nothing, as a logging function. Its result is unknown |
| `assert-handler` | Reports a failed assert, and does not return |
| `abort` | Does not return. A macro that calls it after a test is [an assert](contracts.md#what-counts-as-an-assert) |
| `exit` | Does not return, and reaching it is never a failure |
| A name from the lists below | Behaves as that function does, as in `model=xmalloc:malloc` |

The lists below give linker symbols, so C++ functions have their mangled names.
[The C++ library](cxx.md) describes the models of containers.
{{#Rows}}

## {{Title}}

Modelled:{{#Users}} `{{Name}}`{{/Users}}
{{/Rows}}
}]>;

include "Models/Memory.td"
include "Models/Strings.td"
include "Models/Stdio.td"
include "Models/Stdlib.td"
include "Models/Posix.td"
include "Models/Runtime.td"
include "Models/Cxx.td"
