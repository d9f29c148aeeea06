refute_add_library(EK9FrontEnd
  AST.cpp
  FlowChecks.cpp
  Lexer.cpp
  Literals.cpp
  ParseDecl.cpp
  ParseExpr.cpp
  ParseStmt.cpp
  Parser.cpp
  ResolveCall.cpp
  Resolver.cpp
  Sharing.cpp
  SourceFile.cpp
  SymbolTable.cpp
  Types.cpp
  LINK RefuteBasic)
