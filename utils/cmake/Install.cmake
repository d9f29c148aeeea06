# The build folder is laid out as an installed prefix is, so the command and
# find_package(Refute) work in either, and a prefix can be moved.

include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/lib/cmake/Refute)
configure_file(utils/cmake/RefuteConfig.cmake ${package}/RefuteConfig.cmake COPYONLY)
write_basic_package_version_file(${package}/RefuteConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${package} DESTINATION lib/cmake)
foreach(header include/refute/cache.h include/refute/require.h)
  configure_file(${header} ${header} COPYONLY)
  install(FILES ${header} DESTINATION include/refute)
endforeach()
install(DIRECTORY docs/ DESTINATION share/doc/refute)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME
  refute-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake)
set(CPACK_REFUTE_BUILTIN_HEADERS ${LLVM_LIBDIR}/clang/22/include)
set(CPACK_PACKAGE_NAME refute)
set(CPACK_PACKAGE_CONTACT "The refute project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "Clang plugin that prints the input which makes a function fail")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "It also proves other sites safe, and reports branches that can never run.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, libclang-cpp22, libllvm22, libz3-4")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libclang-rt-22-dev)
set(CPACK_STRIP_FILES ON)
include(CPack)
