// A sequence of calls from the start of the program, beside its safe twin. Each
// reproducer makes those calls, and fails.
// RUN: rm -rf %t
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-repro=%t %s 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: sh %S/../../Engine/Reproducers/Inputs/run-all.sh %t | FileCheck %s --check-prefix=NATIVE
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -DMENDED %s 2>&1 | count 0
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-level=outside %s 2>&1 | count 0
// RUN: %refute --format=json %s > %t.json || true
// RUN: tr -d "\n" < %t.json | FileCheck %s --check-prefix=JSON

#include <stdlib.h>

#ifdef MENDED
enum { SLIP = 0 };
#else
enum { SLIP = 1 };
#endif

static char line[300];
static unsigned length;
// CHECK: :[[@LINE+5]]:3: warning: index 300 is outside an array of 300 elements after line_add(0) 300 times
// CHECK: note: failing calls: line_add(0) 301 times
// NATIVE-DAG: statics.c:[[@LINE+3]]:{{.*}} index 300 out of bounds
// JSON: "calls": [ { "arguments": [ "0" ], "function": "line_add", "times": 301 } ]
void line_add(char c) {
  line[length++] = c;
  if (length >= sizeof line + SLIP)
    length = 0;
}

// The state is in a struct that helpers are lent, and takes two kinds of call.
static struct ring {
  unsigned char slots[6], head, tail;
} ring;
static int put(struct ring *r, int byte) {
  unsigned next = (r->head + 1) % 6;
  if (next == r->tail)
    return 0;
  r->slots[r->head] = byte;
  r->head = next;
  return 1;
}
int ring_put(int byte) { return put(&ring, byte); }
void ring_drop(void) {
  if (ring.head != ring.tail)
    ring.tail = (ring.tail + 1) % 6;
}
// CHECK: :[[@LINE+5]]:{{.*}} warning: index -1 is outside an array of 6 elements
// CHECK: note: failing calls: ring_put(0) {{.*}}ring_drop(){{.*}}; ring_newest()
// NATIVE-DAG: statics.c:[[@LINE+3]]:{{.*}} index -1 out of bounds
int ring_newest(void) {
  int at = SLIP ? ring.head - 1 : (ring.head + 5) % 6;
  return ring.head == ring.tail ? -1 : ring.slots[at];
}

// A flag stays set.
static int *sink;
static int is_on;
void attach(void) { sink = calloc(1, sizeof *sink), is_on = sink != 0; }
void detach(void) { sink = 0, is_on &= SLIP; }
// CHECK: :[[@LINE+5]]:{{.*}} warning: null pointer is dereferenced after attach(); detach()
// CHECK: note: failing calls: attach(); detach(); report(0)
// NATIVE-DAG: statics.c:[[@LINE+3]]:{{.*}} null pointer
void report(int value) {
  if (is_on)
    *sink = value;
}

// A pointer moves through an array.
static char text[4], *end = text;
// CHECK: :[[@LINE+4]]:{{.*}} warning: {{.*}}'text'{{.*}} after text_add(0) 4 times
// NATIVE-DAG: in text_add {{.*}}statics.c:[[@LINE+3]]
void text_add(char c) {
  if (end < text + sizeof text + SLIP)
    *end++ = c;
}
