add_executable(refute-tblgen Main.cpp PageEmitter.cpp TableEmitter.cpp)
target_link_libraries(refute-tblgen PRIVATE
  ${LLVM_TABLEGEN_LIBRARY} RefuteOptions)
