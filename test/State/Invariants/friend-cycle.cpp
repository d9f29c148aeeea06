// A class template that is its own friend is read once.
// RUN: %refute_cc -fsyntax-only -fplugin-arg-refute-verdicts %s 2>&1 | FileCheck %s --implicit-check-not=crashed

template <typename T> class Share {
  template <typename> friend class Share;
  T parts = 1;

public:
  T of(T whole) const { return whole / parts; }
};

// CHECK: remark: 'one' is verified
int one() { return Share<int>().of(1); }
