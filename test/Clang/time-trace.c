// -ftime-trace shows what the plugin costs.

// RUN: %refute_cc -c %s -o %t.o -ftime-trace=%t.json -ftime-trace-granularity=0
// RUN: FileCheck %s < %t.json

// CHECK-DAG: "name":"Refute lowering"
// CHECK-DAG: "name":"Refute analysis"

// Under -w it costs nothing.
// RUN: %refute_cc -w -c %s -o %t.o -ftime-trace=%t.json -ftime-trace-granularity=0
// RUN: not grep "Refute lowering" %t.json

int half(int n) { return n / 2; }
