// Heap blocks have the size that was asked for, also through wrappers.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=[refute-
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *copy_short(const char *s) {
  char *p = malloc(strlen(s));
  // CHECK: :[[@LINE+2]]:{{.*}} warning: in 'strcpy', access of 1 byte at offset 0 is outside {{.*}} of 0 bytes when strlen(s) = 0 [refute-bounds]
  // CHECK: :[[@LINE-2]]:{{.*}} note: {{.*}} allocated here
  return p ? strcpy(p, s) : NULL;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
char *copy(const char *s) {
  char *p = malloc(strlen(s) + 1);
  return p ? strcpy(p, s) : NULL;
}

int *one_too_many(unsigned n) {
  int *p = calloc(n, sizeof *p);
  if (!p)
    return NULL;
  for (unsigned i = 0; i <= n; i++)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 0 is outside {{.*}} of 0 bytes when n = 0 [refute-bounds]
    p[i] = 1;
  return p;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
int *ones(unsigned n) {
  int *p = calloc(n, sizeof *p);
  if (!p)
    return NULL;
  for (unsigned i = 0; i < n; i++)
    p[i] = 1;
  return p;
}

char *shrunk(char *old) {
  char *p = realloc(old, 8);
  if (p)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: access of 1 byte at offset 8 is outside {{.*}} of 8 bytes [refute-bounds]
    p[8] = 0;
  return p;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
char *grown(void) {
  char *p = realloc(malloc(8), 16);
  if (p)
    p[8] = 0;
  return p;
}

void *xmalloc(size_t n) {
  void *p = malloc(n);
  if (!p) {
    fputs("out of memory\n", stderr);
    exit(1);
  }
  return p;
}

void *xarray(size_t n, size_t each) {
  if (each && n > SIZE_MAX / each)
    abort();
  return xmalloc(n * each);
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 8 bytes at offset 32 is outside {{.*}} of 32 bytes [refute-bounds]
double *past_array(void) { double *p = xarray(4, sizeof *p); p[4] = 0; return p; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
double *in_array(void) { double *p = xarray(4, sizeof *p); p[3] = 0; return p; }

struct packet { uint64_t size; char data[]; };

// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 1 byte at offset 8 is outside {{.*}} of 8 bytes when n = 0 [refute-bounds]
struct packet *no_room(uint8_t n) { struct packet *p = xmalloc(sizeof *p + n); p->data[n] = 0; return p; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
struct packet *room(uint8_t n) { struct packet *p = xmalloc(sizeof *p + n + 1); p->data[n] = 0; return p; }

struct vector { int *items; size_t capacity; };

static int init(struct vector *v, size_t capacity) {
  v->items = calloc(capacity, sizeof(int));
  v->capacity = capacity;
  return v->items != NULL;
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 16 is outside {{.*}} of 16 bytes [refute-bounds]
void past_field(struct vector *v) { if (init(v, 4)) v->items[v->capacity] = 1; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void in_field(struct vector *v) { if (init(v, 4)) v->items[v->capacity - 1] = 1; }

char *measured_short(int v) {
  char *p = xmalloc(snprintf(NULL, 0, "%d", v));
  // CHECK: :[[@LINE+1]]:{{.*}} warning: in 'sprintf', access of 2 bytes at offset 0 is outside {{.*}} of 1 byte when v = 0 [refute-bounds]
  sprintf(p, "%d", v);
  return p;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
char *measured(int v) {
  char *p = xmalloc(snprintf(NULL, 0, "%d", v) + 1);
  sprintf(p, "%d", v);
  return p;
}

char *trusted_length(FILE *f) {
  uint16_t n;
  if (fread(&n, sizeof n, 1, f) != 1)
    return NULL;
  char *p = xmalloc(256);
  // CHECK: :[[@LINE+2]]:{{.*}} warning: in 'fread', access of 257 bytes at offset 0 is outside {{.*}} of 256 bytes {{.*}}[refute-bounds]
  // CHECK: 'fread' sets n = 257
  return fread(p, 1, n, f) == n ? p : NULL;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
char *record(FILE *f) {
  uint16_t n;
  if (fread(&n, sizeof n, 1, f) != 1)
    return NULL;
  char *p = xmalloc(n);
  return fread(p, 1, n, f) == n ? p : NULL;
}
