//===- Lines.h - Files that are read line by line ---------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_LINES_H
#define REFUTE_LIB_EXPLORE_LINES_H

#include "Coverage.h"
#include "Entry.h"

namespace refute::explore {

/// Whether \p Test asks if a byte of the file is the end of a line.
bool seeksLineEnd(const machine::Tape &Values, const machine::Node &Test);

/// A part of a file, without the character that ends it.
struct Line {
  uint32_t Start, End;
};

/// The line that has brought the run of \p Given, which \p M has just followed,
/// to \p New. None unless the run has looked for the ends of lines.
std::optional<Line> lineOf(const machine::Machine &M, const Sample &Given,
                           const Novelty &New);

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_LINES_H
