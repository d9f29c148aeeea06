refute_add_unittest(Census CensusTest.cpp)
