// Names and types come from debug information, with or without promotion.
// RUN: %emit_ir %s > %t.ll
// RUN: %refute_opt -disable-output -passes='function(sroa),refute-verify<level=state>' %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_opt -disable-output -passes='refute-verify<level=state>' %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

enum mode { FAST = 1, IDLE = 7 };
struct size { short width, height; };
typedef unsigned char byte;

// CHECK: warning: {{.*}}names.c:[[@LINE+2]]:47: division by zero when count = 0 [refute-div-zero]
// CHECK-NEXT: note: {{.*}}names.c:[[@LINE+1]]: failing call: mean(total = 0, count = 0)
int mean(int total, int count) { return total / count; }

int guarded(int total, int count) { return count ? total / count : 0; }

// CHECK: warning: {{.*}} when m = IDLE
int rate(enum mode m) { return 100 / (m - IDLE); }

// CHECK: warning: {{.*}} when b = 200
int unsigned_typedef(byte b) { return 100 / (b - 200); }

// CHECK: warning: {{.*}} when on = true
int flag(_Bool on) { return 100 / !on; }

// CHECK: warning: {{.*}} when s.height = 3
int by_value(struct size s) { return 100 / (s.height - 3); }

// CHECK: warning: {{.*}} when from = 4
// CHECK-NEXT: failing call: copied(to = 0, from = 4)
int copied(int to, int from) {
  to = from;
  return 100 / (to - 4);
}
