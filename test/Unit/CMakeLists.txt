configure_file(lit.cfg.py lit.cfg.py COPYONLY)

add_library(RefuteUnitMain STATIC Main.cpp)
target_link_libraries(RefuteUnitMain PUBLIC RefuteOptions GTest::gtest)
# With libc++abi installed, its <cxxabi.h> lies among LLVM's headers and hides
# that of libstdc++. GoogleTest only needs it to print the names of types.
target_compile_definitions(RefuteUnitMain PUBLIC GTEST_HAS_CXXABI_H_=0)
target_precompile_headers(RefuteUnitMain PRIVATE
  ${REFUTE_LLVM_HEADERS} <gtest/gtest.h>)

# refute_add_unittest(<library> <source>...) builds <library>Tests.
function(refute_add_unittest library)
  set(target ${library}Tests)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE Refute${library} RefuteUnitMain)
  add_dependencies(check ${target})
  target_precompile_headers(${target} REUSE_FROM RefuteUnitMain)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/Unit)
endfunction()

add_subdirectory(Basic)
add_subdirectory(Logic)
add_subdirectory(Solver)
add_subdirectory(Models)
add_subdirectory(Census)
add_subdirectory(Symbolic)
add_subdirectory(Summary)
add_subdirectory(Replay)
add_subdirectory(Store)
add_subdirectory(Report)
add_subdirectory(Engine)
add_subdirectory(EK9)
