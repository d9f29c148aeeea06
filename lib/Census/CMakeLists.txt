refute_add_library(Census
  AddressPath.cpp
  Locals.cpp
  ModelFacts.cpp
  ModelLookup.cpp
  ObligationCensus.cpp
  Poison.cpp
  Program.cpp
  LINK RefuteBasic)
