refute_add_library(Engine
  Explain/Counterexample.cpp
  Explain/Facts.cpp
  Explain/InputNames.cpp
  Replay/Exceptions.cpp
  Replay/Instructions.cpp
  Replay/Interpreter.cpp
  Replay/Intrinsics.cpp
  Replay/Library.cpp
  Replay/Memory.cpp
  Replay/Obligations.cpp
  Replay/Scalar.cpp
  Replay/Surroundings.cpp
  Replay/Taint.cpp
  Replay/Text.cpp
  LINK RefuteAnalysis)
