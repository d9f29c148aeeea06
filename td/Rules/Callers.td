//===- Callers.td - What is up to the callers --------------*- tablegen -*-===//

def InternalFunction : Rule<"internal-function",
    "an untested index or shift count is up to the callers"> {
  let Description =
    "An internal function may leave range checks to its callers. If an index "
    "or a shift count comes from its arguments and it does not check the "
    "range, the function gets no warning. A caller that passes a bad value "
    "does, even in another file. A zero divisor and a broken assert are "
    "reported as in any function.\n\n"
    "Each of these counts as a range check, so a failure that gets past it "
    "is reported:\n\n"
    "- A comparison of the argument with a constant, by `<`, `<=`, `>` or "
    "`>=`, that rejects only values which would fail. One that chooses "
    "between two valid cases does not count.\n"
    "- Any upper limit on an argument that is unsigned or ends a loop.\n"
    "- Confining the value with `&`, `%` or a choice among constants.\n\n"
    "A function is internal in each of these cases:\n\n"
    "- It has hidden visibility, or is defined in a header.\n"
    "- The option `public=PATTERN,...` is given, and no matching header "
    "declares the function. The patterns are those of "
    "[`exclude`](adoption.md#settings).\n"
    "- That option is not given, several files are scanned, no header under "
    "an `include` folder declares the function, and its own build target "
    "calls it or takes its address. Where C++ code implements a C interface, "
    "a function with C++ linkage is internal even if nothing uses it.\n\n"
    "The last two cases need to know which headers declare the function. So "
    "they do not apply to preprocessed input, and in `opt` they apply only "
    "to member functions.\n\n"
    "A function is never internal if it is marked `visibility(\"default\")` "
    "or `dllexport`, if `entry` names it, or at `level=state`.";
  let Silent =
    "// With: -fvisibility=hidden\n"
    "int scale(int sample, int bits) { return sample >> bits; }";
  let Reported =
    "// With: -fvisibility=hidden\n"
    "int scale(int sample, int bits) { return bits > 32 ? 0 : sample >> bits; }";
}

def UntestedSize : Rule<"untested-size",
    "the size of a container that is not tested is up to the callers"> {
  let Description =
    "A function may expect a [container](cxx.md), span or string argument to "
    "be long enough for an index, an iterator or `front()`. If it does not "
    "test the size, it gets no warning, and a caller that passes too short a "
    "container does. The same goes for an assert that depends only on the "
    "initial size of a container that the function fills.\n\n"
    "The function itself is reported if it tests the size and still fails:\n\n"
    "- A test on the way compares the size with a value that the index is "
    "computed from. This does not apply to a loop that steps over several "
    "elements at a time, whose callers may always pass whole records.\n"
    "- The index is constant, and the tests reject the sizes 0 and 1.";
  let Silent =
    "// With: -xc++\n"
    "#include <vector>\n"
    "int item(const std::vector<int> &v, unsigned i) { return v[i]; }";
  let Reported =
    "// With: -xc++\n"
    "#include <vector>\n"
    "int item(const std::vector<int> &v, unsigned i) {\n"
    "  return i > v.size() ? 0 : v[i];\n}";
}

def Helper : Rule<"helper",
    "the function is judged through its callers"> {
  let Description =
    "A helper is a `static` or private function, one in an anonymous "
    "namespace, or a lambda. It is only checked with the arguments that its "
    "visible callers pass, and a warning has a note for each call on the "
    "way. In a source file that implements a header, inline functions and "
    "the members of classes that no header declares are helpers too.";
  let Silent =
    "static int part(int n) { return 100 / n; }\n"
    "int rate(void);\n"
    "int f(void) { return part(rate()); }";
  let Reported =
    "static int part(int n) { return 100 / n; }\n"
    "int f(int n) { return part(n - 1); }";
}

def Callback : Rule<"callback",
    "the callers of this helper are not in view"> {
  let Description =
    "If a helper's address is taken, or nothing calls it, refute cannot tell "
    "which arguments it gets. They count as state.";
  let Silent =
    "static int part(int n) { return 100 / n; }\n"
    "int (*hook)(int) = part;";
  let Reported =
    "int part(int n) { return 100 / n; }\n"
    "int (*hook)(int) = part;";
}

def NotAnEntry : Rule<"not-an-entry",
    "the option 'entry' leaves the function out"> {
  let Description =
    "`entry=f,g` makes `f` and `g` the only entry points. Other functions "
    "are only checked with the arguments that reach them from those.";
  let Silent =
    "// With: entry=g\n"
    "int f(int n) { return 100 / n; }\n"
    "int g(void) { return 1; }";
  let Reported =
    "// With: entry=g\n"
    "int f(int n) { return 100 / n; }\n"
    "int g(int n) { return f(n); }";
}

def Precondition : Rule<"precondition",
    "the assert is a precondition, which the callers must prove"> {
  let Description =
    "A function assumes its [preconditions](verdicts.md#preconditions). A "
    "call that breaks one is reported.";
  let Silent =
    "#include <assert.h>\n"
    "void f(int n) { assert(n > 0); }";
  let Reported =
    "#include <assert.h>\n"
    "void f(int n) { assert(n > 0); }\n"
    "void g(int n) { f(n); }";
}

def CallInAssert : Rule<"call-in-assert",
    "the call stands inside an assert"> {
  let Description =
    "A call inside an assert is part of what the assert demands. So "
    "arguments that break the callee's precondition there count as state.";
  let Silent =
    "#include <assert.h>\n"
    "int has(int i) { assert(i >= 0); return i < 9; }\n"
    "void f(int i) { assert(has(i)); }";
  let Reported =
    "#include <assert.h>\n"
    "int has(int i) { assert(i >= 0); return i < 9; }\n"
    "int f(int i) { return has(i); }";
}

def LaterAssert : Rule<"later-assert",
    "an assert further down rules the shift count out"> {
  let Description =
    "C code often initialises its variables above its asserts. A bad shift "
    "does not stop the program, so it is not reported if a precondition "
    "further down rules the count out. A division there is reported, because "
    "it traps before the assert is reached.";
  let Silent =
    "#include <assert.h>\n"
    "int f(unsigned n) { int size = 1 << n; assert(n < 9); return size; }";
  let Reported =
    "#include <assert.h>\n"
    "int f(unsigned n) { int size = 64 / n; assert(n > 0); return size; }";
}
