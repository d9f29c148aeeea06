// Another major version of Clang gets a message, not a crash. This file stands
// in for that version: preloaded, it answers the plugin's question first.

// RUN: clang++ -shared -fPIC %s -o %t.so
// RUN: not env LD_PRELOAD="$LD_PRELOAD %t.so" %refute_cc -fsyntax-only -x c /dev/null 2>&1 | FileCheck %s

// CHECK: error: refute: the plugin works only in Clang 22, but this is clang version 14.0.6; compile with clang-22

#include <string>

namespace clang {
std::string getClangFullVersion() { return "clang version 14.0.6"; }
} // namespace clang
