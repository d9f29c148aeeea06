refute_add_unittest(Report
  FilterTest.cpp
  FormatTest.cpp
  MergeTest.cpp
  SettingsTest.cpp)
