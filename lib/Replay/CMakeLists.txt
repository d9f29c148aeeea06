refute_add_library(Replay
  Characters.cpp
  Counterexample.cpp
  Exceptions.cpp
  InputNames.cpp
  Instructions.cpp
  Interpreter.cpp
  Intrinsics.cpp
  Library.cpp
  Memory.cpp
  Obligations.cpp
  Scalar.cpp
  Surroundings.cpp
  Taint.cpp
  Text.cpp
  Variadics.cpp
  LINK RefuteCensus RefuteLogic)
