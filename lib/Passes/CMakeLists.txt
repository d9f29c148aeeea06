refute_add_library(Passes
  Passes.cpp
  Pipeline.cpp
  Printers.cpp
  Registration.cpp
  LINK RefuteEngine RefuteExplain RefuteExplore RefuteReport RefuteStore)
