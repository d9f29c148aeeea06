// An array that begins a static struct has the address of the struct, and still
// ends where it is declared to.

// RUN: %refute_cc -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -xc++ %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <string.h>

static struct line {
  char text[20];
  int length;
} line, lines[2];
static struct line *const current = &line;

void fill(unsigned n) {
  if (n <= 21)
    // CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}}n = 21 [refute-bounds]
    memset(line.text, 0, n);
}

void fill_rest(unsigned n) {
  if (n <= 17)
    // CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}}n = 17 [refute-bounds]
    memset(&lines[1].text[4], 0, n);
}

void end(unsigned n) {
  char *p = current->text;
  if (n <= 20)
    // CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}}n = 20 [refute-bounds]
    p[n] = 0;
}

void fill_safely(unsigned n) {
  static char *start = line.text;
  if (n <= 20)
    memset(line.text, *start, n);
}

void clear_all(unsigned n) {
  if (n <= sizeof line)
    memset(&line, 0, n);
}
