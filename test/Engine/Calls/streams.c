// Reads are free only where they yield new data.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -D_GNU_SOURCE %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -D_GNU_SOURCE %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

int table[256];

// CHECK: :[[@LINE+1]]:{{.*}} warning: index -1
int fresh(FILE *f) { return table[getc(f)]; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: index -1
int after_seek(FILE *f) { fseek(f, 8, SEEK_SET); return table[getc(f)]; }
int peeked(FILE *f) { int c = getc(f); if (c == EOF) return 0; ungetc(c, f); return table[getc(f)]; }
int reread(FILE *f) { if (getc(f) <= 0) return 0; fseek(f, -1, SEEK_CUR); return 9 / getc(f); }
int ended(void) { return getchar() == EOF ? 9 / (getchar() - 5) : 0; }
int reseeded(void) { srand(1); int a = rand(); srand(1); return 9 / (a - rand() + 1); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int written(const char *text, size_t n) { return write(1, text, n) < 1 ? 0 : 9 / n; }

int received(int fd) {
  char a, b;
  if (recv(fd, &a, 1, MSG_PEEK) != 1 || !a || recv(fd, &b, 1, 0) != 1)
    return 0;
  return 9 / b;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: bounds at {{.*}} depends on a value that is undefined or not modelled
int truncated(int fd) {
  char text[8];
  ssize_t n = recv(fd, text, 7, MSG_TRUNC);
  return n < 0 ? 0 : (text[n] = 0);
}

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on what 'printf' gives
int any_format(const char *format) { int n = 1; printf(format, &n); return 9 / n; }

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on what 'printf' gives
int long_count(void) { long n = 1; printf("%ln", &n); return 9 / n; }
int pushed(FILE *f) { ungetc('a', f); return 9 / getc(f); }
int seeded(void) { srand(1); return 9 / rand(); }
int own_file(FILE *f) { fputc(7, f); rewind(f); return 9 / getc(f); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
int skipped(FILE *f) { getc(f); fseek(f, 8, SEEK_CUR); return 9 / getc(f); }
int same_place(int fd) {
  char a, b;
  return pread(fd, &a, 1, 0) == 1 && a && pread(fd, &b, 1, 0) == 1 ? 9 / b : 0;
}
