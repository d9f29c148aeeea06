refute_add_unittest(Replay ReplayTest.cpp)
