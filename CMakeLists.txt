cmake_minimum_required(VERSION 3.25)
include(utils/cmake/DefaultCompiler.cmake)
project(Refute VERSION 0.1.0 LANGUAGES C CXX)

option(REFUTE_WERROR "Treat compiler warnings as errors" OFF)
option(REFUTE_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Both plugins hold a copy of the engine and may share one process.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(utils/cmake/Dependencies.cmake)
include(utils/cmake/AddRefute.cmake)

add_subdirectory(utils/refute-tblgen)
add_subdirectory(td)
add_subdirectory(lib)
if(REFUTE_TESTS)
  add_subdirectory(test)
endif()
