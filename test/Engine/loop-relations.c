// Proofs find how the variables of a loop are related. None of these loops is
// short enough to unroll, and each has a twin that overruns its array.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts -DSPARE=0 %s 2>&1 | FileCheck %s
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts -DSPARE=-1 %s 2>&1 | FileCheck %s --check-prefix=SHORT --implicit-check-not="is verified:"
// SHORT-COUNT-5: remark:

int next(void);
char text[1016 + SPARE], escaped[2001 + SPARE], merged[2000 + SPARE];
char packed[3001 + SPARE], whole[5001 + SPARE];

// The bound is one of two tests.
// CHECK: 'append' is verified:
void append(void) {
  int out = next() & 15, in = 0;
  while (in < 1000 && next())
    text[out++] = ++in;
  text[out] = 0;
}

// CHECK: 'escape' is verified:
void escape(void) {
  int out = 0;
  for (int in = 0; in < 1000; ++in) {
    if (next())
      escaped[out++] = '\\';
    escaped[out++] = 'a';
  }
  escaped[out] = 0;
}

// CHECK: 'unpack' is verified:
void unpack(void) {
  int out = 0;
  for (int bits = 8000; bits > 0; bits -= 8)
    out += next() ? 3 : 1;
  packed[out] = 0;
}

// CHECK: 'merge' is verified:
void merge(void) {
  int a = 0, b = 0, out = 0;
  while (a < 1000 && b < 1001)
    merged[out++] = next() ? a++ : b++;
}

// CHECK: 'pieces' is verified:
void pieces(void) {
  unsigned done = 0, left = 5000;
  while (left) {
    unsigned count = next();
    if (count > left)
      break;
    done += count;
    left -= count;
  }
  whole[done] = 0;
}
