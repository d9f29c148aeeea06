// Indices, preconditions and growth of a vector.
//
// RUN: sh %S/Inputs/each-library.sh %s %refute_cxx -std=c++20

#include <string>
#include <vector>
using std::vector;

// CHECK: :[[@LINE+1]]:{{.*}} warning: index 0 is outside a 'std::vector' of 0 elements when n = 0 [refute-bounds]
int sized(unsigned char n) { return vector<int>(n)[0]; }
int one_more(unsigned char n) { return vector<int>(n + 1)[0]; }

int reserved() {
  vector<int> v;
  v.reserve(4);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: index 0 is outside a 'std::vector' of 0 elements [refute-bounds]
  return v[0];
}
int resized() {
  vector<int> v;
  v.resize(4);
  return v[0];
}

int keeps_values(int x) {
  vector<int> v;
  v.push_back(x);
  v.push_back(3);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when x = 0
  return 10 / v[1] + 10 / v[0];
}

void popped(bool add) {
  vector<std::string> v;
  if (add)
    v.push_back("a");
  // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::vector::pop_back' breaks its precondition when add = false [refute-require]
  v.pop_back();
  // CHECK: note: 'std::vector::pop_back' requires !empty()
}

int moved_from() {
  vector<int> a{1}, b = std::move(a);
  int kept = b.front();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::vector::front' breaks its precondition [refute-require]
  return kept ^ a.front();
}

int across_growth() {
  vector<int> v{1};
  int &first = v[0];
  v.push_back(2);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: a container's storage is used after its release [refute-lifetime]
  return first;
}
int with_room() {
  vector<int> v{1};
  v.reserve(2);
  int &first = v[0];
  v.push_back(2);
  return first;
}

void grows_in_loop(vector<int> &v) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} is used after its release when v[0] = 1, v.size() = 2
  for (int x : v)
    if (x == 1)
      v.push_back(2);
}
void grows_by_index(vector<int> &v) {
  for (size_t i = 0, n = v.size(); i < n; ++i)
    if (v[i] == 1)
      v.push_back(2);
}

// To throw is no failure.
int checked() { return vector<int>().at(0); }
