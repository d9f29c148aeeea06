//===- Levels.td - What a failure may need -----------------*- tablegen -*-===//

def Argument : Rule<"argument",
    "the failing value comes from an argument"> {
  let Description =
    "At `level=outside`, arguments are not free. A test of the function that "
    "forces the failing value is still reported.";
  let Silent =
    "// With: level=outside\n"
    "int mean(int sum, int n) { return sum / n; }";
  let Reported =
    "// With: level=outside\n"
    "int mean(int sum, int n) { return n ? 0 : sum / n; }";
}

def State : Rule<"state",
    "the failing value comes from memory at entry"> {
  let Description =
    "Below `level=state`, memory at entry may steer the path, with a note "
    "such as `assuming c->on = 1`, but may not give the failing value. To "
    "choose a constant is to compute it: with `d = c->on ? 0 : 4`, `x / d` is "
    "state.";
  let Silent =
    "struct config { int on, rate; };\n"
    "int f(struct config *c) { return 100 / c->rate; }";
  let Reported =
    "struct config { int on, rate; };\n"
    "int f(struct config *c, int n) { return c->on ? 100 / n : 0; }";
}

def NoSetUp : Rule<"no-set-up",
    "the state is zero only until a call sets it"> {
  let Description =
    "To forget a set-up call is misuse. A [sequence of calls](state.md) is "
    "reported if it computes the zero, if the value is a counter, or if a "
    "test of the state is meant to prevent it.";
  let Silent =
    "static int rate;\n"
    "void set_rate(int r) { if (r > 0) rate = r; }\n"
    "int period(void) { return 1000 / rate; }";
  let Reported =
    "static int rate = 1;\n"
    "void set_rate(int r) { if (r >= 0) rate = r; }\n"
    "int period(void) { return 1000 / rate; }";
}

def UntestedState : Rule<"untested-state",
    "the calls that lead there test no limit"> {
  let Description =
    "A stack that never tests its depth leaves that to its callers. A "
    "[sequence of calls](state.md) that ends in a bad index, shift count or "
    "assert is reported if one of the calls tests the value on that side, and "
    "lets it through.";
  let Silent =
    "static int stack[8], depth;\n"
    "void push(int x) { stack[depth++] = x; }";
  let Reported =
    "static int stack[8], depth;\n"
    "void push(int x) { if (depth != 9) stack[depth++] = x; }";
}

def StateQuery : Rule<"state-query",
    "callers are offered a test of that state"> {
  let Description =
    "If a function only reads the state and tests none of it, and another one "
    "answers yes or no about just that state, as `empty()` or `done()` does, "
    "then callers are expected to ask first.";
  let Silent =
    "static unsigned sum, count;\n"
    "void add(unsigned x) { sum += x, count++; }\n"
    "int is_empty(void) { return count == 0; }\n"
    "unsigned mean(void) { return sum / count; }";
  let Reported =
    "static unsigned sum, count;\n"
    "void add(unsigned x) { sum += x, count++; }\n"
    "unsigned mean(void) { return sum / count; }";
}

def UnknownResult : Rule<"unknown-result",
    "the failing value comes from code that was not seen"> {
  let Description =
    "What a function without a body returns or may have stored is free at no "
    "level. Nor is the result of a callee that is too large to enter. "
    "[Modelled functions](models.md) are known.";
  let Silent =
    "int rate(void);\n"
    "int f(void) { return 100 / rate(); }";
  let Reported =
    "#include <stdio.h>\n"
    "int f(void) { return 100 / getchar(); }";
}

def LoopBound : Rule<"loop-bound",
    "what ends or feeds the loop is above the level"> {
  let Description =
    "A loop's variable comes from its start, its step and the tests that end "
    "the loop, and has the highest level among those.";
  let Silent =
    "int a[4], length;\n"
    "void f(void) { for (int i = 0; i < length; i++) a[i] = 0; }";
  let Reported =
    "int a[4];\n"
    "void f(int length) { for (int i = 0; i < length; i++) a[i] = 0; }";
}

def MixedTest : Rule<"mixed-test",
    "a test ties the failing value to state or to unknown code"> {
  let Description =
    "An input above the level may not be compared with the failing value, or "
    "with anything that is compared with it. The test may be what keeps the "
    "value in range.";
  let Silent =
    "struct config { int on, rate; };\n"
    "int f(struct config *c, int n) { return n > c->rate ? 100 / n : 0; }";
  let Reported =
    "struct config { int on, rate; };\n"
    "int f(struct config *c, int n) { return c->rate > 1 ? 100 / n : 0; }";
}

def StructArgument : Rule<"struct-argument",
    "the failing value is a field of an argument"> {
  let Description =
    "Fields count as state, even where their struct is passed by value.";
  let Silent =
    "struct config { int on, rate; };\n"
    "int f(struct config c) { return 100 / c.rate; }";
  let Reported =
    "int f(int on, int rate) { return 100 / rate; }";
}

def EnumRange : Rule<"enum-range",
    "an enum argument would be none of its enumerators"> {
  let Description =
    "Such an argument counts as state.";
  let Silent =
    "enum side { LEFT, RIGHT };\n"
    "int margins[2];\n"
    "int f(enum side s) { return margins[s]; }";
  let Reported =
    "enum side { LEFT, RIGHT, TOP };\n"
    "int margins[2];\n"
    "int f(enum side s) { return margins[s]; }";
}

def CountEnumerator : Rule<"count-enumerator",
    "the failing enumerator only counts the others"> {
  let Description =
    "An enumerator counts the others if the file, or a header of it, uses it "
    "as the size of an array or a `std::array`. As an argument that breaks a "
    "subscript or an assert, it counts as state.";
  let Silent =
    "enum side { LEFT, RIGHT, SIDES };\n"
    "int margins[SIDES];\n"
    "int f(enum side s) { return margins[s]; }";
  let Reported =
    "enum side { LEFT, RIGHT, SIDES };\n"
    "int margins[2];\n"
    "int f(enum side s) { return margins[s]; }";
}

def OpenEndedArray : Rule<"open-ended-array",
    "the array ends a struct, which may be allocated larger"> {
  let Description =
    "An index beyond the last member of a struct is reported only if the "
    "function's tests keep it from going more than one past the end. They "
    "then show that the array is as long as it is declared.";
  let Silent =
    "struct row { int n, cells[4]; };\n"
    "int f(struct row *r, unsigned i) { return r->cells[i]; }";
  let Reported =
    "struct row { int n, cells[4]; };\n"
    "int f(struct row *r, unsigned i) { return i <= 4 ? r->cells[i] : 0; }";
}

def WrappedSize : Rule<"wrapped-size",
    "the size of the block wraps around, and no outside data drives it"> {
  let Description =
    "A sum or a product that gives the size of an allocation is taken not to "
    "wrap around, unless outside data has a part in it or the level is `state`.";
  let Silent =
    "#include <stdlib.h>\n"
    "char *terminated(size_t n) {\n"
    "  char *p = malloc(n + 1);\n  if (p)\n    p[n] = 0;\n  return p;\n}";
  let Reported =
    "#include <stdio.h>\n#include <stdlib.h>\n"
    "char *terminated(FILE *in) {\n"
    "  size_t n;\n"
    "  char *p = fread(&n, sizeof n, 1, in) ? malloc(n + 1) : 0;\n"
    "  if (p)\n    p[n] = 0;\n  return p;\n}";
}

def UnsetArgument : Rule<"unset-argument",
    "an EK9 argument would have to be unset"> {
  let Description =
    "An unset argument counts as state, as a null pointer does, unless the "
    "function tests for it.";
  let Language = "ek9";
  let Silent =
    "#!ek9\n"
    "defines module example\n"
    "  defines function\n"
    "    positive() as pure\n"
    "      -> x as Integer\n"
    "      require x > 0\n"
    "    f() as pure\n"
    "      -> n as Integer\n"
    "      if n <= 0\n"
    "        assert true\n"
    "      else\n"
    "        positive(n)";
  let Reported =
    "#!ek9\n"
    "defines module example\n"
    "  defines function\n"
    "    positive() as pure\n"
    "      -> x as Integer\n"
    "      require x > 0\n"
    "    f() as pure\n"
    "      -> n as Integer\n"
    "      if n < 0\n"
    "        assert true\n"
    "      else\n"
    "        positive(n)";
}

def UnmodelledTest : Rule<"unmodelled-test",
    "the path depends on EK9 code that is not modelled"> {
  let Description =
    "What such code gives is not free, so no witness may need it to steer the "
    "path.";
  let Language = "ek9";
  let Silent =
    "#!ek9\n"
    "defines module example\n"
    "  defines function\n"
    "    f()\n"
    "      -> n as Integer\n"
    "      <- r as Integer: 0\n"
    "      if \"a\" contains \"b\"\n"
    "        r: 100 / n";
  let Reported =
    "#!ek9\n"
    "defines module example\n"
    "  defines function\n"
    "    f()\n"
    "      -> n as Integer\n"
    "      <- r as Integer: 0\n"
    "      if n < 5\n"
    "        r: 100 / n";
}
