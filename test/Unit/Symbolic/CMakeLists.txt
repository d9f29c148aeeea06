refute_add_unittest(Symbolic MemoryTest.cpp ObjectsTest.cpp
  PathConditionsTest.cpp)
