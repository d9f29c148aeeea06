//===- Passes.td - What refute adds to a pipeline ----------*- tablegen -*-===//

include "Base.td"

// The record's name is the class of the module pass.
class Pass<string name, string help> {
  string Name = name;
  string Help = help;
}

def REFUTE_PASS : Table<"Pass", ["Name", "Help"]>;

def : Page<"Pass", [{# Passes

`refute-opt.so` adds module passes to `opt`. They change no IR, and can be mixed
with any other pass. The plugin and the command take such a pipeline in their
`passes` option, whose default is `function(mem2reg),refute-verify`.

```sh
clang-22 -g -O0 -Xclang -disable-O0-optnone -c -emit-llvm stats.c
opt-22 -load-pass-plugin=build/lib/refute-opt.so -disable-output \
  -passes='function(sroa),refute-verify<level=state>' stats.bc
```

{{#Rows}}
- `{{Name}}`: {{Help}}.
{{/Rows}}

A printer takes [options](options.md) as `print<refute-verdict;level=state>`.
`opt` splits a pipeline at every comma, so repeat an option to give it a list:
`checks=+overflow;checks=-shift`. Passes with equal options share their analysis
until another pass changes the IR.

## What IR cannot tell

In `opt`, names, types and places come from debug information.

- Without it, arguments are named `arg1`, `arg2` and so on, integers are shown
  as signed, only the known assert handlers mark an assert, and no branch is
  reported dead.
- The text of a condition is rebuilt from the IR, with `...` for what has no name.
- A `sizeof` or a macro that Clang folded to a number looks like a literal, so a
  portability test may be reported as a dead branch.
- Suppressions and warning flags are not seen. Headers below `/usr/include`,
  `/usr/local/include` and `/usr/lib` count as system headers.
- The IR tells which header declares a function only for member functions, which
  limits the rule [`internal-function`](levels.md#internal-function). It does not
  tell that an enumerator is the size of an array, so
  [`count-enumerator`](levels.md#count-enumerator) never applies.
- An optimisation may remove a failure, since that is undefined behaviour. So run
  `refute-verify` first. An optimisation may also move a shift or an address
  computation above the test that guards it, so these give no warning if their
  result may go unused.
}]>;

def VerifyPass : Pass<"refute-verify",
  "Report counterexamples and dead branches. Takes options as "
  "`refute-verify<NAME=VALUE;NAME>`">;
def CensusPrinterPass : Pass<"print<refute-census>",
  "Print each function's obligations">;
def TracePrinterPass : Pass<"print<refute-trace>",
  "Print the sites, calls and loops that a symbolic run of each function meets">;
def SummaryPrinterPass : Pass<"print<refute-summary>",
  "Print each function's preconditions, failure conditions, result and effects">;
def VerdictPrinterPass : Pass<"print<refute-verdict>",
  "Print each function's verdict and the outcome of each obligation">;
