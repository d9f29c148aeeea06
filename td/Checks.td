//===- Checks.td - What refute looks for -------------------*- tablegen -*-===//

include "Base.td"

class Check<string name, bit enabled, string summary> {
  string Name = name;
  bit Enabled = enabled;
  string Summary = summary;
  // The Clang warning whose flags and pragmas this check obeys.
  string Follows = "user-defined-warnings";
  // Why it matters, a function that fails it, and that function mended.
  string Explanation;
  string Example;
  string Fix;
}

def REFUTE_CHECK : Table<"Check", ["Name", "Enabled", "Summary", "Follows",
                                   "Explanation", "Example", "Fix"]>;

def : Page<"Check", [{# Checks

Switch checks on and off with `checks=+NAME,-NAME`. In the plugin, each check also
[obeys the flags and pragmas](suppression.md#flags-and-pragmas) of the Clang
warning that it *follows*.

Not every possible failure gets a warning: [levels and rules](levels.md) say which
do. [Models](models.md) lists the library functions whose calls are checked, and
the [glossary](glossary.md) explains the terms.

| Check | Default | Follows | Fails when |
|---|---|---|---|
{{#Rows}}
| [`{{Name}}`](#{{Name}}) | {{#Enabled}}on{{/Enabled}}{{^Enabled}}off{{/Enabled}} | `-W{{Follows}}` | {{Summary}} |
{{/Rows}}
{{#Rows}}

## {{Name}}

{{Explanation}}

This is reported:

```c
{{Example}}
```

This is not:

```c
{{Fix}}
```
{{/Rows}}
}]>;

def DivZero : Check<"div-zero", true, "Integer `/` or `%` by zero"> {
  let Follows = "division-by-zero";
  let Explanation = "Dividing an integer by zero is undefined, and on most "
    "processors it kills the program. Test the divisor, or assert that it is "
    "not zero so that the callers have to prove it.";
  let Example = "int average(int total, int count) { return total / count; }";
  let Fix = "int average(int total, int count) {\n"
    "  return count ? total / count : 0;\n}";
}

def Require : Check<"require", true,
                    "A call breaks the callee's precondition"> {
  let Explanation = "An assert that reads only parameters, what they point "
    "to, globals and constants is a precondition. The function assumes it, and "
    "each caller has to prove it.";
  let Example = "#include <assert.h>\n"
    "int reciprocal(int x) { assert(x != 0); return 1000 / x; }\n"
    "int shifted(short n) { return reciprocal(n - 10); }";
  let Fix = "#include <assert.h>\n"
    "int reciprocal(int x) { assert(x != 0); return 1000 / x; }\n"
    "int shifted(short n) { return n == 10 ? 0 : reciprocal(n - 10); }";
}

def Assert : Check<"assert", true,
                   "An assert that is not a precondition is false"> {
  let Explanation = "An assert on a computed value is a claim of the function "
    "itself, which must hold for every input that its preconditions allow.";
  let Example = "#include <assert.h>\nint digit(unsigned char c) {\n"
    "  int value = c % 11;\n  assert(value < 10);\n  return value;\n}";
  let Fix = "#include <assert.h>\nint digit(unsigned char c) {\n"
    "  int value = c % 10;\n  assert(value < 10);\n  return value;\n}";
}

def Shift : Check<"shift", true,
                  "A shift count is negative or at least the width"> {
  let Follows = "shift-count-overflow";
  let Explanation =
    "A shift by a negative count, or by at least the width of the type, is "
    "undefined. Processors and optimisation levels disagree on its result.";
  let Example = "unsigned mask(unsigned bits) {\n"
    "  return bits > 32 ? 0 : (1u << bits) - 1;\n}";
  let Fix = "unsigned mask(unsigned bits) {\n"
    "  return bits >= 32 ? ~0u : (1u << bits) - 1;\n}";
}

def Bounds : Check<"bounds", true, "An access leaves its object or its array"> {
  let Follows = "array-bounds";
  let Explanation =
    "Covers reads and writes of variables, member arrays, standard "
    "containers, heap blocks and variable-length arrays. The access may be "
    "direct, through any pointer whose target is known, or by a library call "
    "such as `memcpy`. The address one past the end may be formed, but not "
    "used.\n\n"
    "A pointer argument is checked too if its length is known: from its "
    "declaration (`a[n]` or `a[static 4]`), or because the function bounds "
    "its accesses by an integer argument. A note then says which length was "
    "assumed. For any other pointer argument, the callers must provide "
    "enough memory, and one that provides too little is reported.";
  let Example = "static const int days[4] = {90, 91, 92, 92};\n"
    "int length(unsigned quarter) { return quarter > 4 ? 0 : days[quarter]; }";
  let Fix = "static const int days[4] = {90, 91, 92, 92};\n"
    "int length(unsigned quarter) { return quarter > 3 ? 0 : days[quarter]; }";
}

def Null : Check<"null", true, "A null pointer is used as an object"> {
  let Follows = "null-dereference";
  let Explanation =
    "Covers loads, stores, calls through a pointer, member calls, "
    "references, and the pointers that library functions dereference.\n\n"
    "A warning needs a reason to believe that the pointer can be null: the "
    "code sets it to null or tests it for null, or it comes from `fopen`, "
    "`getenv` or a search in a string. An allocation is taken to succeed, "
    "unless the code tests its result or outside data can ask for a huge "
    "block. A pointer argument that is never tested is the callers' "
    "responsibility.";
  let Example = "#include <stdio.h>\n"
    "int first(void) {\n  FILE *f = fopen(\"settings\", \"r\");\n"
    "  return getc(f);\n}";
  let Fix = "#include <stdio.h>\n"
    "int first(void) {\n  FILE *f = fopen(\"settings\", \"r\");\n"
    "  return f ? getc(f) : -1;\n}";
}

def Lifetime : Check<"lifetime", true,
                     "Memory is used after its end, or wrongly released"> {
  let Explanation =
    "The lifetime of a block ends at `free`, `delete` or `realloc`, that of "
    "a stream at `fclose`, and that of a local variable with its scope. "
    "After that, it is a fault to use it, release it again, pass it to "
    "unknown code or return it from an entry point.\n\n"
    "It is also a fault to release anything but the start of a block, or to "
    "use the wrong function: `free` goes with `malloc`, `delete` with `new`, "
    "and `delete[]` with `new[]`. Leaks are not checked.";
  let Example = "#include <stdlib.h>\nstruct node { struct node *next; };\n"
    "void clear(struct node *n) {\n  for (; n; n = n->next)\n    free(n);\n}";
  let Fix = "#include <stdlib.h>\nstruct node { struct node *next; };\n"
    "void clear(struct node *n) {\n"
    "  for (struct node *next; n; n = next) {\n"
    "    next = n->next;\n    free(n);\n  }\n}";
}

def Uninit : Check<"uninit", true, "A value that was never set is relied on"> {
  let Explanation =
    "Local variables and new heap blocks start uninitialised. Copying such a "
    "value or computing with it is not reported. It becomes a fault when it "
    "decides a branch, is used in an address or as a divisor, is passed to a "
    "library function or to unknown code, or is returned from an entry "
    "point. Of the memory that a library function reads, only the first byte "
    "is checked.";
  let Example = "int sign(int x) {\n  int s;\n  if (x > 0)\n    s = 1;\n"
    "  else if (x < 0)\n    s = -1;\n  return s;\n}";
  let Fix = "int sign(int x) {\n  int s = 0;\n  if (x > 0)\n    s = 1;\n"
    "  else if (x < 0)\n    s = -1;\n  return s;\n}";
}

def DeadBranch : Check<"dead-branch", true,
                       "A written arm contradicts earlier conditions"> {
  let Explanation =
    "A branch is dead if earlier conditions rule out its own, so that its "
    "code can never run. Usually one of the conditions is mistyped, or the "
    "branch is left over from older code.";
  let Example = "int grade(int x) {\n  if (x <= 10)\n    return 0;\n"
    "  if (x < 5)\n    return -1;\n  return 1;\n}";
  let Fix = "int grade(int x) {\n  if (x < 5)\n    return -1;\n"
    "  if (x <= 10)\n    return 0;\n  return 1;\n}";
}

def DivOverflow : Check<"div-overflow", false, "`MIN / -1` or `MIN % -1`"> {
  let Explanation = "The quotient does not fit its type. On x86 this kills the "
    "program as a zero divisor does, for the remainder too.";
  let Example = "int rest(int a, int b) { return b ? a % b : 0; }";
  let Fix = "int rest(int a, int b) { return b && b != -1 ? a % b : 0; }";
}

def Overflow : Check<"overflow", false,
                     "Signed `+`, `-`, `*` or negation overflows"> {
  let Explanation =
    "Signed overflow is undefined. Almost any arithmetic on an unchecked "
    "`int` argument can overflow, so this check suits code that claims to "
    "handle the whole range.";
  let Example = "int middle(int a, int b) { return (a + b) / 2; }";
  let Fix = "int middle(int a, int b) { return ((long long)a + b) / 2; }";
}

def FloatDivZero : Check<"float-div-zero", false, "Floating division by zero"> {
  let Explanation = "IEEE 754 defines the result as an infinity or a NaN, "
    "which some code relies on and most code does not expect.";
  let Example = "double mean(double total, int count) { return total / count; }";
  let Fix = "double mean(double total, int count) {\n"
    "  return count ? total / count : 0;\n}";
}
