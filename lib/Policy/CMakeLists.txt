refute_add_library(Policy
  ContainerRules.cpp
  Conventions.cpp
  DeadBranchRules.cpp
  Levels.cpp
  LibraryRules.cpp
  Policy.cpp
  ReferenceCounts.cpp
  Reliance.cpp
  Validation.cpp
  ValidityRules.cpp
  WitnessRules.cpp
  WitnessWorld.cpp
  LINK RefuteReplay RefuteSummary)
