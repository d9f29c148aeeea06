// Outside data is followed through read wrappers, magic numbers and logging.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct reader { FILE *in; long position; int swaps; unsigned short channels; };
void log_line(const char *);

static size_t get(struct reader *r, void *to, size_t size) {
  size_t done = fread(to, 1, size, r->in);
  if (done != size && ferror(r->in))
    log_line("read error");
  r->position += done;
  return done;
}
static int skip(struct reader *r, int count) {
  for (char c; count--;)
    if (!get(r, &c, 1))
      return -1;
  return 0;
}
static int expect(struct reader *r, const char *magic) {
  char seen[4];
  for (int i = 0; i < 4; i++)
    if (!get(r, seen + i, 1) || seen[i] == '\n')
      return -1;
  return memcmp(seen, magic, 4);
}

short *table(struct reader *r) {
  unsigned short count;
  if (skip(r, 60) || expect(r, "TABL") || get(r, &count, 2) != 2)
    return 0;
  short *entries = malloc(300 * sizeof *entries);
  for (int i = 0; entries && i < count; i++)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: in 'fread', access of 2 bytes at offset 600 is outside a heap block of 600 bytes when 'fread' sets count =
    get(r, entries + i, 2);
  return entries;
}

short *checked_table(struct reader *r) {
  unsigned short count;
  if (skip(r, 60) || expect(r, "TABL") || get(r, &count, 2) != 2 || count > 300)
    return 0;
  short *entries = malloc(300 * sizeof *entries);
  for (int i = 0; entries && i < count; i++)
    get(r, entries + i, 2);
  return entries;
}

int frames(struct reader *r) {
  if (expect(r, "SND ") || get(r, &r->channels, 2) != 2)
    return 0;
  log_line("header read");
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when 'fread' sets r->channels = 0
  return 4096 / r->channels;
}

void validate(struct reader *);
int validated_frames(struct reader *r) {
  if (expect(r, "SND ") || get(r, &r->channels, 2) != 2)
    return 0;
  validate(r);
  return 4096 / r->channels;
}

// A pointer that a callee moves through a buffer stays in that buffer.
static const char *next_mark(const char *p, size_t left) {
  const char *mark = left < 2 ? 0 : memchr(p, '#', left - 1);
  while (mark && mark[1] == '#')
    mark = (left -= mark + 2 - p) < 2 ? 0 : (p = mark + 2, memchr(p, '#', left - 1));
  return mark;
}
int marked(const char *data, size_t size) {
  const char *mark = size < 8 || data[7] ? 0 : next_mark(data + 8, size - 8);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: access of 1 byte at offset {{.*}} is outside 'data'
  return mark && mark[1] == 'n' ? mark[2] : 0;
}
