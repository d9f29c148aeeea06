# What find_package(Refute) gives.

get_filename_component(_refute_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
if(NOT TARGET Refute::refute)
  add_executable(Refute::refute IMPORTED)
  set_target_properties(Refute::refute PROPERTIES
    IMPORTED_LOCATION "${_refute_prefix}/bin/refute")
  # For <refute/require.h>.
  add_library(Refute::require INTERFACE IMPORTED)
  set_target_properties(Refute::require PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_refute_prefix}/include")
endif()
unset(_refute_prefix)

# refute_enable(<target> [<option>...])
#
# Compiles the C and C++ sources of <target> with the plugin. An option is NAME
# or NAME=VALUE, with paths relative to the current source folder, from where
# `.refute` is also looked for. Another compiler than Clang 22 gets a warning
# and an unchanged build.
function(refute_enable target)
  set(languages)
  foreach(language C CXX)
    if("${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}"
       MATCHES "^Clang 22\\.")
      list(APPEND languages ${language})
    elseif(CMAKE_${language}_COMPILER_LOADED)
      message(WARNING "refute does not check the ${language} sources of "
        "'${target}': set CMAKE_${language}_COMPILER to Clang 22")
    endif()
  endforeach()

  get_target_property(command Refute::refute IMPORTED_LOCATION)
  set(options ${ARGN})
  list(TRANSFORM options PREPEND --)
  execute_process(COMMAND "${command}" --print-flags ${options}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    OUTPUT_VARIABLE flags ERROR_VARIABLE cause RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "${command}: ${failed}\n${cause}")
  endif()

  separate_arguments(flags UNIX_COMMAND "${flags}")
  foreach(flag IN LISTS flags)
    # The flags hold a hash of these files, so they are printed again on a change.
    if(flag MATCHES "^-fplugin-arg-refute-(config|baseline)=(.*)")
      set_property(DIRECTORY APPEND PROPERTY
        CMAKE_CONFIGURE_DEPENDS "${CMAKE_MATCH_2}")
    endif()
    string(REPLACE ">" "$<ANGLE-R>" flag "${flag}")
    foreach(language IN LISTS languages)
      target_compile_options(${target} PRIVATE
        "$<$<COMPILE_LANGUAGE:${language}>:${flag}>")
    endforeach()
  endforeach()
endfunction()
