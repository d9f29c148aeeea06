# Finds LLVM, Clang and Z3, naming the Debian package of whatever is missing.

# refute_require(<variable> <package> <find_* command> <its arguments>...)
function(refute_require variable package command)
  cmake_language(CALL ${command} ${variable} ${ARGN})
  if(NOT ${variable})
    message(FATAL_ERROR "Missing package: install ${package}")
  endif()
endfunction()

function(refute_is_llvm_22 result program)
  execute_process(COMMAND ${program} --version OUTPUT_VARIABLE version)
  if(NOT version MATCHES "^22\\.")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

refute_require(LLVM_CONFIG llvm-22-dev find_program
  NAMES llvm-config-22 llvm-config NAMES_PER_DIR VALIDATOR refute_is_llvm_22)
foreach(folder bindir includedir libdir)
  string(TOUPPER ${folder} name)
  execute_process(COMMAND ${LLVM_CONFIG} --${folder}
    OUTPUT_VARIABLE LLVM_${name} OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
endforeach()

refute_require(CLANG_PROGRAM clang-22
  find_program clang PATHS ${LLVM_BINDIR} NO_DEFAULT_PATH)

set(in_libdir PATHS ${LLVM_LIBDIR} NO_DEFAULT_PATH)
refute_require(LLVM_LIBRARY llvm-22-dev find_library LLVM ${in_libdir})
refute_require(LLVM_TABLEGEN_LIBRARY llvm-22-dev
  find_library LLVMTableGen ${in_libdir})
refute_require(LLVM_LSP_LIBRARY llvm-22-dev
  find_library LLVMSupportLSP ${in_libdir})
refute_require(CLANG_LIBRARY libclang-cpp22-dev
  find_library clang-cpp ${in_libdir})
refute_require(CLANG_INCLUDEDIR libclang-22-dev
  find_path clang/AST/ASTConsumer.h PATHS ${LLVM_INCLUDEDIR} NO_DEFAULT_PATH)
refute_require(Z3_INCLUDEDIR libz3-dev find_path z3.h HINTS ${LLVM_INCLUDEDIR})
refute_require(Z3_LIBRARY libz3-dev find_library z3 HINTS ${LLVM_LIBDIR})
