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

# Configures again when a `.refute` appears in the current source folder or above.
function(_refute_watch_settings)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
  set(last "")
  while(NOT folder STREQUAL last)
    string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${folder}")
    file(GLOB found CONFIGURE_DEPENDS "${pattern}/.refute")
    set(last "${folder}")
    get_filename_component(folder "${folder}" DIRECTORY)
  endwhile()
endfunction()

# Compiles the sources of <target> again when one of <files> changes.
function(_refute_depend target files)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  string(GENEX_STRIP "${sources}" sources)
  foreach(source IN LISTS sources)
    get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${folder}")
    if(EXISTS "${source}")
      set_property(SOURCE "${source}" TARGET_DIRECTORY ${target}
        APPEND PROPERTY OBJECT_DEPENDS ${files})
    endif()
  endforeach()
endfunction()

# refute_enable(<target> [<option>...])
#
# Checks the C and C++ sources of <target> as they are compiled: with the plugin
# if the compiler is Clang 22, and else with `refute --launch` in front of it and
# of any launcher that the target has. An option is NAME or NAME=VALUE, with paths
# relative to the current source folder, from where `.refute` is also looked for.
function(refute_enable target)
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

  # The flags hold a hash of these files, so they are printed again on a change.
  set(inputs ${flags})
  list(FILTER inputs INCLUDE REGEX "^-fplugin-arg-refute-(config|baseline)=")
  list(TRANSFORM inputs REPLACE "^-fplugin-arg-refute-[a-z]+=" "")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  _refute_watch_settings()

  list(TRANSFORM flags REPLACE ">" "$<ANGLE-R>" OUTPUT_VARIABLE quoted)
  list(FILTER flags INCLUDE REGEX "^-fplugin-arg-refute-")
  list(TRANSFORM flags REPLACE "^-fplugin-arg-refute-" "--")
  foreach(language C CXX)
    if("${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}"
       MATCHES "^Clang 22\\." AND
       NOT "${CMAKE_${language}_COMPILER_FRONTEND_VARIANT}" MATCHES "MSVC")
      foreach(flag IN LISTS quoted)
        target_compile_options(${target} PRIVATE
          "$<$<COMPILE_LANGUAGE:${language}>:${flag}>")
      endforeach()
    elseif(CMAKE_${language}_COMPILER_LOADED)
      get_property(others TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
      set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER
        "${command}" ${flags} --launch ${others})
      # Make does not notice that a launcher has changed.
      _refute_depend(${target} "${inputs}")
    endif()
  endforeach()
endfunction()
