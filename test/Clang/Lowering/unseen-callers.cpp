// A helper that other files can reach is not verified by its callers here.
//
// RUN: %refute_cxx -fsyntax-only -std=c++17 %s 2>&1 | count 0
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -std=c++17 %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided
static int shared(int n) { return 1 / n; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
static int own(int n) { return 1 / n; }
template <typename T> int unused(T n) { return shared(n); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int caller() { return shared(1) + own(1); }

inline auto make() {
  // VERDICT: :[[@LINE+1]]:{{.*}} is undecided
  auto handed = [](int n) { return 1 / n; };
  handed(1);
  return handed;
}

int keep() {
  // VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
  auto kept = [](int n) { return 1 / n; };
  return kept(1);
}

template <typename T> struct Box {
  // VERDICT: :[[@LINE+1]]:{{.*}} is undecided: the template is not instantiated
  template <typename U> int member(U n) { return 1 / n; }
};

class Split {
  // VERDICT: :[[@LINE+1]]:{{.*}} is undecided
  int part(int n) { return 8 / n; }
public:
  int here() { return part(2); }
  int elsewhere();
};

class Befriended {
  friend int peek(Befriended);
  // VERDICT: :[[@LINE+1]]:{{.*}} is undecided
  int part(int n) { return 8 / n; }
public:
  int here() { return part(2); }
};

class Whole {
  // VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
  int part(int n) { return 8 / n; }
public:
  int here() { return part(2); }
};
