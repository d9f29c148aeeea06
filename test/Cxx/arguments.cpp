// The size of a container is an input. If the function does not test it, it is up
// to the callers.
//
// RUN: sh %S/Inputs/each-library.sh %s %refute_cxx -std=c++20

#include <cassert>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>
using Numbers = const std::vector<int> &;

int untested(Numbers v, size_t i) { return v.front() ^ v[3] ^ v[i] ^ *v.begin(); }
int parallel(Numbers a, Numbers b) {
  int all = 0;
  for (size_t i = 0; i < a.size(); ++i)
    all ^= b[i];
  return all;
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: index 2 is outside a 'std::vector' of 2 elements when v.size() = 2
int third(Numbers v) { return v.size() < 2 ? 0 : v[2]; }
int second(Numbers v) { return v.size() < 2 ? 0 : v[1]; }

int neighbours(Numbers v) {
  int all = 0;
  for (size_t i = 0; i < v.size() - 1; ++i)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: index 0 is outside a 'std::vector' of 0 elements when v.size() = 0
    all ^= v[i];
  return all;
}
int pairs(Numbers v) {
  int all = 0;
  for (size_t i = 0; i < v.size(); i += 2)
    all ^= v[i + 1];
  return all;
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when v.size() = 0
size_t share(Numbers v) { return 100 / v.size(); }
size_t never_vast(Numbers v) { return 100 / (v.size() + 1); }

void name(const std::string &s, char *out) {
  char copy[8];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: in 'strcpy', access of 9 bytes at offset 0 is outside 'copy' of 8 bytes when s.size() = 8
  strcpy(copy, s.c_str());
  *out = copy[0];
}
void short_name(const std::string &s, char *out) {
  char copy[8];
  strcpy(copy, s.size() < 8 ? s.c_str() : "");
  *out = copy[0];
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: index 0 is outside a 'std::span' of 0 elements when s.size() = 0 and i = 0
int item(std::span<const int> s, size_t i) { return i > s.size() ? 0 : s[i]; }
int any_item(std::span<const int> s, size_t i) { return s[i]; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::string_view::back' breaks its precondition when n = 0
static char last(std::string_view s) { return s.back(); }
char passes_on(std::string_view s) { return last(s); }
char makes(unsigned char n) { return last(std::string(n, 'x')); }

inline void needs_two(size_t n) { assert(n >= 2); }
void relies(Numbers v) { needs_two(v.size()); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'needs_two' breaks its precondition when v.size() = 1
void lets_one_pass(Numbers v) { if (!v.empty()) needs_two(v.size()); }
int known(const std::map<int, int> &m, int key) {
  auto at = m.find(key);
  assert(at != m.end());
  return at->second;
}

struct Table {
  std::vector<int> rows;
  int at_most(size_t i), any(size_t i), first();
};
// CHECK: :[[@LINE+1]]:{{.*}} warning: index 0 is outside a 'std::vector' of 0 elements when i = 0 and this->rows.size() = 0
int Table::at_most(size_t i) { return i > rows.size() ? 0 : rows[i]; }
int Table::any(size_t i) { return rows[i]; }
int Table::first() { return rows.front(); }
