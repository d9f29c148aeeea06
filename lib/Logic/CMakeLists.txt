refute_add_library(Logic
  Fold.cpp
  Model.cpp
  Ranges.cpp
  Simplifier.cpp
  SimplifyArithmetic.cpp
  SimplifyBits.cpp
  SimplifyComparison.cpp
  Term.cpp
  TermArena.cpp
  TermTable.cpp
  Traversal.cpp
  LINK RefuteBasic)
