// A stream may write to variables that it was given long before.
//
// RUN: %refute_cc -fsyntax-only %s 2>&1 | count 0
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdio.h>

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on memory that may have changed
int grows(void) {
  char *text;
  size_t size = 0;
  FILE *f = open_memstream(&text, &size);
  if (size != 0)
    return 0;
  fputs("a", f);
  fflush(f);
  if (size > 0)
    return 1;
  size = 0;
  fclose(f);
  return 9 / size;
}
