refute_add_library(Explore
  Caller.cpp
  Coverage.cpp
  Describe.cpp
  Entries.cpp
  Explore.cpp
  Goals.cpp
  InputSolver.cpp
  Mutator.cpp
  Run.cpp
  Search.cpp
  Witness.cpp
  LINK RefuteMachine RefutePolicy RefuteExplain)
