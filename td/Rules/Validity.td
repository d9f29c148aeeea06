//===- Validity.td - Null, released and unset values -------*- tablegen -*-===//

def UnwrittenPath : Rule<"unwritten-path",
    "no arm that the function writes leads to the failure by itself"> {
  let Description =
    "For `null`, `lifetime` and `uninit`, the way to the failure is what makes "
    "it one. Tests of state, of unknown results or of the arguments of an "
    "internal function may agree in ways that the function does not show. So "
    "they may only lead into one place, from which nothing but free inputs lead "
    "on to the failure. That place is an arm with statements in it, an outcome "
    "of a test of the very pointer for null, or the failing statement itself. "
    "A missing `else`, the end of a loop, a macro's test and a callee's are "
    "none. A read that comes short counts as such a test.";
  let Silent =
    "struct task { int ready, done; };\n"
    "int f(struct task *t) {\n  int code;\n  if (t->ready)\n    code = 1;\n"
    "  return t->done ? code : 0;\n}";
  let Reported =
    "struct task { int ready, done; };\n"
    "int f(struct task *t) {\n  int code;\n  if (!t->ready)\n    goto out;\n"
    "  code = 1;\nout:\n  return code;\n}";
}

def AllocationSucceeds : Rule<"allocation-succeeds",
    "the function does not expect the allocation to fail"> {
  let Description =
    "An allocation fails only if the function that fails, or one that leads to "
    "it, tests the result; or if outside data can ask for more than a witness "
    "[may allocate](limits.md). A test after the use must have an arm for null.";
  let Silent =
    "#include <stdlib.h>\n"
    "int *f(void) {\n  int *p = malloc(sizeof *p);\n  *p = 0;\n  return p;\n}";
  let Reported =
    "#include <stdlib.h>\n"
    "int *f(void) {\n  int *p = malloc(sizeof *p);\n  *p = 0;\n"
    "  if (!p)\n    abort();\n  return p;\n}";
}

def HeldReference : Rule<"held-reference",
    "a count that the function has raised would have been zero"> {
  let Description =
    "A function that raises a count, lowers it again and releases the object "
    "at zero is taken to be called with a reference of its caller's. So a count "
    "in memory that the function raises before a release is positive at entry.";
  let Silent =
    "#include <stdlib.h>\n"
    "struct file { int users, size; };\n"
    "int f(struct file *p) {\n  p->users++;\n"
    "  if (--p->users == 0)\n    free(p);\n  return p->size;\n}";
  let Reported =
    "#include <stdlib.h>\n"
    "struct file { int users, size; };\n"
    "int f(struct file *p) {\n"
    "  if (--p->users == 0)\n    free(p);\n  return p->size;\n}";
}
