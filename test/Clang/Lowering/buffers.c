// A parameter that is declared as a buffer says so in the private module.

// RUN: %refute_cc -fsyntax-only --target=x86_64-linux-gnu %arg-passes=print %s 2>&1 | FileCheck %s

struct Two { long a, b; };

// CHECK-DAG: @fixed(ptr {{[^,]*}}"refute-holds"="-1,16" %0)
int fixed(int p[static 4]) { return p[0]; }
// CHECK-DAG: @loose(ptr noundef %0)
int loose(int p[4]) { return p[0]; }
// CHECK-DAG: @after_pair(i64 %0, i64 %1, i32 noundef %2, ptr {{[^,]*}}"refute-holds"="2,2" %3)
int after_pair(struct Two t, int n, short p[static n]) { return p[0]; }
// CHECK-DAG: @rows(i32 noundef %0, ptr noundef "refute-holds"="0,12" %1)
int rows(int n, int p[n][3]);
int rows(int n, int (*p)[3]) { return p[0][0]; }
// CHECK-DAG: @computed(i32 noundef %0, ptr noundef %1)
int computed(int n, int p[n + 1]) { return p[0]; }
// CHECK-DAG: declare {{.*}}@unseen(i32 noundef, ptr noundef "refute-holds"="0,1")
void unseen(int n, char p[n]);
void calls(char *p) { unseen(1, p); }
