// Under -save-temps the plugin sees preprocessed text. Findings point at the
// original file, and no branch is called dead, since macros can't be told.

// RUN: %same_output clang -c -save-temps %s | FileCheck %s --implicit-check-not=refute-

// CHECK: status 0
// CHECK: save-temps.c:[[@LINE+1]]:50: warning: division by zero when count = 0 [refute-div-zero]
int average(int total, int count) { return total / count; }

int grade(int x) {
  if (x > 10)
    if (x < 5)
      return 1;
  return 0;
}
