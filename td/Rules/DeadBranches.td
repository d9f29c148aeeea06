//===- DeadBranches.td - Deliberate dead branches ----------*- tablegen -*-===//

def UnwrittenTest : Rule<"unwritten-test",
    "the test may matter in another use of the same code"> {
  let Description =
    "This rule and the next five are for `dead-branch`. A warning needs two "
    "or more conditions that contradict each other, and an arm that has "
    "statements in it and that nothing else enters.\n\n"
    "A condition does not count if it may matter in another use of the same "
    "code: if it comes from the body of a macro or from preprocessed input, "
    "or depends on a template parameter or on `sizeof`. Nor is an arm "
    "reported that is only dead because of a constant, because of what "
    "today's callers pass, or because arithmetic is assumed not to overflow.";
  let Silent =
    "#define CLAMP(v) if (v < 0) v = 0\n"
    "int f(int n) { if (n < 1) return 1; CLAMP(n); return n; }";
  let Reported =
    "int f(int n) { if (n < 1) return 1; if (n < 0) n = 0; return n; }";
}

def ReleaseFallback : Rule<"release-fallback",
    "the test repeats an assert for release builds"> {
  let Description =
    "A test for the exact opposite of an assert, or of one operand of its "
    "`&&`, is a deliberate fallback for builds without asserts.";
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
    "If `#if` leaves out code between the two tests, the second test may be "
    "needed in the builds that have that code.";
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
    "A function may assign constants to several variables together, and "
    "later test that they match. Such a test is defensive, and not a "
    "mistake.";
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
    "An arm is not reported if it is only dead because a type is too narrow "
    "to hold the value. The type may be wider on another platform, or be "
    "widened later.";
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
    "A test for a result that the callee never returns today is defensive, "
    "and not a mistake.";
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
