// Strings, and the pointers into them.
//
// RUN: sh %S/Inputs/each-library.sh %s %refute_cxx -std=c++20

#include <cstring>
#include <string>
using std::string;

size_t dangling(const string &a) {
  const char *text;
  {
    string sum = a + "b";
    text = sum.c_str();
  }
  // CHECK: :[[@LINE+1]]:{{.*}} warning: in 'strlen', a container's storage is used after its release
  return strlen(text);
}
size_t in_time(const string &a) { return strlen((a + "b").c_str()); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: index 3 is outside a 'std::string' of 2 characters
char beyond() { return string("ab")[3]; }
char terminator() { return string("ab")[2]; }

char value(bool full) {
  string s = "a:";
  if (full)
    s += 'b';
  // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::string::front' breaks its precondition when full = false
  return s.substr(2).front();
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when
int compared(const string &s) { return s == "x" ? 9 / (s[0] - 'x') : 0; }
int differs(const string &s) { return s == "x" ? 9 / (s[0] - 'y') : 0; }

// The compiler may initialise this one, in the library's own layout.
string greeting;
int main() {
  greeting += "a text that is too long to stay inside the string";
  return greeting.front();
}
