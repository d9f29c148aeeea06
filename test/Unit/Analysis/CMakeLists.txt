refute_add_unittest(Analysis CensusTest.cpp EffectsTest.cpp
  PathConditionsTest.cpp)
