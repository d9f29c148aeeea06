//===- runs.h - One run of generated code -------------------------*- C -*-===//
//
// A program is linked with either inputs.c or states.c, which choose the runs.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_UTILS_MEASURE_DIFFERENTIAL_RUNTIME_RUNS_H
#define REFUTE_UTILS_MEASURE_DIFFERENTIAL_RUNTIME_RUNS_H

#include "sanitizer.h"

enum { MaxOverflows = 32 };

struct Site {
  enum Check Kind;
  int Line;
};

/// How the last run ended, and the overflows that it survived.
extern struct Outcome {
  struct Site End;
  int OverflowCount;
  struct Site Overflows[MaxOverflows];
} Outcome;

/// Whether a signed overflow ends a run.
extern int OverflowFails;

/// Has to be called before the first run.
void catchSignals(void);
/// Runs \p Call to its end or its first failure, and sets `Outcome`.
void attempt(void (*Call)(const void *), const void *Inputs);
int isSameSite(struct Site A, struct Site B);
/// Ends the line.
void printOutcome(const struct Outcome *O);

#endif
