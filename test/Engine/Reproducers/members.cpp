// A reproducer reaches an inline member of a class that it could not construct,
// and a template that is instantiated at the end of the file.
// RUN: rm -rf %t
// RUN: %refute_cxx -fsyntax-only %arg-level=state %arg-repro=%t %s
// RUN: sh %S/Inputs/run-all.sh %t | FileCheck %s

namespace {
int margin;
}
void widen() { ++margin; }

struct Door {
  virtual bool isOpen() const = 0;
};

class Pager {
public:
  int pages(const int &items, const Door &door) const {
    int rest = size - 5;
    // CHECK: members.cpp:[[@LINE+1]]:{{[0-9]+}}: runtime error: division by zero
    return margin == 2 && door.isOpen() ? items / rest : 0;
  }

private:
  Pager();
  const int size;
};

// CHECK: members.cpp:[[@LINE+1]]:{{[0-9]+}}: runtime error: division by zero
template <typename T> T inverse(T n) { return 100 / n; }
short (*instance)(short) = inverse<short>;
