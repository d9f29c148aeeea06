refute_add_library(Explore
  Caller.cpp
  Coverage.cpp
  Describe.cpp
  Entries.cpp
  Explore.cpp
  FaultGoals.cpp
  Goals.cpp
  InputSolver.cpp
  Mutator.cpp
  RepairGoals.cpp
  Run.cpp
  Search.cpp
  TurnGoals.cpp
  Witness.cpp
  LINK RefuteMachine RefutePolicy RefuteExplain)
