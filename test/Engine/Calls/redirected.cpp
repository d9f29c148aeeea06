// A standard stream that is given a buffer runs the program's own code.
//
// RUN: %refute_cxx -fsyntax-only %s 2>&1 | count 0

#include <iostream>

int count;
void redirect(std::streambuf *counter) { std::cout.rdbuf(counter); }
int printed() { count = 0; std::cout << 5; return 10 / count; }
