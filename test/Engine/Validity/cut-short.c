// Where a limit cuts the search for a flaw short, nothing is proved.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s

#include <stdio.h>
#include <stdlib.h>

volatile int tick;
#define X4(x) x x x x
#define X16(x) X4(X4(x))
#define X256(x) X16(X16(x))

// CHECK: 'many_joins' is {{undecided|refuted}}: uninit
int many_joins(void) {
  int a[2];
  X256(if (tick) a[1] = 1;)
  return a[0] ? 1 : 2;
}

// CHECK: 'many_writes' is {{undecided|refuted}}: uninit
int many_writes(unsigned k) {
  char a[256];
  X256(a[tick & 255] = 1; a[tick & 255] = 1;)
  return a[k & 255] ? 1 : 2;
}

// CHECK: 'many_targets' is {{undecided|refuted}}: lifetime
void many_targets(void) {
  static int x;
  int *p = &x;
  X16(if (tick) p = malloc(4); if (tick) p = malloc(4); if (tick) p = malloc(4);)
  free(p);
}

int *blocks[20];
void drop_first(void) { X16(X4(tick = 0;)) free(blocks[0]); }

// CHECK: 'many_blocks' is {{undecided|refuted}}: lifetime
int many_blocks(void) {
  int *p = blocks[0] = calloc(1, 4), i = 1;
  if (!p)
    return 0;
  X16(blocks[i++] = malloc(4);)
  drop_first();
  return *p;
}

// CHECK: 'many_steps' is {{undecided|refuted}}: uninit
int many_steps(int known) {
  char *p, text[40] = "";
  if (known)
    p = text;
  X16(p++; p++;)
  return *p;
}

#define COMMA(x) x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x
static const int one = 1;
static const int *const gapped[17] = {COMMA(&one)};
static const int *const full[16] = {COMMA(&one)};

// CHECK: 'table_with_null' is {{undecided|refuted}}: null
int table_with_null(unsigned i) { return i < 17 ? *gapped[i] : 0; }
// CHECK: 'table_without' is verified
int table_without(unsigned i) { return i < 16 ? *full[i] : 0; }

// CHECK: 'many_directives' is verified: {{.*}}assuming the {{.*}} holds
void many_directives(char *text) {
  printf(X16("%d%d%d%d") "%s", COMMA(1), COMMA(1), COMMA(1), COMMA(1), text);
}
