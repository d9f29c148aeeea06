refute_add_library(Solver
  AffineInversion.cpp
  Assignment.cpp
  BatchEvaluator.cpp
  CaseSplitter.cpp
  ConstantFolder.cpp
  Facts.cpp
  Guesses.cpp
  ModelReuser.cpp
  OrderGraph.cpp
  Partition.cpp
  Preimage.cpp
  Query.cpp
  RangeSolver.cpp
  RepairSearch.cpp
  Shrink.cpp
  SolverChain.cpp
  Sweep.cpp
  ValueClasses.cpp
  ValueSet.cpp
  WitnessEnumerator.cpp
  Z3Encoder.cpp
  Z3Solver.cpp
  LINK RefuteLogic ${Z3_LIBRARY})
target_include_directories(RefuteSolver SYSTEM PUBLIC ${Z3_INCLUDEDIR})
