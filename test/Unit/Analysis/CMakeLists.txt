refute_add_unittest(Analysis EffectsTest.cpp)
