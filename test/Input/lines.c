// Numbers in lines of text are solved for as numbers.
//
// RUN: not %refute %s | FileCheck %s --implicit-check-not=warning:

#include <stdio.h>
#include <string.h>

static int pens[600];

int main(void) {
  char line[100];
  int kind, width, pen;
  if (!fgets(line, sizeof line, stdin) || strncmp(line, "#DRAW", 5))
    return 1;
  while (fgets(line, sizeof line, stdin)) {
    if (sscanf(line, "%d %d %d", &kind, &width, &pen) != 3 || pen >= 600)
      continue;
    if (kind == 17 && pen >= 0)
      pens[pen] = width;
    // CHECK: :[[@LINE+3]]:{{.*}} warning: index -{{[0-9]+}} is outside an array of 600 elements
    // CHECK: note: failing command: lines <FILE
    if (kind == 4711)
      pens[pen] = width;
  }
}
