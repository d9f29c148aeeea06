//===- Report.h - Verdicts as the user reads them ---------------*- C++ -*-===//
//
// The command relocates each module's verdict, merges them, filters the result
// (Filter.h) and writes it.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_REPORT_REPORT_H
#define REFUTE_REPORT_REPORT_H

#include "refute/Basic/Options.h"
#include "refute/Basic/Verdict.h"
#include "refute/Report/Files.h"
#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace refute {

/// The counterexamples and dead branches of \p V, in source order.
std::vector<const Finding *> findingsOf(const ConstructVerdict &V);

/// Removes the findings that \p Unwanted picks. It sees each once, in order.
void eraseFindings(ModuleVerdict &Result,
                   llvm::function_ref<bool(const Finding &)> Unwanted);

bool hasFindings(const ModuleVerdict &Result);

/// `refute-NAME`.
inline std::string ruleName(Check C) {
  return ("refute-" + info(C).Name).str();
}

/// The bytes of \p Line that \p Span underlines, where \p Line holds its caret.
/// They include the caret's, unless that is past the end.
std::pair<size_t, size_t> underlined(const SourceSpan &Span,
                                     const SourceLine &Line);

/// The message of \p F, with the `[refute-NAME]` that ends a warning.
std::string headline(const Finding &F);

/// \p Markdown, from a table of `td/`, with each link reduced to its words.
std::string withoutLinks(llvm::StringRef Markdown);

/// The line that the `statistics` option prints, without its newline.
std::string statisticsLine(const Statistics &Counts);

/// Renames the files of a module that was compiled in \p Directory, so that
/// each has one name: relative to the working directory if it is below that,
/// else absolute.
void relocate(ModuleVerdict &Result, llvm::StringRef Directory);

/// One result, ordered by file and line, with the counts added up. A function
/// that several modules hold appears once, with its worst verdict, and each
/// site has one finding for a check.
ModuleVerdict merge(std::vector<ModuleVerdict> Modules);

/// A file that could not be scanned, and the error that says so.
struct ScanFailure {
  std::string File, Message;
  /// What the front end printed.
  std::string Details;
};

/// Writes \p Result in `Opts.Format`. Source text is read from the files that
/// it names. Text has colours if \p OS has them enabled.
void printReport(llvm::raw_ostream &OS, const ModuleVerdict &Result,
                 const Options &Opts,
                 llvm::ArrayRef<ScanFailure> Failures = {});

/// Likewise to `Opts.Output`, which is replaced in one step, or else to
/// standard output.
llvm::Error writeReport(const ModuleVerdict &Result, const Options &Opts,
                        llvm::ArrayRef<ScanFailure> Failures = {});

/// Writes an error in the source, with its line, as the text report would.
void printSourceError(llvm::raw_ostream &OS, const SourceSpan &Span,
                      llvm::StringRef Message);

} // namespace refute

#endif // REFUTE_REPORT_REPORT_H
