refute_add_library(Basic OWN_PCH
  Checks.cpp
  Host.cpp
  Models.cpp
  Options.cpp
  Verdict.cpp)
target_precompile_headers(RefuteBasic PRIVATE ${REFUTE_LLVM_HEADERS})
