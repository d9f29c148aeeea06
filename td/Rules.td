//===- Rules.td - What is worth a warning ------------------*- tablegen -*-===//
//
// lib/Policy implements these rules. test/Policy/examples.test runs each pair
// of examples, and checks that `why` names the rule for the silent one.
//
//===----------------------------------------------------------------------===//

include "Base.td"

class Rule<string name, string summary> {
  string Name = name;
  // What `why` prints.
  string Summary = summary;
  string Description;
  string Language = "c";
  // Code that the rule keeps silent, and a twin that is reported.
  string Silent;
  string Reported;
}

def REFUTE_RULE : Table<"Rule", ["Name", "Summary"]>;

def : Page<"Rule", [{# Levels and rules: what is worth a warning

A warning needs evidence that the failing input can arrive. `level` chooses the
last row of this table that is reported.

| Level | The failure needs | Example |
|---|---|---|
| `outside` | Nothing, or data from outside the program; or the function's own branch forces the failing value | `600 / (atoi(s) - 1)`; `if (p->n == 0) return x / p->n;` |
| `arguments` (default) | Certain arguments of an entry point, which is a function that other code can call: scalars, the length of a string, and the size and contents of a buffer | `total / count` |
| `state` | Certain contents of memory at entry, or a null pointer argument | `x / p->rate` |

In `main`, `argc` is outside data, and globals start with their initial values.
A witness passes through no earlier failure or signed overflow. Its pointers are
null or to objects of their own, and its allocations and its reads from
`std::cin` succeed.

The rules below say what else stays silent. None of them reads a comment, or
guesses from how a name is spelled. Silence is no proof: [verdicts](verdicts.md)
tell the two apart.

## Asking why

`why=FILE:LINE` prints the obligations of that line, their outcomes, and the
rules that kept them silent. `FILE` is a path, or the last parts of one.

```
$ refute --why=rate.c:2 rate.c
rate.c:2:44: remark: div-zero is undecided: depends on state at entry; kept silent by rule 'state': the failing value comes from memory at entry
```

It attempts the proofs that `verdicts` does, and its remarks take the place of
those on functions. With another `format` than text, they go to standard error.

## The rules

In the examples, a first line `// With: ...` gives options and compiler flags.

| Rule | Silent because |
|---|---|
{{#Rows}}
| [`{{Name}}`](#{{Name}}) | {{Summary}} |
{{/Rows}}
{{#Rows}}

### {{Name}}

{{Description}}

Silent:

```{{Language}}
{{Silent}}
```

Reported:

```{{Language}}
{{Reported}}
```
{{/Rows}}
}]>;

include "Rules/Levels.td"
include "Rules/Callers.td"
include "Rules/Validation.td"
include "Rules/Validity.td"
include "Rules/DeadBranches.td"
include "Rules/Output.td"
