//===- harness.h - What generated code shares with the harness ----*- C -*-===//

#ifndef REFUTE_UTILS_MEASURE_DIFFERENTIAL_HARNESS_H
#define REFUTE_UTILS_MEASURE_DIFFERENTIAL_HARNESS_H

#ifdef __cplusplus
extern "C" {
#endif

struct Case {
  /// Calls the function with the arguments that \p Input stands for.
  void (*Call)(int Input);
  int InputCount;
};

/// All defined by the generated code. A null `Call` ends the cases.
extern const struct Case Cases[];
extern const int LineCount;
extern char Reached[];
extern int LastLine;

#define TRACE(Line) (Reached[Line] = 1, LastLine = (Line))

#ifdef __cplusplus
}
#endif

#endif
