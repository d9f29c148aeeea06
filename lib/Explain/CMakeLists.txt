refute_add_library(Explain
  Explain.cpp
  Facts.cpp
  Fix.cpp
  Harness.cpp
  Reproducer.cpp
  Stubs.cpp
  LINK RefuteReplay)
