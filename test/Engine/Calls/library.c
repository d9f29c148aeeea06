// What library functions and unentered callees give is neither trusted in a
// proof nor contradicted in a witness.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int table[256], ready;
int is_valid(const char *);

// CHECK: :[[@LINE+1]]:{{.*}} warning: index -1 is outside
int unchecked_end(FILE *f) { return table[getc(f)]; }
int checked_end(FILE *f) {
  int c = getc(f);
  return feof(f) || ferror(f) ? 0 : table[c];
}

int same_variable(void) {
  return getenv("N") && atoi(getenv("N")) > 0 ? 10 / atoi(getenv("N")) : 0;
}

int same_text(const char *s) {
  int x, y = 1;
  if (sscanf(s, "%d", &x) != 1 || !x)
    return 0;
  sscanf(s, "%d", &y);
  return 1 / y;
}

int validated_text(const char *s) { return is_valid(s) ? 10 / atoi(s) : 0; }

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on what 'printf' gives
int stored_count(void) {
  int n = 1;
  printf("%n", &n);
  return 1 / n;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: null at {{.*}} has neither a proof nor a witness
int found_in_array(int i) {
  char text[4] = "ab,";
  text[0] = i | 1;
  return strchr(text, ',')[i];
}

static int *prepared(void) {
  for (int i = 0; i < ready; i++)
    is_valid("");
  return table;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is {{refuted|undecided: bounds at .* has neither a proof nor a witness}}
int returned_array(void) { return prepared()[256]; }

int copied(const char *s) {
  char text[4];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} when strlen(s) = 4
  strcpy(text, s);
  return text[0];
}

int option(int argc, char **argv) {
  int n = 1;
  for (int c; (c = getopt(argc, argv, "n:")) != -1;)
    if (c == 'n')
      n = atoi(optarg);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
  return 10 / n;
}
