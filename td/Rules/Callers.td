//===- Callers.td - What is up to the callers --------------*- tablegen -*-===//

def InternalFunction : Rule<"internal-function",
    "an untested index or shift count is up to the callers"> {
  let Description =
    "An index or a shift count that comes from the arguments of an internal "
    "function, and that it does not test, is an inferred precondition: "
    "there is no warning in the function, and one for a caller that breaks "
    "it, in another file too. A zero divisor and a broken assert are "
    "reported as in any function.\n\n"
    "A test is a comparison of an argument with a constant, by `<`, `<=`, "
    "`>` or `>=`, that turns away only values which would fail; one that "
    "picks between two valid cases is none. Any upper limit is a test if "
    "the argument is unsigned or ends a loop. So is confining the value by "
    "`&`, `%` or a choice of constants.\n\n"
    "A function is internal if one of these holds:\n\n"
    "- It has hidden visibility, or is defined in a header.\n"
    "- `public=PATTERN,...` is given, and no header that matches declares "
    "it. Patterns match as those of `exclude` do.\n"
    "- That option is not given, the scan has several files, the function's "
    "own target calls it or takes its address, and no header under an "
    "`include` folder declares it. Where C++ code implements a C interface, "
    "a function with C++ linkage counts so even if nothing uses it.\n\n"
    "It is never internal if it is marked `visibility(\"default\")` or "
    "`dllexport`, if `entry` names it, or at `level=state`. Preprocessed "
    "input does not tell which headers declare a function, and the IR that "
    "`opt` reads does so only for member functions. Otherwise only the first "
    "item applies there.";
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
    "That a [container](cxx.md), a span or a string among the arguments is "
    "long enough for an index, an iterator or `front()` is an inferred "
    "precondition: there is no warning in the function, and one for a caller "
    "that breaks it. So is what a container that the function fills holds at "
    "first, as far as its asserts go.\n\n"
    "The function takes it on itself if a test on the way compares the size "
    "with what the index is computed from, unless a loop steps over several "
    "elements at a time; or, for a fixed index, if its tests turn away the "
    "sizes 0 and 1.";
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
    "A `static`, anonymous-namespace or private function, or a lambda, gets "
    "only the arguments that its visible callers pass, with a note for each "
    "call on the way. In a source file that implements a header, the same "
    "goes for the inline functions and the classes that no header declares.";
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
    "If a helper's address is taken, or nothing calls it, its arguments count "
    "as state.";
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
    "`entry=f,g` makes only `f` and `g` entry points. Other functions are "
    "judged through those.";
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
    "The assert says already that its function must not get there with "
    "arguments that break the precondition of the call. They count as state.";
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
    "C declares its variables before it asserts. A bad shift does not stop "
    "the run, so it is left to the precondition that follows. A division "
    "there is reported, for it traps first.";
  let Silent =
    "#include <assert.h>\n"
    "int f(unsigned n) { int size = 1 << n; assert(n < 9); return size; }";
  let Reported =
    "#include <assert.h>\n"
    "int f(unsigned n) { int size = 64 / n; assert(n > 0); return size; }";
}
