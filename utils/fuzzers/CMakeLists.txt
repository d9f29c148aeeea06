# refute_add_fuzzer(<name> <source> AGAIN <library>... [LINK <library>...])
#
# Builds refute-<name>-fuzzer. The libraries under test are compiled again, so
# nothing else is instrumented.
function(refute_add_fuzzer name source)
  cmake_parse_arguments(ARG "" "" "AGAIN;LINK" ${ARGN})
  set(target refute-${name}-fuzzer)
  add_executable(${target} ${source})
  foreach(library IN LISTS ARG_AGAIN)
    get_target_property(folder ${library} SOURCE_DIR)
    get_target_property(sources ${library} SOURCES)
    list(TRANSFORM sources PREPEND ${folder}/)
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  # libFuzzer's own libraries would be loaded before a shared ASan runtime.
  set_target_properties(${target} PROPERTIES IS_FUZZER ON)
  add_dependencies(${target} RefuteTables)
  target_link_libraries(${target} PRIVATE RefuteOptions ${ARG_LINK})
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endfunction()

refute_add_fuzzer(ek9 EK9Fuzzer.cpp
  AGAIN RefuteEK9FrontEnd RefuteEK9 LINK RefutePasses)
refute_add_fuzzer(options OptionsFuzzer.cpp AGAIN RefuteBasic)
target_sources(refute-options-fuzzer PRIVATE ../refute/CommandLine.cpp)
refute_add_fuzzer(store StoreFuzzer.cpp AGAIN RefuteStore LINK RefuteSummary)
