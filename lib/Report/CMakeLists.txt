refute_add_library(Report
  Baseline.cpp
  FileLock.cpp
  Files.cpp
  Filter.cpp
  Html.cpp
  Json.cpp
  Merge.cpp
  Report.cpp
  Reproducers.cpp
  RequireVerified.cpp
  Sarif.cpp
  Settings.cpp
  Text.cpp
  Totals.cpp
  LINK RefuteBasic)

# The page's template, as a string literal.
file(READ Page.html page)
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"page(@page@)page\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Page.html)
set_source_files_properties(Html.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
