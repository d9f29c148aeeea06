// What a library call or a caller may do unseen is neither proved nor reported.
//
// RUN: %refute_cxx -fsyntax-only %s 2>&1 | count 0
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <array>
#include <cstdlib>
#include <sys/socket.h>

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on memory that may have changed
int maybe_errno(int *e, const char *text) {
  *e = 1;
  strtol(text, nullptr, 10);
  return 1 / (*e - 34);
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int not_errno(long *e, const char *text) {
  *e = 1;
  strtol(text, nullptr, 10);
  return 1 / (*e - 34);
}

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on a value that is undefined or not modelled
int truncated(int fd) {
  char data[8];
  return 1 / (recv(fd, data, 8, MSG_TRUNC) <= 8);
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int counted(int fd) {
  char data[8];
  return 1 / (recv(fd, data, 8, 0) <= 8);
}

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: bounds at {{.*}} has neither a proof nor a witness
int decayed(std::array<int, 4> &v, int i) { return ((int *)&v)[i]; }

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int guarded(std::array<int, 4> &v, unsigned i) { return i < 4 ? v[i] : 0; }
