refute_add_unittest(EK9FrontEnd LexerTest.cpp ParserTest.cpp)
