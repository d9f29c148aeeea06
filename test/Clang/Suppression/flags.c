// Each check follows the flag of one of Clang's own warnings.

// DEFINE: %{scan} = %refute_cc -fsyntax-only -fno-caret-diagnostics %s
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --check-prefixes
// RUN: %{scan} -Wno-division-by-zero 2>&1 | %{check}=SHIFT,BOUNDS,DEAD
// RUN: %{scan} -Wno-shift-count-overflow 2>&1 | %{check}=DIV,BOUNDS,DEAD
// RUN: %{scan} -Wno-array-bounds 2>&1 | %{check}=DIV,SHIFT,DEAD
// RUN: %{scan} -Wno-user-defined-warnings 2>&1 | %{check}=DIV,SHIFT,BOUNDS

int table[4];

// DIV: warning: {{.*}} [refute-div-zero]
int divide(int n) { return 1 / n; }
// SHIFT: warning: {{.*}} [refute-shift]
unsigned shift(int n) { return 1U << n; }
// BOUNDS: warning: {{.*}} [refute-bounds]
int subscript(int n) { return table[n]; }
// DEAD: warning: {{.*}} [refute-dead-branch]
int dead(int n) { if (n > 10) { if (n < 5) return 1; } return 0; }
