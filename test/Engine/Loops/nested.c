// A counter that an inner loop moves keeps its bound from one round to the next.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
void ring(int n, int m) {
  int slots[16], k = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      slots[k] = j;
      k = k == 15 ? 0 : k + 1;
    }
}

// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
void skips(int n, int m) {
  int slots[16], k = 0;
  for (int i = 0; i < n; i++, k++)
    for (int j = 0; j < m; j++) {
      // CHECK: :[[@LINE+1]]:{{.*}} warning: index 16
      slots[k] = j;
      k = k == 15 ? 0 : k + 1;
    }
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int digits(unsigned n) {
  char text[10];
  int count = 0;
  for (; n; n /= 10)
    text[count++] = '0' + n % 10;
  return count;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
int too_many_digits(unsigned n) {
  char text[9];
  int count = 0;
  for (; n; n /= 10)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: index 9 {{.*}} when n = 1000000000
    text[count++] = '0' + n % 10;
  return count;
}
