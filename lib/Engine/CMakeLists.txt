refute_add_library(Engine
  AssessCalls.cpp
  Assessor.cpp
  Claim.cpp
  CounterexampleSearch.cpp
  DeadBranches.cpp
  SymbolicEngine.cpp
  VerdictWriter.cpp
  Witness/Conventions.cpp
  Witness/Levels.cpp
  Witness/Reliance.cpp
  Witness/Validation.cpp
  Witness/WitnessFinder.cpp
  Witness/WitnessWorld.cpp
  LINK RefuteReplay RefuteSummary)
