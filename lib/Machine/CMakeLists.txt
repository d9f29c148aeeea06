refute_add_library(Machine
  Access.cpp
  AddressSpace.cpp
  Calls.cpp
  Checkpoints.cpp
  Checks.cpp
  Execution.cpp
  Files.cpp
  Loader.cpp
  MathNatives.cpp
  Natives.cpp
  PrintNatives.cpp
  RuntimeBitcode.cpp
  Tape.cpp
  TextNatives.cpp
  Trail.cpp
  TranslateInstructions.cpp
  TranslateIntrinsics.cpp
  Translator.cpp
  Unwinding.cpp
  LINK RefuteReplay)

# refute_add_runtime(<source> <flag>...) compiles Runtime/<source> to bitcode,
# which RuntimeBitcode.cpp includes. The machine has no vectors.
function(refute_add_runtime source)
  set(bitcode ${CMAKE_CURRENT_BINARY_DIR}/${source}.bc)
  add_custom_command(OUTPUT ${bitcode}
    COMMAND ${CLANG_PROGRAM} ${ARGN} -O1 -fno-builtin -fno-vectorize
            -fno-slp-vectorize -fno-jump-tables -fno-stack-protector -fno-pic
            -U_FORTIFY_SOURCE -Wall -Wextra
            $<$<BOOL:${REFUTE_WERROR}>:-Werror> -MD -MF ${bitcode}.d -emit-llvm
            -c ${CMAKE_CURRENT_SOURCE_DIR}/Runtime/${source} -o ${bitcode}
    DEPFILE ${bitcode}.d
    COMMAND_EXPAND_LISTS)
  set_property(SOURCE RuntimeBitcode.cpp APPEND PROPERTY OBJECT_DEPENDS ${bitcode})
endfunction()

refute_add_runtime(Runtime.c -std=gnu23)
refute_add_runtime(Runtime.cpp -std=gnu++17 -fno-access-control)
# Link-time optimisation would assemble it later, without the search path.
set_source_files_properties(RuntimeBitcode.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS "-fno-lto;-Wa,-I${CMAKE_CURRENT_BINARY_DIR}")
