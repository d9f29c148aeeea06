refute_add_library(Models
  Format.cpp
  FormatSteps.cpp
  LibraryModel.cpp
  ModelLibrary.cpp
  LINK RefuteBasic)
