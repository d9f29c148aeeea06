// Library calls read and write as many bytes as they really do. The fortified
// forms give the same warnings.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=[refute-
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -O2 -D_FORTIFY_SOURCE=2 \
// RUN:   %s 2>&1 | FileCheck %s --implicit-check-not=[refute-

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// CHECK: :[[@LINE+1]]:{{.*}} warning: in 'strcat', access of 10 bytes at offset 7 is outside {{.*}} of 16 bytes when strlen(s) = 9 [refute-bounds]
void greet(const char *s) { char b[16] = "Hello, "; puts(strcat(b, s)); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: in 'strncat', access of 10 bytes at offset 7 is outside {{.*}} of 16 bytes when strlen(s) = 9 [refute-bounds]
void forgets_zero(const char *s) { char b[16] = "Hello, "; puts(strncat(b, s, sizeof b - strlen(b))); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void greet_briefly(const char *s) { char b[16] = "Hello, "; puts(strncat(b, s, sizeof b - strlen(b) - 1)); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: in 'sprintf', access of 12 bytes at offset 0 is outside {{.*}} of 11 bytes when n = -1000000000 [refute-bounds]
void forgets_sign(int n) { char b[11]; sprintf(b, "%d", n); puts(b); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void decimal(int n) { char b[12]; sprintf(b, "%d", n); puts(b); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: in 'sprintf', access of 9 bytes at offset 0 is outside {{.*}} of 3 bytes when c = -1 [refute-bounds]
void signed_hex(signed char c) { char b[3]; sprintf(b, "%02x", c); puts(b); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void hex(unsigned char c) { char b[3]; sprintf(b, "%02x", c); puts(b); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: index 16 is outside an array of 16 elements when strlen(s) = 16 [refute-bounds]
void trusts_count(const char *s) { char b[16]; b[snprintf(b, sizeof b, "%s", s)] = '\n'; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void tests_count(const char *s) { char b[16]; int n = snprintf(b, sizeof b, "%s", s); if (n >= 0 && n < 16) b[n] = '\n'; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: in 'scanf', access of 9 bytes at offset 0 is outside {{.*}} of 8 bytes when {{.*}} 8{{.*}} [refute-bounds]
void wide_word(void) { char b[8]; if (scanf("%8s", b) == 1) puts(b); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void word(void) { char b[8]; if (scanf("%7s", b) == 1) puts(b); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: in 'fgets', access of 65 bytes at offset 0 is outside {{.*}} of 64 bytes when {{.*}} 64{{.*}} [refute-bounds]
void long_line(FILE *f) { char b[64]; if (fgets(b, 80, f)) puts(b); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void line(FILE *f) { char b[64]; if (fgets(b, sizeof b, f)) puts(b); }

// A line may begin with a zero byte.
// CHECK: :[[@LINE+1]]:{{.*}} warning: index -1 is outside an array of 64 elements when strlen(b) = 0 [refute-bounds]
void chop(FILE *f) { char b[64]; if (fgets(b, sizeof b, f)) b[strlen(b) - 1] = 0; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void chomp(FILE *f) { char b[64]; if (fgets(b, sizeof b, f)) b[strcspn(b, "\n")] = 0; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: index 32 is outside an array of 32 elements when {{.*}}'read' returns 32 [refute-bounds]
void full_reply(int fd) { char b[32]; ssize_t n = read(fd, b, sizeof b); if (n >= 0) b[n] = 0; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: index -1 is outside an array of 32 elements when {{.*}}'read' returns -1 [refute-bounds]
void failed_reply(int fd) { char b[32]; b[read(fd, b, sizeof b - 1)] = 0; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void reply(int fd) { char b[32]; ssize_t n = read(fd, b, sizeof b - 1); if (n >= 0) b[n] = 0; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: in 'strcpy', access of 65 bytes at offset 0 is outside {{.*}} of 64 bytes when {{.*}} = 64 [refute-bounds]
void home(void) { char b[64], *h = getenv("HOME"); if (h) puts(strcpy(b, h)); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void short_home(void) { char b[64], *h = getenv("HOME"); if (h && strlen(h) < sizeof b) puts(strcpy(b, h)); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: in 'time', access of 8 bytes at offset 0 is outside {{.*}} of 4 bytes [refute-bounds]
int narrow_time(void) { int t; time((time_t *)&t); return t; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void date(const struct tm *t) { char b[32]; if (strftime(b, sizeof b, "%F", t)) puts(b); }
