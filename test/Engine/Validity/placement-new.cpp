// A placement `new` needs its storage, even if it writes nothing.
//
// RUN: %refute_cxx -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <cstdlib>
#include <new>

void released() {
  void *p = malloc(sizeof(int));
  free(p);
  // CHECK: [[@LINE+1]]:{{.*}} warning: a heap block is used after its release
  new (p) int;
}

// CHECK: 'live' is verified
void live() {
  void *p = malloc(4 * sizeof(int));
  if (p)
    new (p) int[4];
  free(p);
}

void small() {
  alignas(int) char room[4 * sizeof(int)];
  // CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}} [refute-bounds]
  new (room) int[5];
}

// CHECK: 'counted' is undecided
void counted(void *room, unsigned n) { new (room) int[n]; }
