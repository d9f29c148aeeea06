refute_add_library(DebugInfo
  DebugBranches.cpp
  DebugInfoHost.cpp
  DebugText.cpp
  DebugTypes.cpp
  LINK RefuteModels)

refute_add_plugin(refute-opt OptPlugin.cpp LINK RefutePasses RefuteDebugInfo)
target_precompile_headers(refute-opt-plugin REUSE_FROM RefuteBasic)
