// An unset value that goes through the callers' memory is not overlooked, nor is
// a library call that may leave its output unset.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

struct pair {
  int first, second;
};
void note(int);
static int last;

// CHECK: 'in_static' is undecided: the code at [[@LINE+6]]:{{.*}} may store an unset value
int in_static(int n) {
  int unset, count = 0;
  for (int i = 0; i < n; i++) {
    if (last)
      count = 1;
    last = unset;
  }
  return count;
}

// CHECK: 'declared_late' is undecided: uninit
int declared_late(int n) {
  int count = 0, before = 0;
  for (int i = 0; i < n; i++) {
    if (before)
      count = 1;
    int unset;
    before = unset;
  }
  return count;
}

// CHECK: 'across_call' is undecided: the code at [[@LINE+5]]:{{.*}} may store an unset value
int across_call(struct pair *p, int has) {
  int value;
  if (has)
    value = 1;
  p->first = value;
  note(1);
  return p->first ? has : 2;
}

// CHECK: 'only_if_set' is verified
// CHECK-NOT: unset
int only_if_set(struct pair *p, int has) {
  int value;
  if (has)
    value = 1;
  note(0);
  if (has)
    p->first = value;
  note(1);
  return p->first ? has : 2;
}

// CHECK: 'through_alias' is undecided: the code at {{.*}} may store an unset value
int through_alias(int *p, int *q, int has) {
  int value;
  if (has)
    value = 1;
  *q = 1;
  *p = value;
  return *q ? has : 2;
}

// CHECK: 'copied' is verified: {{.*}}assuming that it reads back no unset byte that it stores
int copied(struct pair *p, int n) {
  struct pair half;
  half.first = 1;
  *p = half;
  note(1);
  return p->second ? n : 2;
}

// CHECK: 'is_folder' is verified: {{.*}}assuming 'stat' sets what it is given
int is_folder(const char *path, int n) {
  struct stat status;
  if (stat(path, &status) < 0)
    note(0);
  return S_ISDIR(status.st_mode) ? n : 2;
}

// CHECK: 'second' is verified: {{.*}}assuming 'localtime' at {{.*}} succeeds
int second(time_t when) { return localtime(&when)->tm_sec; }

// CHECK: 'tested_second' is verified
// CHECK-NOT: succeeds
int tested_second(time_t when) {
  struct tm *parts = localtime(&when);
  return parts ? parts->tm_sec : 0;
}

long no_buffer(void) {
  char *line;
  size_t size;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: an unset value from 'line' is read by 'getline'
  return getline(&line, &size, stdin);
}

// CHECK: 'null_buffer' is verified
long null_buffer(void) {
  char *line = NULL;
  size_t size;
  return getline(&line, &size, stdin);
}
