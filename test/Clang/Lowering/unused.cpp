// Every definition is scanned, though the compile itself emits none of these.

// RUN: %refute_cxx -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: llvm-nm %t.o 2>/dev/null | count 0

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when a = 0
inline int free_function(int a) { return 1 / a; }

struct Pager {
  // CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when b = 0
  explicit Pager(int b) : size(1 / b) {}
  // CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when c = 0
  int member(int c) const { return 1 / c; }
  // CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when d = 0
  friend int befriended(Pager, int d) { return 1 / d; }
  int size;

private:
  int judged_through_callers(int e) { return 1 / e; }
};

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when f = 0
__attribute__((nodebug)) inline int without_locations(int f) { return 1 / f; }
