refute_add_unittest(Engine BudgetTest.cpp)

target_link_libraries(EngineTests PRIVATE RefuteExplain)
