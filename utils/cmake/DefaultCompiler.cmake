# Clang 22 is needed anyway and builds LLVM's headers about twice as fast as
# GCC, so it is the default unless the user names a compiler.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 c++)
  find_program(CMAKE_C_COMPILER NAMES clang-22 cc)
endif()
