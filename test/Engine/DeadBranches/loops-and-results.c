// Loops that can't start, and tests of what a callee returns.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

void use(int);

// CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead: 'x > 5' contradicts
int down(int x) { if (x > 0) return 1; while (x > 5) x--; return x; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead: 'i < n' contradicts
void up(int n) { if (n > 0) return; for (int i = 0; i < n; i++) use(i); }
void starts(int n) { if (n > 1) return; for (int i = 0; i < n; i++) use(i); }
void later(int n) { if (n > 0) return; for (; n < 9; n++) if (n > 5) use(n); }

static int header_size(int kind) { return kind == 1 ? 0 : 99; }
int defensive(int kind) {
  int size = header_size(kind);
  if (size == 99)
    return -1;
  if (size > 4)
    return -2;
  return size;
}
int repeated(int kind) {
  int size = header_size(kind);
  if (size > 4)
    return -1;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead
  if (size > 8)
    return -2;
  return size;
}
