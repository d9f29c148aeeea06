// RUN: %emit_ir %s > %t.ll
// RUN: %refute_opt -disable-output -passes="function(sroa),refute-verify" %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_opt -disable-output -passes=refute-verify %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <array>

namespace shop {
class Till {
  int share(int n) { return 100 / n; }

public:
  int fixed();
  int split(int people);
};

// A private function is judged through its callers.
int Till::fixed() { return share(4); }

// CHECK: warning: {{.*}} division by zero when people = 1
// CHECK: note: {{.*}} failing call: shop::Till::split({{.*}}people = 1)
int Till::split(int people) { return 100 / (people - 1); }
} // namespace shop

// A failure in a system header is reported at the user's line.
// CHECK: warning: {{.*}}roles.cpp:[[@LINE+3]]:{{.*}} when day = 7 [refute-bounds]
int load(unsigned char day) {
  std::array<int, 7> hours = {};
  return hours[day];
}
