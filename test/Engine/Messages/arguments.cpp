// Arguments are spelled by their source types, whatever the ABI makes of them.
// DEFINE: %{check} = %refute_cxx -fsyntax-only %arg-level=state %s
// RUN: %{check} --target=x86_64-linux-gnu 2>&1 | FileCheck %s
// RUN: %{check} --target=i386-linux-gnu 2>&1 | FileCheck %s
// RUN: %{check} --target=powerpc64-linux-gnu 2>&1 | FileCheck %s

enum class Mode { Off, On };
struct Point { int x, y; };
struct Large { long long values[8]; int count; };

// CHECK: warning: division by zero when mode = Mode::On, strict = true and n = 4294967295 [
// CHECK: note: failing call: scalars(mode = Mode::On, strict = true, n = 4294967295, log = _)
unsigned scalars(Mode mode, bool strict, unsigned n, char *log) {
  return mode == Mode::On && strict ? 1 / (n + 1) : 0;
}

// CHECK: warning: division by zero when p.y = 7 [
// CHECK: note: failing call: small(p = {{{(.x = 0, )?}}.y = 7})
int small(Point p) { return 1 / (p.y ^ 7); }

// CHECK: warning: division by zero when l.count = -2 [
int large(Large l) { return 1 / (l.count + 2); }

// CHECK: warning: division by zero when n = 3 [
// CHECK: note: failing call: reference(n = 3)
int reference(const int &n) { return 1 / (n - 3); }
