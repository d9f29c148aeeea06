refute_add_library(Basic OWN_PCH
  Checks.cpp
  Containers.cpp
  Host.cpp
  ModelOptions.cpp
  Options.cpp
  Records.cpp
  Source.cpp
  Verdict.cpp
  WholeFile.cpp)
target_precompile_headers(RefuteBasic PRIVATE ${REFUTE_LLVM_HEADERS})
configure_file(${PROJECT_SOURCE_DIR}/include/refute/Basic/Version.h.in
  ${PROJECT_BINARY_DIR}/include/refute/Basic/Version.h @ONLY)
