// What the function itself puts into a stream or the environment is no input.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int preset(void) {
  setenv("N", "4", 1);
  const char *text = getenv("N");
  return text ? 100 / atoi(text) : 0;
}

int set_later(void) {
  const char *text = getenv("N");
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
  int part = text ? 100 / atoi(text) : 0;
  return setenv("N", "4", 1) ^ part;
}

int from_memory(void) {
  FILE *in = fmemopen("7", 1, "r");
  return in ? 100 / getc(in) : 0;
}

int from_pipe(int other) {
  int ends[2];
  char c = 1;
  if (pipe(ends) || write(ends[1], &c, 1) != 1 || read(ends[0], &c, 1) != 1)
    return 0;
  int own = 100 / c;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
  return read(other, &c, 1) == 1 ? own / c : 0;
}
