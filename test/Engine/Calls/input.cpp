// Outside data in C++.
//
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -std=c++17 %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -std=c++17 %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <iostream>
#include <sstream>
#include <string>

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when {{.*}} sets n = 0
int share() { int a, n; std::cin >> a >> n; return a / n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when {{.*}} sets n = 2
int tested() { int n; if (!(std::cin >> n)) return 0; return 9 / (n - 2); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int guarded() { int n; std::cin >> n; return n ? 9 / n : 0; }
int own_text() { std::istringstream in("3"); int n; in >> n; return 9 / n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when 'strtol' returns 0
int parsed(const std::string &text) { return 9 / std::stoi(text); }
int literal() { return 9 / std::stoi("3"); }

int failed() { int n = 5; return std::cin >> n ? 0 : 9 / (n - 7); }
int peeked() { int n; return std::cin.peek() == '1' && std::cin >> n ? 9 / n : 0; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int echoed(int n) { std::cout << "n = " << n << '\n'; return 9 / n; }
bool valid(const std::string &);
int checked(const std::string &text) { return valid(text) ? 9 / std::stoi(text) : 0; }
int empty(const std::string &text) { return text.empty() ? 9 / std::stoi(text) : 0; }
