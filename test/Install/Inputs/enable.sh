#!/usr/bin/env bash
# Builds a project with and without refute_enable. Fails unless the former has
# the warnings, the same objects, and follows a .refute that appears later.
# usage: enable.sh PREFIX GENERATOR CC CXX [CMAKE OPTION...]
set -euo pipefail
mkdir 'my [project]'
cd 'my [project]'
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(Sample C CXX)
find_package(Refute REQUIRED)
add_library(sample a.c b.cpp)
target_compile_options(sample PRIVATE -g -O2 -Wall)
if(CHECKED)
  refute_enable(sample checks=-shift)
endif()
END
echo 'int f(int n) { return 1 / n + (1 << n); }' >a.c
printf '#include <vector>\nint g(int n) { return 2 / n; }\n' >b.cpp

# build WARNINGS
build() {
  cmake --build build 2>&1 | tee log
  [[ $(grep -c 'warning: .*refute-div-zero]$' log) == "$1" && $(grep -c warning: log) == "$1" ]]
}
cmake -B build "-DCMAKE_PREFIX_PATH=$1" -G "$2" "-DCMAKE_C_COMPILER=$3" \
  "-DCMAKE_CXX_COMPILER=$4" "${@:5}"
build 0
sha256sum build/CMakeFiles/sample.dir/*.o >objects
cmake -B build -DCHECKED=ON
cmake --build build --target clean
build 2
sha256sum --check objects
echo 'exclude: a.c' >.refute
build 1
echo 'level: arguments' >.refute
build 2
