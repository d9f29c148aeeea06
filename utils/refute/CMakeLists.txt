add_executable(refute
  CommandLine.cpp
  Compiles.cpp
  EntryCheck.cpp
  Information.cpp
  Main.cpp
  Project.cpp
  ProjectOptions.cpp
  Summarize.cpp
  TemporaryFolder.cpp
  Workers.cpp)
target_link_libraries(refute PRIVATE RefuteClang RefuteEK9 RefutePasses)
target_precompile_headers(refute REUSE_FROM RefuteClang)
set_source_files_properties(Compiles.cpp PROPERTIES
  COMPILE_DEFINITIONS REFUTE_CLANG="${LLVM_BINDIR}/clang")
set_target_properties(refute PROPERTIES INSTALL_RPATH ${LLVM_LIBDIR})
add_dependencies(products refute)
install(TARGETS refute DESTINATION bin)
