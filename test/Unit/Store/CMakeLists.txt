refute_add_unittest(Store SymbolIndexTest.cpp)
