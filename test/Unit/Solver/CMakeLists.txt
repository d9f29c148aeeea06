refute_add_unittest(Solver PropertyTest.cpp)
target_include_directories(SolverTests PRIVATE ${PROJECT_SOURCE_DIR}/lib/Solver)
target_link_libraries(SolverTests PRIVATE RefuteRandomTerms)
