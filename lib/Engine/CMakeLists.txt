refute_add_library(Engine
  AssessCalls.cpp
  AssessMemory.cpp
  AssessRounds.cpp
  AssessState.cpp
  AssessValidity.cpp
  Assessor.cpp
  Claim.cpp
  CounterexampleSearch.cpp
  DeadBranches.cpp
  PathNames.cpp
  Remedies.cpp
  SymbolicEngine.cpp
  VerdictWriter.cpp
  WitnessFinder.cpp
  LINK RefuteState)
