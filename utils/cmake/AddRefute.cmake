# What every target of the project is compiled and linked with. Programs get
# -fPIC too, so that they can share the libraries' precompiled headers.
add_library(RefuteOptions INTERFACE)
target_include_directories(RefuteOptions INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include)
target_include_directories(RefuteOptions SYSTEM INTERFACE ${LLVM_INCLUDEDIR})
target_compile_options(RefuteOptions INTERFACE
  -fPIC -fno-exceptions -ffunction-sections -fdata-sections
  -Wall -Wextra $<$<BOOL:${REFUTE_WERROR}>:-Werror>)
target_link_options(RefuteOptions INTERFACE LINKER:--gc-sections)
target_link_libraries(RefuteOptions INTERFACE ${LLVM_LIBRARY})

if(REFUTE_SANITIZE)
  # The plugins run inside programs that are not instrumented, so the runtime is
  # a shared library, which the tests preload.
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER}
            -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE REFUTE_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET REFUTE_SANITIZER_RUNTIME PARENT_PATH CMAKE_BUILD_RPATH)
  target_compile_options(RefuteOptions INTERFACE -fsanitize=address,undefined
    -fno-sanitize-recover=all -fno-omit-frame-pointer -gline-tables-only -UNDEBUG)
  target_link_options(RefuteOptions INTERFACE
    -fsanitize=address,undefined
    $<$<NOT:$<BOOL:$<TARGET_PROPERTY:IS_FUZZER>>>:-shared-libasan>)
endif()

# refute_add_library(<name> <source>... [LINK <library>...] [OWN_PCH])
#
# The library Refute<name>. It shares RefuteBasic's precompiled LLVM headers,
# unless it precompiles a larger set of its own.
function(refute_add_library name)
  cmake_parse_arguments(ARG "OWN_PCH" "" "LINK" ${ARGN})
  add_library(Refute${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(Refute${name} PUBLIC RefuteOptions ${ARG_LINK})
  add_dependencies(Refute${name} RefuteTables)
  if(NOT ARG_OWN_PCH)
    target_precompile_headers(Refute${name} REUSE_FROM RefuteBasic)
  endif()
endfunction()

# The plugins and the command, without the tests.
add_custom_target(products)

# refute_add_plugin(<name> <source>... LINK <library>...) builds lib/<name>.so.
function(refute_add_plugin name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(${name}-plugin MODULE ${ARG_UNPARSED_ARGUMENTS})
  # CMake would pad the search path with empty entries, which stand for the
  # working directory of the compile.
  set_target_properties(${name}-plugin PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH "$ORIGIN/refute/lib;${LLVM_LIBDIR}")
  target_link_libraries(${name}-plugin PRIVATE ${ARG_LINK})
  target_link_options(${name}-plugin PRIVATE LINKER:--exclude-libs,ALL)
  add_dependencies(products ${name}-plugin)
  install(TARGETS ${name}-plugin DESTINATION lib)
endfunction()

set(REFUTE_LLVM_HEADERS
  <deque> <llvm/ADT/APFloat.h> <llvm/ADT/APSInt.h> <llvm/ADT/DenseMap.h>
  <llvm/ADT/DenseSet.h> <llvm/ADT/MapVector.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/SetVector.h> <llvm/ADT/SmallPtrSet.h> <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringMap.h> <llvm/ADT/StringSet.h> <llvm/IR/CFG.h>
  <llvm/IR/ConstantRange.h> <llvm/IR/DebugInfoMetadata.h>
  <llvm/IR/GetElementPtrTypeIterator.h> <llvm/IR/InstIterator.h>
  <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <llvm/IR/Operator.h>
  <llvm/IR/PassManager.h> <llvm/Support/Error.h> <llvm/Support/FileSystem.h>
  <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
  <llvm/Support/KnownBits.h> <llvm/Support/MemoryBuffer.h> <llvm/Support/Path.h>
  <llvm/Support/TimeProfiler.h>)
