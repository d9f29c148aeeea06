// Unknown code may leave a pointer as it is, and so mends no flaw of it.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s

#include <stdio.h>
#include <stdlib.h>

struct state {
  FILE *stream;
  char *text;
};
void note(int);

// CHECK: 'null_stream' is undecided: null
int null_stream(struct state *s) {
  s->stream = NULL;
  note(1);
  return fclose(s->stream);
}

// CHECK: 'tested_stream' is verified
int tested_stream(struct state *s) {
  s->stream = fopen("log", "w");
  if (!s->stream)
    return 0;
  note(1);
  return fclose(s->stream);
}

// CHECK: 'frees_local' is undecided: lifetime
void frees_local(struct state *s, int is_big) {
  char small[8];
  s->text = is_big ? malloc(80) : small;
  note(1);
  free(s->text);
}

// CHECK: 'frees_block' is verified
void frees_block(struct state *s) {
  s->text = malloc(80);
  note(1);
  free(s->text);
}

// CHECK: 'returns_local' is undecided: lifetime
char *returns_local(struct state *s) {
  char small[4] = "x";
  s->text = small;
  note(1);
  return s->text;
}

// An element that a loop has stored keeps its flaw too.
// CHECK: 'frees_literal' is refuted: lifetime
void frees_literal(int n) {
  char **all = n >= 300 && n <= 1000 ? calloc(n, sizeof *all) : NULL;
  if (!all)
    return;
  for (int i = 0; i < n; i++)
    all[i] = "x";
  free(all[5]);
}

// CHECK: 'tested_later' is verified
void tested_later(struct state *s) {
  s->stream = fopen("log", "w");
  note(1);
  if (s->stream)
    fclose(s->stream);
}

// CHECK: 'on_either_path' is undecided: lifetime
void on_either_path(struct state *s, int is_loud) {
  char small[8];
  s->text = small;
  note(1);
  if (is_loud)
    note(2);
  free(s->text);
}
