// A verdict names each signed overflow and conversion that its proof rules out.
// RUN: %refute_cc -fsyntax-only %arg-verdicts %s 2>&1 | FileCheck %s --implicit-check-not=warning:

int table[10];

// CHECK: 'area' is verified{{.*}}assuming no signed overflow at [[@LINE+2]]:{{[0-9]+$}}
int area(int w, int h) {
  return w > 0 && h > 0 ? 100 / (w * h) : 0;
}

// CHECK: 'small_area' is verified{{(: [0-9]+ sites?)?$}}
int small_area(unsigned char w, unsigned char h) {
  return w && h ? 100 / (w * h) : 0;
}

// The counter stops below n, so it can't wrap.
// CHECK: 'counted' is verified{{(: [0-9]+ sites?)?$}}
int counted(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum ^= table[i % 10];
  return sum;
}

// CHECK: 'inclusive' is verified{{.*}}assuming no signed overflow at [[@LINE+3]]:
int inclusive(int n) {
  int sum = 0;
  for (int i = 0; i <= n; i++)
    sum ^= table[i % 10];
  return sum;
}

// The index is safe whatever the sum is.
// CHECK: 'masked' is verified{{(: [0-9]+ sites?)?$}}
int masked(int a, int b) { return table[(a + b) & 7]; }

// CHECK: 'rounded' is verified{{.*}}assuming the conversion at [[@LINE+4]]:{{[0-9]+}} is in range
int rounded(float x) {
  if (x < 0)
    return 0;
  int i = (int)x;
  return i > 9 ? 0 : table[i];
}

// CHECK: 'clamped' is verified{{(: [0-9]+ sites?)?$}}
int clamped(float x) { return x >= 0 && x < 10 ? table[(int)x] : 0; }

// A helper is judged through its caller, and shares what that assumes.
// CHECK: 'share' is verified{{.*}}assuming no signed overflow at [[@LINE+3]]:{{[0-9]+}} in 'per_cell'
// CHECK: 'per_cell' is verified{{.*}}assuming no signed overflow at [[@LINE+2]]:
static int share(int parts) { return 100 / parts; }
int per_cell(int w, int h) { return w > 0 && h > 0 ? share(w * h) : 0; }
