refute_add_library(State
  CellWatcher.cpp
  Cells.cpp
  Groups.cpp
  Guesses.cpp
  Induction.cpp
  Invariant.cpp
  Operation.cpp
  SequenceFinder.cpp
  SequenceRules.cpp
  SequenceScreen.cpp
  StateMachine.cpp
  StateProver.cpp
  Statics.cpp
  LINK RefutePolicy)
