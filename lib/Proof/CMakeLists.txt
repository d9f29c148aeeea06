refute_add_library(Proof
  Assumptions.cpp
  Invariants.cpp
  Provenance.cpp
  Prover.cpp
  LINK RefuteSymbolic RefuteSolver)
