refute_add_library(Store
  Archive.cpp
  DefinitionDigests.cpp
  Inputs.cpp
  Linker.cpp
  RecordFacts.cpp
  StoredHost.cpp
  StoredModule.cpp
  StoreResolver.cpp
  SummaryStore.cpp
  SymbolIndex.cpp
  Unit.cpp
  LINK RefuteSummary)
