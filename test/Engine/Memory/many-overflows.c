// A remark tells when it rests on more overflows than it names.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s

// CHECK: 'six' is verified: {{.*}}; and {{[0-9]+}} more such assumption
int six(int x) {
  if (x < 1)
    return 0;
  int a = x + 1, b = a * 3, c = b + x, d = c * 5, e = d + a, f = e * 7;
  return 100 / (f > 0);
}

// CHECK: 'one' is verified: {{.*}}assuming no signed overflow at [[@LINE+1]]:{{[0-9]+}}{{$}}
int one(int x) { return x < 1 ? 0 : 100 / (x + 1 > 0); }
