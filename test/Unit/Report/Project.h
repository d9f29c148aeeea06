//===- Project.h - A folder of sources for a test ---------------*- C++ -*-===//

#ifndef REFUTE_TEST_UNIT_REPORT_PROJECT_H
#define REFUTE_TEST_UNIT_REPORT_PROJECT_H

#include "refute/Report/Report.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "gtest/gtest.h"

namespace refute {

/// Runs each test in an empty working directory of its own.
class ProjectTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::current_path(Before));
    ASSERT_FALSE(
        llvm::sys::fs::createUniqueDirectory("refute [test], é", Root));
    ASSERT_FALSE(llvm::sys::fs::set_current_path(Root));
  }

  void TearDown() override {
    ASSERT_FALSE(llvm::sys::fs::set_current_path(Before));
    ASSERT_FALSE(llvm::sys::fs::remove_directories(Root));
  }

  static void write(llvm::StringRef Path, llvm::StringRef Text) {
    llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path));
    std::error_code Failure;
    llvm::raw_fd_ostream(Path, Failure) << Text;
  }

  static std::string read(llvm::StringRef Path) {
    auto File = llvm::MemoryBuffer::getFile(Path);
    return File ? (*File)->getBuffer().str() : "unreadable";
  }

  /// A function of \p File with a division by zero on each of \p Lines.
  static ConstructVerdict refuted(const std::string &File,
                                  const std::string &Name,
                                  llvm::ArrayRef<unsigned> Lines,
                                  unsigned Column = 3) {
    ConstructVerdict V;
    V.Function = Name;
    V.Span.File = File;
    V.Span.Caret = {Lines.front(), 1};
    V.Result = Verdict::Refuted;
    for (unsigned Line : Lines) {
      SourceSpan Span = V.Span;
      Span.Caret = {Line, Column};
      V.Counterexamples.push_back({Check::DivZero, Span, "by zero", {}, Name});
      V.Obligations.push_back({Check::DivZero, Span, Verdict::Refuted, ""});
    }
    return V;
  }

  static ModuleVerdict moduleOf(std::vector<ConstructVerdict> Functions) {
    return {std::move(Functions), {}};
  }

  /// `FILE:LINE ` for each finding.
  static std::string sitesOf(const ModuleVerdict &Result) {
    std::string Sites;
    for (const ConstructVerdict &V : Result.Functions)
      for (const Finding *F : findingsOf(V))
        Sites += F->Span.File + ":" + std::to_string(F->Span.Caret.Line) + " ";
    return Sites;
  }

  llvm::SmallString<128> Before, Root;
};

} // namespace refute

#endif // REFUTE_TEST_UNIT_REPORT_PROJECT_H
