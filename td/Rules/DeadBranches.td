//===- DeadBranches.td - Deliberate dead branches ----------*- tablegen -*-===//

def UnwrittenTest : Rule<"unwritten-test",
    "the test may matter in another use of the same code"> {
  let Description =
    "A dead branch needs two or more conditions that the user wrote to "
    "contradict each other, and an arm with statements in it that nothing "
    "else enters. A condition does not count if it comes from the body of a "
    "macro or from preprocessed input, or depends on a template parameter or "
    "on `sizeof`. Nor does what follows from constants, from who the callers "
    "are, or from the absence of overflow.";
  let Silent =
    "#define CLAMP(v) if (v < 0) v = 0\n"
    "int f(int n) { if (n < 1) return 1; CLAMP(n); return n; }";
  let Reported =
    "int f(int n) { if (n < 1) return 1; if (n < 0) n = 0; return n; }";
}

def ReleaseFallback : Rule<"release-fallback",
    "the test repeats an assert for release builds"> {
  let Description =
    "The exact negation of an assert, or of one operand of its `&&`, is "
    "deliberate.";
  let Silent =
    "#include <assert.h>\n"
    "int f(int n) { assert(n > 0); if (n <= 0) return 1; return n; }";
  let Reported =
    "#include <assert.h>\n"
    "int f(int n) { assert(n > 0); if (n < -5) return 1; return n; }";
}

def OtherBuild : Rule<"other-build",
    "another build has code between the tests"> {
  let Description =
    "The code that this build leaves out may be what the second test is for.";
  let Silent =
    "int f(int *error) {\n"
    "  if (*error) return 1;\n"
    "#ifdef OTHER\n"
    "  prepare(error);\n"
    "#endif\n"
    "  if (*error) return 2;\n"
    "  return 0;\n"
    "}";
  let Reported =
    "int f(int *error) {\n"
    "  if (*error) return 1;\n"
    "  if (*error) return 2;\n"
    "  return 0;\n"
    "}";
}

def MatchingConstants : Rule<"matching-constants",
    "the test checks that constants were assigned together"> {
  let Description =
    "To check that is defensive, and no contradiction that the user wrote.";
  let Silent =
    "int f(int x) {\n"
    "  int mode = 0, size = 8;\n"
    "  if (x & 4) { mode = 1; size = 16; }\n"
    "  if (mode == 1) if (size != 16) return 1;\n"
    "  return 0;\n"
    "}";
  let Reported =
    "int f(int size) {\n"
    "  if (size == 16) if (size != 16) return 1;\n"
    "  return 0;\n"
    "}";
}

def TypeWidth : Rule<"type-width",
    "only the width of a type rules the branch out"> {
  let Description =
    "The type may be wider on another platform, or later.";
  let Silent =
    "int f(unsigned short n, unsigned long limit) {\n"
    "  if (n > limit) if (limit > 0xffff) return 1;\n"
    "  return 0;\n"
    "}";
  let Reported =
    "int f(unsigned long n) {\n"
    "  if (n < 10) if (n > 0xffff) return 1;\n"
    "  return 0;\n"
    "}";
}

def CalleeResult : Rule<"callee-result",
    "the test checks for what a callee never returns"> {
  let Description =
    "It is defensive not to count on the results that a callee has today.";
  let Silent =
    "static int size(int kind) { return kind == 1 ? 0 : 99; }\n"
    "int f(int kind) {\n"
    "  int n = size(kind);\n"
    "  if (n == 99) return -1;\n"
    "  if (n > 4) return -2;\n"
    "  return n;\n"
    "}";
  let Reported =
    "static int size(int kind) { return kind == 1 ? 0 : 99; }\n"
    "int f(int kind) {\n"
    "  int n = size(kind);\n"
    "  if (n > 4) return -1;\n"
    "  if (n > 8) return -2;\n"
    "  return n;\n"
    "}";
}
