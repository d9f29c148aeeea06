refute_add_library(Explain
  Containers.cpp
  Explain.cpp
  Facts.cpp
  Fix.cpp
  Harness.cpp
  Misuse.cpp
  Reproducer.cpp
  Sequence.cpp
  Stubs.cpp
  LINK RefuteReplay)
