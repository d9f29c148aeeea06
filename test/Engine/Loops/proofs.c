// Loops are proved for every number of iterations.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | count 0
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

int bins[100];

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
void counted(int n) {
  for (int i = 0; i < n && i < 100; i++)
    bins[i] = 0;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
void downward(void) {
  for (int i = 99; i >= 0; i--)
    bins[i] = 0;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
void until_equal(void) {
  for (unsigned i = 0; i != 100; i += 2)
    bins[i + 1] = 0;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
void by_pointer(void) {
  for (int *p = bins; p != bins + 100; p++)
    *p = 0;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
void nested(void) {
  for (int i = 0; i < 100; i++)
    for (int j = i; j > 0; j--)
      bins[j - 1] = bins[j];
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
void filtered(const int *v) {
  int kept = 0;
  for (int i = 0; i < 100; i++)
    if (v[i])
      bins[kept++] = i;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
void wrapping(const char *text) {
  for (int at = 0; *text; text++) {
    bins[at] = *text;
    if (++at == 100)
      at = 0;
  }
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int search(int key) {
  int low = 0, high = 99;
  while (low <= high) {
    int middle = (low + high) / 2;
    if (bins[middle] < key)
      low = middle + 1;
    else
      high = middle - 1;
  }
  return low;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
unsigned euclid(unsigned a, unsigned b) {
  while (b) {
    unsigned rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int two_entries(int n, int odd) {
  int i = 0;
  if (odd)
    goto second;
  while (i < 99 && i < n) {
    bins[i] = 0;
  second:
    i++;
  }
  return bins[i];
}
