refute_add_unittest(Engine ReplayTest.cpp)
