refute_require(LIT llvm-22-tools
  find_program lit PATHS ${LLVM_BINDIR} NO_DEFAULT_PATH)
refute_require(CLANG clang-22 find_program clang-22)
find_package(GTest CONFIG QUIET)
if(NOT GTest_FOUND)
  message(FATAL_ERROR "Missing package: install libgtest-dev")
endif()

# lit does not find Unit by itself: that suite lies in the build tree alone.
add_custom_target(check USES_TERMINAL
  COMMAND ${LIT} -sv --no-progress-bar --output results.json . Unit)
add_dependencies(check products)

add_subdirectory(Unit)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
