refute_add_unittest(Solver
  ChainTest.cpp ProofTest.cpp PropertyTest.cpp SearchTest.cpp)
target_include_directories(SolverTests PRIVATE ${PROJECT_SOURCE_DIR}/lib/Solver)
target_link_libraries(SolverTests PRIVATE RefuteRandomTerms)
