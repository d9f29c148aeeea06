refute_add_unittest(Engine BudgetTest.cpp ReplayTest.cpp)
