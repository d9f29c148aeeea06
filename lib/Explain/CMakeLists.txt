refute_add_library(Explain
  Explain.cpp
  Facts.cpp
  Fix.cpp
  Harness.cpp
  Misuse.cpp
  Reproducer.cpp
  Stubs.cpp
  LINK RefuteReplay)
