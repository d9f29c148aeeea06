// The statistics count the sites that are not constant, by kind and outcome.

// RUN: %refute --verdicts --statistics %s -- 2>&1 | FileCheck %s

// CHECK: "varying.access.proved":1,"varying.array.proved":1,"varying.array.undecided":1,"varying.shift.proved":1}

void *malloc(__SIZE_TYPE__);
int table[8];
extern int chosen;

int declared(int i) { return table[i & 7] + table[chosen] + table[0] / 2; }

int shifted(int n) { return 1 << (n & 15); }

char *allocated(unsigned char n) {
  char *block = malloc(n + 300);
  if (block)
    block[n] = 0;
  return block;
}
