refute_add_unittest(Models ModelsTest.cpp)

target_link_libraries(ModelsTests PRIVATE RefuteCensus)
