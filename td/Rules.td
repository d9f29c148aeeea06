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

Nearly any function fails for some input, so refute only warns where there is
evidence that the failing input can arrive. The option `level` says which inputs
are *free*, which means that a witness may choose their values. Each level adds
to the one before it. The [glossary](glossary.md) explains the other terms.

| Level | Free inputs | Example |
|---|---|---|
| `outside` | Data from outside the program | `600 / (atoi(s) - 1)` |
| `arguments` (default) | The arguments of a function that other code can call: scalars, the length of a string, and the size and contents of a buffer | `total / count` |
| `state` | The contents of memory when the function is entered, and null pointer arguments | `x / p->rate` |

Every level also reports a failure that needs no input, or that the function's own
test forces, as in `if (p->n == 0) return x / p->n;`. In `main`, `argc` is outside
data, and globals start with their initial values.

A witness never passes through an earlier failure or a signed overflow. Its
pointer arguments are null or point to separate objects. Its reads from `std::cin`
succeed, and [as a rule](#allocation-succeeds) so do its allocations.

The rules below say what else stays silent. None of them reads a comment, or
guesses from how a name is spelled. A silent line is not thereby safe: ask for
[verdicts](verdicts.md) to learn what is proved.

## Asking why

`why=FILE:LINE` prints each site on that line, whether it was proved, and the rule
that kept it silent. `FILE` is a path, or the last components of one.

```
$ refute --why=rate.c:2 rate.c
rate.c:2:43: remark: div-zero is undecided: depends on state at entry; kept silent by rule 'state': the failing value comes from memory at entry
```

`why` attempts the same proofs as `verdicts`, and prints these remarks instead of
one for each function. If the `format` is not `text`, they go to standard error.

## The rules

The *failing value* is the divisor, index or shift count that makes a site fail.
An input that *counts as state* is free only at `level=state`. In the examples, a
first line `// With: ...` gives options and compiler flags.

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
