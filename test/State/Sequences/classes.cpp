// A sequence of calls on a new object. Each reproducer goes through the real
// constructor, and fails.
// RUN: rm -rf %t
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %arg-repro=%t %s 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: sh %S/../../Engine/Reproducers/Inputs/run-all.sh %t | FileCheck %s --check-prefix=NATIVE
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -DMENDED %s 2>&1 | count 0
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 | FileCheck %s --check-prefix=VERDICT

#ifdef MENDED
constexpr int Slip = 0;
#else
constexpr int Slip = 1;
#endif

namespace ui {
class Range {
public:
  void set(short from, short to) {
    if (from < to + Slip)
      low = from, high = to;
  }
  // CHECK: :[[@LINE+4]]:{{.*}} warning: division by zero after r.set(0, 0)
  // CHECK: note: failing calls: ui::Range r; r.set(0, 0); r.share(0)
  // NATIVE-DAG: classes.cpp:[[@LINE+2]]:{{.*}} division by zero
  // VERDICT: 'ui::Range::share' is refuted
  int share(short x) const { return 100 * (x - low) / (high - low); }

private:
  short low = 0, high = 10;
};
} // namespace ui

// The constructor's argument is the size of a block.
class Queue {
public:
  explicit Queue(unsigned char room) : items(new int[room]), room(room) {}
  ~Queue() { delete[] items; }
  bool push(int item) {
    if (count >= room + Slip)
      return false;
    // CHECK: :[[@LINE+3]]:{{.*}} warning: {{.*}}heap block
    // CHECK: note: failing calls: Queue q(1); q.push(0) 2 times
    // NATIVE-DAG: in Queue::push(int) {{.*}}classes.cpp:[[@LINE+1]]
    items[count++] = item;
    return true;
  }

private:
  int *items;
  int room, count = 0;
};

enum class Speed { Slow = 4, Fast = 40 };
class Prescaler {
public:
  void set(Speed to) {
    if (int(to) < 32 + 16 * Slip)
      shift = int(to);
  }
  // CHECK: :[[@LINE+3]]:{{.*}} warning: shift {{.*}} after p.set({{.*}}Fast)
  // NATIVE-DAG: classes.cpp:[[@LINE+2]]:{{.*}} shift exponent 40
  // VERDICT: 'Prescaler::ticks' is refuted
  unsigned ticks() const { return 1U << shift; }

private:
  int shift = 0;
};
