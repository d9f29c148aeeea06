// -ftime-trace shows what the plugin costs.

// RUN: %refute_cc -c %s -o %t.o -ftime-trace=%t.json -ftime-trace-granularity=0
// RUN: FileCheck %s < %t.json

// CHECK-DAG: "name":"Refute lowering"
// CHECK-DAG: "name":"Refute analysis"

int half(int n) { return n / 2; }
