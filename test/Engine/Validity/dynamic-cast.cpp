// A cast that fails gives null, which only a test rules out.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

struct Shape { virtual int corners(); };
struct Square : Shape { int side = 2; };

// CHECK: 'untested' is undecided: null
int untested(int n) {
  Shape plain;
  Square square;
  return dynamic_cast<Square *>(n == 3 ? &plain : &square)->side;
}

// CHECK: 'tested' is verified:
int tested(Shape *shape) {
  Square *square = dynamic_cast<Square *>(shape);
  return square ? square->side : 0;
}
