add_executable(refute
  CommandLine.cpp
  Compilers/CompilerCommand.cpp
  Compilers/Invocation.cpp
  Compilers/Query.cpp
  Compilers/Toolchains.cpp
  Compilers/Translator.cpp
  Compiles.cpp
  Editor/Background.cpp
  Editor/CheckedInput.cpp
  Editor/Document.cpp
  Editor/Server.cpp
  EntryCheck.cpp
  Fixes.cpp
  Information.cpp
  InputSearch.cpp
  Launcher.cpp
  Main.cpp
  Project.cpp
  ProjectOptions.cpp
  Scan.cpp
  Summarize.cpp
  TemporaryFolder.cpp
  Workers.cpp)
target_include_directories(refute PRIVATE .)
target_link_libraries(refute PRIVATE
  RefuteClang RefuteEK9 RefutePasses ${LLVM_LSP_LIBRARY})
target_precompile_headers(refute REUSE_FROM RefuteClang)
set_source_files_properties(Compilers/Invocation.cpp PROPERTIES
  COMPILE_DEFINITIONS REFUTE_CLANG="${LLVM_BINDIR}/clang")
# The first folder is the archive's. Unlike RUNPATH, RPATH also serves the
# libraries that those in it need.
set_target_properties(refute PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib/refute/lib;${LLVM_LIBDIR}")
target_link_options(refute PRIVATE LINKER:--disable-new-dtags)
add_dependencies(products refute)
install(TARGETS refute DESTINATION bin)
