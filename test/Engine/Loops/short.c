// Counts that cycle, and loops that constants end.
//
// RUN: %refute_cc -fsyntax-only %s 2>&1 | count 0
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
void unpack(const unsigned char *in, unsigned char *out, unsigned width) {
  unsigned shift = (3 - ((width + 3) & 3)) << 1;
  for (unsigned i = 0; i < width; i++) {
    out[i] = *in >> shift & 3;
    shift = shift == 6 ? 0 : shift + 2;
  }
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int escape(const unsigned char *name, const char *rest) {
  char text[24];
  int n = 0;
  for (int i = 0; i < 4; i++) {
    text[n++] = name[i];
    if (name[i] < ' ')
      text[n++] = '!';
  }
  for (int i = 0; rest[i] && n < 23; i++)
    text[n++] = rest[i];
  return text[n] = 0;
}
