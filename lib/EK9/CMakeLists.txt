refute_add_library(EK9FrontEnd
  AST.cpp
  FlowChecks.cpp
  Lexer.cpp
  Literals.cpp
  ParseDecl.cpp
  ParseExpr.cpp
  ParseStmt.cpp
  Parser.cpp
  Phases.cpp
  ResolveCall.cpp
  Resolver.cpp
  Sharing.cpp
  SourceFile.cpp
  SymbolTable.cpp
  Types.cpp
  LINK RefuteBasic)

refute_add_library(EK9
  LowerCall.cpp
  LowerExpr.cpp
  LowerObjects.cpp
  LowerStmt.cpp
  LowerUnknown.cpp
  LoweredModule.cpp
  Lowering.cpp
  Scalars.cpp
  Scan.cpp
  LINK RefuteEK9FrontEnd RefutePasses)
