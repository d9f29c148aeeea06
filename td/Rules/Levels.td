//===- Levels.td - What a failure may need -----------------*- tablegen -*-===//

def Argument : Rule<"argument",
    "the failing value comes from an argument"> {
  let Description =
    "At `level=outside`, a failure that needs a certain argument is not "
    "reported, unless the function's own test forces the failing value.";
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
    "Below `level=state`, the failing value must not come from memory at "
    "entry. Such memory may still decide which branches are taken, and a "
    "note then says so, as in `assuming c->on = 1`. A constant that state "
    "selects counts as state too: after `d = c->on ? 0 : 4`, `x / d` is "
    "silent.";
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
    "A caller that forgets a set-up call misuses the module, so a variable "
    "that still has its initial zero gives no warning. A [sequence of "
    "calls](state.md) is reported if one of the calls computes the zero, if "
    "the variable is a counter, or if a test of the state was meant to "
    "prevent the failure and does not.";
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
    "A stack that never tests its depth leaves that to its callers. So a "
    "[sequence of calls](state.md) that ends in a bad index, shift count or "
    "assert is only reported if one of the calls tests the value against a "
    "limit and still lets it through. It must be an upper limit for a value "
    "that is too large, and a lower one for a value that is too small.";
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
    "A module may offer a function such as `empty()` or `done()`, which "
    "answers yes or no about the very state that causes the failure. Callers "
    "are then expected to ask first. This applies only if the failing "
    "function neither changes nor tests the state.";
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
    "At no level may the failing value be one that unknown code returns or "
    "may have stored. The same goes for the result of a callee that is too "
    "large to analyse. [Library functions with a model](models.md) are not "
    "unknown.";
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
    "A loop's variable depends on its start, its step and the tests that end "
    "the loop. It is only free if all of these are constant or free. In the "
    "first example, the bound is a global, which is state.";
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
    "A test that compares the failing value with an input that is not free "
    "may be what keeps the value in range, so a witness must not rely on its "
    "outcome. This carries over to anything else that the failing value is "
    "compared with.";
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
    "The fields of a struct argument count as state, even if it is passed by "
    "value.";
  let Silent =
    "struct config { int on, rate; };\n"
    "int f(struct config c) { return 100 / c.rate; }";
  let Reported =
    "int f(int on, int rate) { return 100 / rate; }";
}

def EnumRange : Rule<"enum-range",
    "an enum argument would be none of its enumerators"> {
  let Description =
    "Callers are expected to pass one of the enumerators. Any other value of "
    "an enum argument counts as state.";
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
    "An enumerator that the file or one of its headers uses as the size of "
    "an array or a `std::array` is taken to be a count of the others, which "
    "callers do not pass. For a subscript or an assert, that value of an "
    "argument counts as state.";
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
    "An array at the end of a struct may have been allocated longer than it "
    "is declared. So an index past its end is only reported if the "
    "function's own test is off by one. Such a test shows that the declared "
    "length is the real one.";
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
    "Nearly every `malloc(n + 1)` is too small for some absurd `n`. So a sum "
    "or a product that gives the size of an allocation is taken not to wrap "
    "around, unless it depends on outside data or the level is `state`.";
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
    "An [EK9](ek9.md) argument that is unset counts as state, as a null "
    "pointer does in C, unless the function tests whether it is set.";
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
    "refute does not know the result of an [EK9](ek9.md) operation that it "
    "does not model, such as `contains`. So a witness must not rely on a "
    "test of that result.";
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
