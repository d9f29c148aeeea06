# The fuzzer compiles the host again, so nothing else is instrumented.
get_target_property(front_end RefuteEK9FrontEnd SOURCES)
get_target_property(lowering RefuteEK9 SOURCES)
set(sources ${front_end} ${lowering})
list(REMOVE_ITEM sources Scan.cpp)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/lib/EK9/)

add_executable(refute-ek9-fuzzer Fuzzer.cpp ${sources})
target_link_libraries(refute-ek9-fuzzer PRIVATE RefuteBasic)
target_compile_options(refute-ek9-fuzzer PRIVATE -fsanitize=fuzzer)
target_link_options(refute-ek9-fuzzer PRIVATE -fsanitize=fuzzer)
