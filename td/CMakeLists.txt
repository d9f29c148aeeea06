# Each table has a file of its own, so that a change to one rebuilds only the
# code that reads it.
set(tables)
foreach(name Asserts Checks CxxLibrary Diagnostics Limits Models Options Passes
             Rules ValueClasses)
  set(table ${PROJECT_BINARY_DIR}/include/refute/Basic/${name}.inc)
  file(GLOB parts CONFIGURE_DEPENDS ${name}/*.td)
  add_custom_command(OUTPUT ${table}
    COMMAND ${CMAKE_COMMAND} -E make_directory
            ${PROJECT_BINARY_DIR}/include/refute/Basic
    COMMAND refute-tblgen --gen-tables --write-if-changed
            -I ${CMAKE_CURRENT_SOURCE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/${name}.td -o ${table}
    DEPENDS refute-tblgen Base.td ${name}.td ${parts})
  list(APPEND tables ${table})
endforeach()
add_custom_target(RefuteTables DEPENDS ${tables})

# The reference pages are checked in, so that they can be read without a build.
add_custom_target(docs)
set(sources Checks Limits Models Options Passes Rules)
set(pages checks limits models options passes levels)
foreach(name page IN ZIP_LISTS sources pages)
  add_custom_command(TARGET docs POST_BUILD
    COMMAND refute-tblgen --gen-page -I ${CMAKE_CURRENT_SOURCE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/${name}.td
            -o ${PROJECT_SOURCE_DIR}/docs/${page}.md)
endforeach()
