//===- Validity.td - Null, released and unset values -------*- tablegen -*-===//

def UnwrittenPath : Rule<"unwritten-path",
    "no arm that the function writes leads to the failure by itself"> {
  let Description =
    "This rule is for `null`, `lifetime` and `uninit`, where the failure "
    "lies in the path that is taken and not in one value. Two tests of "
    "inputs that are not free may be related in a way that the function does "
    "not show. In the first example, perhaps `done` is only ever set "
    "together with `ready`. The rule covers tests of state, of results of "
    "unknown code, of the arguments of an internal function, and of whether "
    "a read came up short.\n\n"
    "So a warning needs one place that the author evidently expects to "
    "reach. Such tests may lead there, but from there on the failure must "
    "depend on free inputs alone. The place is one of these:\n\n"
    "- An arm that has statements in it, such as `goto out` in the second "
    "example.\n"
    "- The outcome of a test that finds this very pointer null.\n"
    "- The failing statement itself.\n\n"
    "A missing `else`, the normal end of a loop, and a test in a macro or in "
    "a callee do not count.";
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
    "Much code does not handle a lack of memory, so allocations are taken to "
    "succeed. There are two exceptions:\n\n"
    "- The failing function, or a caller on the way to it, tests the result. "
    "A test that comes after the use counts only if it has an arm for null.\n"
    "- Outside data can ask for a larger block than a witness [may "
    "allocate](limits.md#budgets).";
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
    "A function may raise a reference count, lower it again, and release the "
    "object if it reaches zero. That only happens if the caller held no "
    "reference. So a count that the function raises before a release is "
    "taken to be positive at entry.";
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
