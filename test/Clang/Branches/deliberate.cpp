// Branches that are dead only in this build or instantiation are no mistake.

// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <limits.h>

#define IS_SMALL(n) ((n) < 5)
#define REJECT_SMALL(n) if (n < 5) return 1
enum { Word = sizeof(int), Tracing = 0 };

int macro_condition(int n) { if (n > 10) { if (IS_SMALL(n)) return 1; } return 0; }
int macro_statement(int n) { if (n > 10) { REJECT_SMALL(n); } return 0; }
int size(int n) { if (n > 10) { if (n < Word) return 1; } return 0; }
int limit(int n) { if (n > 10) { if (n < CHAR_BIT) return 1; } return 0; }
int cast(long n) { if (n > 10) { if ((long long)n < 0) return 1; } return 0; }
int option(int n) { if (n > 10) { if (Tracing || n < 5) return 1; } return 0; }
int choice(int n) { if (n > 10) { return n < 5 ? 1 : 2; } return 0; }
int empty_arm(int n) { if (n > 10) { if (n < 5) {} } return 0; }
int for_wswitch(int n) { if (n > 10) switch (n) { case 1: break; } return 0; }

template <int Least> int through_variable(int n) {
  int least = Least;
  if (n > 10) { if (n < least) return 1; }
  return 0;
}
template int through_variable<5>(int);

// CHECK: [[@LINE+1]]:{{.*}} warning: branch is dead
template <class T> T always(T v, int n) { if (n > 10) { if (n < 5) return v; } return 0; }
template int always(int, int);
