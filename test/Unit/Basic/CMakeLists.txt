refute_add_unittest(Basic OptionsTest.cpp)
