//===- Corpus.h - What one search leaves to the next ------------*- C++ -*-===//

#ifndef REFUTE_EXPLORE_CORPUS_H
#define REFUTE_EXPLORE_CORPUS_H

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace refute {

/// The samples that a search has found, in a form that outlasts an edit of the
/// code. They are only hints: each is run again before anything rests on it.
struct Corpus {
  /// As explore::LaterCall, but with the name of the function.
  struct Call {
    std::string Callee;
    unsigned Times = 1;
    std::optional<uint64_t> Success;
  };

  /// As explore::Sample.
  struct Item {
    /// Among Entries.
    unsigned Entry = 0;
    /// The file is Start, and so many zeros.
    std::string Start;
    uint32_t Zeros = 0;
    std::vector<std::string> Words;
    int FileWord = -1;
    std::map<uint32_t, uint64_t> Numbers;
    std::vector<Call> Later;
    bool OthersExist = false;
    uint64_t Patience = 0;
    bool IsShrunk = false;
    /// How many visits its run has made; zero if that is not known.
    uint32_t Visits = 0;
  };

  /// A name for each entry point.
  std::vector<std::string> Entries;
  /// The witnesses, and then enough others to take all the ways.
  std::vector<Item> Items;
  /// The ways that they take, in order. Those of a function change with its
  /// code.
  std::vector<uint32_t> Ways;
};

} // namespace refute

#endif // REFUTE_EXPLORE_CORPUS_H
