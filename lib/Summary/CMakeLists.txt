refute_add_library(Summary
  Budgets.cpp
  EffectGraph.cpp
  EffectTable.cpp
  FunctionSummary.cpp
  Hazards.cpp
  LocalEffects.cpp
  Preconditions.cpp
  PrintSummary.cpp
  ValueFlows.cpp
  LINK RefuteProof)
