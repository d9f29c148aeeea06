// A pointer argument with its length, and what a verdict requires of callers.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=[refute-
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdint.h>
#include <string.h>

// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 12 is outside 'a' of 12 bytes [refute-bounds]
int fourth(const int a[static 3]) { return a[3]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
int third(const int a[static 3]) { return a[2]; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 0 is outside 'a' of 0 bytes when n = 0 [refute-bounds]
int past_last(size_t n, const int a[n]) { return a[n]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{.*}}; requires 'a' to hold 'n' elements
int last(size_t n, const int a[n]) { return n ? a[n - 1] : 0; }

int past_parity(const int *a, size_t n) {
  int bits = 0;
  for (size_t i = 0; i <= n; i++)
    // CHECK: :[[@LINE+2]]:{{.*}} warning: access of 4 bytes at offset 0 is outside 'a' of 0 bytes when n = 0 [refute-bounds]
    // CHECK: note: assuming 'a' holds 'n' elements
    bits ^= a[i];
  return bits;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{.*}}; requires 'a' to hold 'n' elements
int parity(const int *a, size_t n) {
  int bits = 0;
  for (size_t i = 0; i < n; i++)
    bits ^= a[i];
  return bits;
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 1 byte at offset 3 is outside 'p' of 3 bytes when size = 3 [refute-bounds]
int short_header(const uint8_t *p, size_t size) { return size < 3 ? -1 : p[2] << 8 | p[3]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{.*}}; requires 'p' to hold 'size' bytes
int header(const uint8_t *p, size_t size) { return size < 4 ? -1 : p[2] << 8 | p[3]; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 1 byte at offset 2 is outside 'p' of 2 bytes when size = 2 and p[0] = 1 [refute-bounds]
int trailer(const uint8_t *p, size_t size) { return size < 2 ? -1 : p[1 + p[0]]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{.*}}; requires 'p' to hold 'size' bytes
int checked_trailer(const uint8_t *p, size_t size) { return size < 2 || p[0] >= size - 1 ? -1 : p[1 + p[0]]; }

static void clear(int *a, size_t n) {
  for (size_t i = 0; i < n; i++)
    a[i] = 0;
}

// CHECK: warning: {{.*}}outside {{.*}} of 16 bytes{{.*}}[refute-bounds]
// CHECK: :[[@LINE+1]]:{{.*}} note: failing call: counts_bytes()
int counts_bytes(void) { int a[4]; clear(a, sizeof a); return a[0]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
int counts_items(void) { int a[4]; clear(a, sizeof a / sizeof *a); return a[0]; }

// Nothing tells the sizes of these, so they are up to the callers.
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{.*}}; requires 'a' to hold 8 bytes{{$}}
int first_two(const int *a) { return a[0] ^ a[1]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{.*}}; requires 'a' to hold what the access at [[@LINE+1]]:{{[0-9]+}} needs{{$}}
int get(const int *a, size_t i) { return a[i]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{.*}}; requires 'from' to be a string; requires 'to' to hold what the call at [[@LINE+1]]:{{[0-9]+}} needs{{$}}
void put(char *to, const char *from) { strcpy(to, from); }
