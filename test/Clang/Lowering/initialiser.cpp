// The initialiser of a global is scanned as a function without arguments.

// RUN: %refute_cxx -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:

extern "C" int getchar();

// CHECK: [[@LINE+1]]:16: warning: division by zero
int rate = 600 / getchar();

int safe = 600 / (getchar() + 2);

struct Settings {
  // CHECK: [[@LINE+1]]:32: warning: division by zero
  static inline int step = 600 / getchar();
};
