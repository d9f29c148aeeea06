// In a long file, a compile gives each function less work than the command
// does. Failures that take little are found either way.
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning:
// DEFINE: %{cxx} = %refute_cxx -fsyntax-only -fno-caret-diagnostics
// RUN: seq 2000 | sed 's/.*/int f&() { return &; }/' | cat %s - > %t.cpp
// RUN: %{cxx} %t.cpp 2>&1 | %{check}
// RUN: %{cxx} %t.cpp -fplugin-arg-refute-thorough 2>&1 | %{check} --check-prefixes=CHECK,DEEP
// RUN: not %refute %t.cpp 2>&1 | %{check} --check-prefixes=CHECK,DEEP
// RUN: %{cxx} %s 2>&1 | %{check} --check-prefixes=CHECK,DEEP

#include <stdlib.h>
#include <vector>

static int share(int total, int parts) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when parts = 1
  return total / parts;
}
int others(int parts) { return share(100, parts - 1); }

void doubles(std::vector<int> &v) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} is used after its release
  for (int x : v)
    if (x == 1)
      v.push_back(2);
}

// Without the work to see that `a` is numbered from one, it is no buffer.
double smooth(double *b, double *a, int n) {
  double sum = 0;
#define PASS for (int i = 1; i < n; i++) sum += b[i - 1] * b[i];
  PASS PASS PASS PASS PASS PASS PASS PASS
  for (int i = 1; i <= n; i++)
    sum += a[i];
  return sum;
}

void overruns_late(int *out, int count) {
  int *block = (int *)malloc(100 * sizeof(int)), *next = block;
  if (!block)
    return;
  for (int i = 0; i < count; ++i) {
    out[i] += out[i + 1] * i;
    // DEEP: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 400 {{.*}} when count = 100
    *next = i;
    next += 1 + (i == 7);
  }
  free(block);
}
