// Data from outside is named by the call that brings it in.
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#include <stdio.h>
#include <stdlib.h>

struct header { unsigned short version, lanes; };

// CHECK: warning: division by zero when 'atoi' returns 12 [
int parsed(const char *text) { return 1 / (atoi(text) - 12); }

// CHECK: warning: division by zero when 'scanf' sets n = 4294967295 [
// CHECK: note: assuming 'scanf' returns 1
unsigned scanned(void) {
  unsigned n;
  return scanf("%u", &n) == 1 ? 1 / (n + 1) : 0;
}

// CHECK: warning: division by zero when 'fread' sets head.lanes = 0 [
// CHECK: note: assuming 'fread' sets head.version = 2
int record(FILE *in) {
  struct header head;
  if (fread(&head, sizeof head, 1, in) != 1 || head.version != 2)
    return 0;
  return 8 / head.lanes;
}

// No text that starts so spells zero.
int checked(const char *text) {
  return text[0] >= '1' && text[0] <= '9' ? 1 / atoi(text) : 0;
}

int fixed(void) {
  char text[] = "25";
  return 1 / atoi(text);
}
