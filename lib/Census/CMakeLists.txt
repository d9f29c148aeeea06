refute_add_library(Census
  AddressPath.cpp
  Annotation.cpp
  Buffers.cpp
  Locals.cpp
  ObligationCensus.cpp
  Poison.cpp
  Program.cpp
  ValidityCollector.cpp
  LINK RefuteModels)
