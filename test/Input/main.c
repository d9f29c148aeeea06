// From `main` to the failure, with a file and a command line as the witness.
//
// RUN: rm -rf %t && not %refute --repro=%t %s | FileCheck %s --implicit-check-not=warning:
// RUN: not sh %t/*-div-zero-*.sh 2>&1 | FileCheck %s --check-prefix=DIVIDES
// RUN: not sh %t/*-bounds-*.sh 2>&1 | FileCheck %s --check-prefix=OVERFLOWS
// RUN: %refute --effort=0 %s | count 0
// RUN: not %refute --effort=much %s 2>&1 | FileCheck %s --check-prefix=EFFORT

// EFFORT: 'much' is no effort

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct format { unsigned channels, bits; };
struct reader { FILE *file; int (*get)(struct reader *, void *, size_t); struct format *format; };

static int from_file(struct reader *r, void *to, size_t size) { return fread(to, 1, size, r->file) == size; }

static unsigned word(struct reader *r) {
  unsigned char b[2];
  if (!r->get(r, b, 2))
    exit(1);
  return b[0] | b[1] << 8;
}

static int find(struct reader *r, const char *wanted) {
  for (char tag[4]; r->get(r, tag, 4); fseek(r->file, word(r), SEEK_CUR))
    if (!memcmp(tag, wanted, 4))
      return 1;
  return 0;
}

static void palette(struct reader *r) {
  unsigned short *safe = malloc(16 * sizeof *safe), *colours = malloc(16 * sizeof *colours);
  unsigned count = word(r);
  for (unsigned i = 0; i < count && i < 16; ++i)
    safe[i] = word(r);
  // CHECK: :[[@LINE+3]]:{{.*}} warning: access of 2 bytes at offset 32 is outside a heap block of 32 bytes
  // OVERFLOWS: heap-buffer-overflow
  for (unsigned i = 0; i < count; ++i)
    colours[i] = word(r);
}

int main(int argc, char **argv) {
  int verbose = 0;
  for (int option; (option = getopt(argc, argv, "v")) != -1;)
    verbose = option == 'v';
  struct format format;
  struct reader r = {optind < argc ? fopen(argv[optind], "rb") : NULL, from_file, &format};
  if (!r.file || !find(&r, "FMT "))
    return 1;
  r.format->channels = word(&r);
  r.format->bits = word(&r);
  if (!format.channels || !find(&r, "DATA"))
    return 1;
  if (format.bits == 4)
    palette(&r);
  printf("%u\n", 1000 / format.channels);
  // CHECK: :[[@LINE+6]]:{{.*}} warning: division by zero when bytes [[BITS:[0-9]+\.\.[0-9]+]] of the file are 00 00
  // CHECK: note: bytes [[BITS]] of the file are read here
  // CHECK: note: failing command: main {{.*}}-v
  // CHECK: note: '{{.*}}' has {{[0-9]+}} bytes: {{.*}}46 4d 54 20
  // DIVIDES: main.c:[[@LINE+2]]:{{.*}} division by zero
  if (verbose)
    printf("%u\n", 1000 / format.bits);
}
