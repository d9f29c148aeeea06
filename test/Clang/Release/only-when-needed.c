// The file is parsed again only if a switched-off assert could matter.

// RUN: rm -rf %t && split-file %s %t
// DEFINE: %{trace} = %refute_cc -c -DNDEBUG -o %t/o -ftime-trace=%t/trace -ftime-trace-granularity=0
// RUN: %{trace} %t/ignores.c && not grep "Refute debug parse" %t/trace
// RUN: %{trace} %t/calls.c && grep -q "Refute debug parse" %t/trace

//--- reciprocal.h
#include <assert.h>
static inline int reciprocal(int x) { assert(x); return 1000 / x; }
//--- ignores.c
#include "reciprocal.h"
int half(int n) { return n / 2; }
//--- calls.c
#include "reciprocal.h"
int tenth(void) { return reciprocal(10); }
