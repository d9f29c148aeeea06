# Only .ci/run builds and loads it.
add_library(tidy-scope MODULE EXCLUDE_FROM_ALL TidyScope.cpp)
set_target_properties(tidy-scope PROPERTIES PREFIX "")
target_link_libraries(tidy-scope PRIVATE RefuteOptions ${CLANG_LIBRARY})
target_precompile_headers(tidy-scope REUSE_FROM RefuteClang)
