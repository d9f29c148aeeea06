// The files that the plugin reads are dependencies of the object.

// RUN: rm -rf %t && mkdir -p %t/store && cd %t
// RUN: echo 'level: state' > settings
// RUN: touch store/refute-stamp.h
// RUN: %refute_cc -fsyntax-only %arg-write-baseline=known %s
// RUN: %refute_cc -c %s -MD -MF all.d %arg-config=settings %arg-baseline=known %arg-summaries=store 2>&1 | FileCheck %s --check-prefix=STORE
// RUN: FileCheck %s < all.d

// CHECK-DAG: settings
// CHECK-DAG: known
// CHECK-DAG: store/refute-stamp.h

// A build can run before its first scan.
// STORE: warning: refute: 'store' holds no summaries

int half(int n) { return n / 2; }
