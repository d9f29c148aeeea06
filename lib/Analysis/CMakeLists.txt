refute_add_library(Analysis
  AddressPath.cpp
  ModelFacts.cpp
  ObligationCensus.cpp
  Program.cpp
  LINK RefuteLogic)
