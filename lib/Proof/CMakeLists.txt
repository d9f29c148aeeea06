refute_add_library(Proof
  Invariants.cpp
  Provenance.cpp
  Prover.cpp
  LINK RefuteSymbolic RefuteSolver)
