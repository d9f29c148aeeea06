# Run by CPack before it packs. Adds to the archive what the Debian package
# depends on: the command's libraries, but for glibc, and Clang's builtin headers.

if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()

set(prefix "${CPACK_TEMPORARY_DIRECTORY}")
# LLVM's libraries look for theirs in ../lib, and Clang for its headers too.
set(bundle "${prefix}/lib/refute/lib")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${prefix}/bin/refute"
  RESOLVED_DEPENDENCIES_VAR libraries
  CONFLICTING_DEPENDENCIES_PREFIX several
  PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|dl|pthread|rt)\\.so)")
# The loader takes the first that it finds, and so do we.
foreach(name IN LISTS several_FILENAMES)
  list(GET several_${name} 0 first)
  list(APPEND libraries "${first}")
endforeach()

file(MAKE_DIRECTORY "${bundle}")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE "${library}" "${bundle}/${name}")
endforeach()
file(COPY "${CPACK_REFUTE_BUILTIN_HEADERS}/" DESTINATION "${bundle}/clang/22/include")
