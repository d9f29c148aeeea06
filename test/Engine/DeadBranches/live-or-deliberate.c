// Branches that can run, and those that are no mistake, are not reported.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | count 0

#include <assert.h>
#include <errno.h>
#include <stdlib.h>

void act(void);

void other_operand(int x, int y) {
  if (x > 3)
    if (x < 2 || y)
      act();
}

void changed_by_call(const int *p) {
  if (*p > 0) {
    act();
    if (*p < 0)
      act();
  }
}

void changed_by_alias(int *p, int *q) {
  if (*p > 0) {
    *q = -1;
    if (*p < 0)
      act();
  }
}

void changed_by_device(volatile int *p) {
  if (*p > 0 && *p < 0)
    act();
}

void changed_by_library(const char *text) {
  if (errno == 0) {
    strtol(text, 0, 10);
    if (errno != 0)
      act();
  }
}

void changed_by_loop(int x, int n) {
  if (x > 0)
    for (int i = 0; i < n; i++, x--)
      if (x < 0)
        act();
}

void overflow_test(int x) {
  if (x > 0)
    if (x + 1 < 0)
      act();
}

void by_type(unsigned char c) {
  if (c > 3)
    if (c > 255)
      act();
}

void fallback(const int *p, int n) {
  assert(p && n);
  if (!p)
    return;
  act();
}

void assigned_together(int x) {
  int mode = 0, size = 8;
  if (x & 4) {
    mode = 1;
    size = 16;
  }
  if (mode == 1)
    if (size != 16)
      act();
}

void by_width_of_other(unsigned short count, unsigned long limit) {
  if (count > limit)
    if (limit > 0xffff)
      act();
}

void entered_by_goto(int x) {
  if (x > 5)
    if (x < 3) {
    fail:
      act();
      return;
    }
  if (x == 0)
    goto fail;
}

// Another build has code in between.
int portable(int *status) {
  if (*status)
    return 1;
#ifdef OTHER_SYSTEM
  prepare(status);
#endif
  if (*status)
    return 2;
  return 0;
}
