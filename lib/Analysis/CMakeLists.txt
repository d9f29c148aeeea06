refute_add_library(Analysis
  AddressPath.cpp
  EffectGraph.cpp
  Effects.cpp
  LocalEffects.cpp
  ModelFacts.cpp
  ObligationCensus.cpp
  Program.cpp
  ValueFlows.cpp
  LINK RefuteLogic)
