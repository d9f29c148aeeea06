// Each check says what went wrong, and with which value.
// RUN: %refute_cc -fsyntax-only %arg-checks=+all %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#include <assert.h>

static const int table[3] = {1, 2, 3};

// CHECK: [[@LINE+1]]:{{.*}} warning: shift by -1 is out of range for 64 bits when n = -1 [
unsigned long long bit(int n) { return 1ull << n; }

// CHECK: [[@LINE+1]]:{{.*}} warning: index 3 is outside an array of 3 elements when i = 3 [
int element(unsigned i) { return table[i]; }

// CHECK: [[@LINE+1]]:{{.*}} warning: index 4 is outside an array of 3 elements when i = 4 [
const int *address(unsigned i) { return &table[i]; }

// CHECK: [[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 12 is outside 'table' of 12 bytes when i = 3 [
static int at(const int *p, unsigned i) { return p[i]; }
int through(unsigned i) { return at(table, i); }

// CHECK: [[@LINE+1]]:{{.*}} warning: assertion 'rest < 10' fails when c = 10 [
void digit(unsigned char c) { int rest = c % 11; assert(rest < 10); }

// CHECK: [[@LINE+1]]:{{.*}} warning: division overflows when a = -2147483648 and b = -1 [
int rest(int a, int b) { return b ? a % b : 0; }

// CHECK: [[@LINE+1]]:{{.*}} warning: signed overflow when a = 2147483647 [
int next(int a) { return a + 1; }

// CHECK: [[@LINE+1]]:{{.*}} warning: floating-point division by zero when x = 0 [
double inverse(double x) { return 1 / x; }
