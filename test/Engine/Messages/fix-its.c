// Applying the offered preconditions leaves no warning.
// RUN: %refute_cc -fsyntax-only -fdiagnostics-parseable-fixits %s 2>%t.log
// RUN: FileCheck %s <%t.log
// RUN: %python %S/Inputs/apply-fixes.py %s <%t.log >%t.c
// RUN: %refute_cc -fsyntax-only -Werror %t.c
#define _GNU_SOURCE
#include <stddef.h>

// CHECK: begin 'average' with assert(count != 0);
// CHECK: fix-it:{{.*}}:"\n    assert(count != 0);"
// CHECK: fix-it:{{.*}}:{[[@LINE-3]]:1-[[@LINE-3]]:1}:"#include <assert.h>\n"
int average(int total, int count) {
    return total / count;
}

// CHECK: begin 'scaled' with assert(n != -1234);
static int reciprocal(int x) { return 1000 / x; }
int scaled(short n) { return reciprocal(3 * n + 3702); }

// CHECK: begin 'bit' with assert(n >= 0 && n < 32);
unsigned bit(int n) { return 1u << n; }

// What the function turns away itself stays allowed.
// CHECK: begin 'load' with assert(day != 7);
int load(unsigned char day) {
  static const int loads[7] = {3, 5, 5, 5, 4, 1, 0};
  if (day > 7)
    return 0;
  return loads[day];
}

// One fix covers all that the callee requires.
// CHECK: begin 'pick' with assert(level >= 1 && level < 8);
void abort(void);
#define NEED(condition) do { if (!(condition)) abort(); } while (0)
static int at(int index) { NEED(index >= 0); NEED(index < 7); return index; }
int pick(int level) { return at(level - 1); }

// CHECK: begin 'spread' with assert((high - low) != 0);
size_t spread(size_t low, size_t high) { return 100 / (high - low); }

// CHECK: begin 'moved' with assert(n != 1);
unsigned moved(unsigned n) { n--; return 100 / n; }
