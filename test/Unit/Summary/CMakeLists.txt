refute_add_unittest(Summary EffectsTest.cpp SummaryTest.cpp)
