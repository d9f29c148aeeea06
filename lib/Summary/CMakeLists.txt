refute_add_library(Summary
  AccessPath.cpp
  ApplyHazards.cpp
  Budgets.cpp
  Buffers.cpp
  CollectHazards.cpp
  EffectGraph.cpp
  EffectTable.cpp
  FunctionSummary.cpp
  LocalEffects.cpp
  Preconditions.cpp
  PrintSummary.cpp
  ValueFlows.cpp
  LINK RefuteProof)
