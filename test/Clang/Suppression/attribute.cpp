// [[clang::suppress]] covers a statement or a declaration, for the checks that
// it names or for all.

// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s %arg-verdicts 2>&1 | FileCheck %s --check-prefix=VERDICT

// VERDICT: remark: 'statement' is refuted
int statement(int n) { [[clang::suppress]] return 1 / n; }
int block(int n) { [[clang::suppress("refute-div-zero")]] { return 1 / n; } }
int variable(int n) { [[clang::suppress("div-zero")]] int r = 1 / n; return r; }
[[clang::suppress]] int function(int n) { return 1 / n; }
[[clang::suppress("refute")]] int declared(int n);
int declared(int n) { return 1 / n; }
struct [[clang::suppress]] Whole { int member(int n) { return 1 / n; } };
namespace [[clang::suppress]] quiet { int inside(int n) { return 1 / n; } }
int gnu_spelling(int n) { __attribute__((suppress)) return 1 / n; }

int lambda(int n) {
  [[clang::suppress]] return [](int k) { return 1 / k; }(n);
}

int arm(int n) {
  if (n > 10) {
    [[clang::suppress("dead-branch")]] if (n < 5) return 1;
  }
  return 0;
}

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
int other_check(int n) { [[clang::suppress("shift")]] return 1 / n; }

int next_statement(int a, int b) {
  [[clang::suppress]] a = 1 / a;
  // CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
  return a / b;
}
