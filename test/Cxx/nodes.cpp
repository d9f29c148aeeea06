// Lists, deques, maps and sets, and the adaptors over them.
//
// RUN: sh %S/Inputs/each-library.sh %s %refute_cxx -std=c++20

#include <deque>
#include <list>
#include <map>
#include <queue>
#include <stack>
#include <unordered_set>
using Map = std::map<int, int>;

// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'iterator::operator->' breaks its precondition when m.size() = 0
int found(Map &m, int key) { return m.find(key)->second; }
int tested(Map &m, int key) { return m.count(key) ? m.find(key)->second : 0; }
int least(Map &m) { return m.begin()->second; }

int keeps_values(int x) {
  Map m;
  m[1] = x;
  m[2] = 5;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when x = 0
  return 10 / m[2] + 10 / m[1];
}

void erases(Map &m) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} is used after its release when m.size() = 1 and m.begin()->second = 0
  for (auto it = m.begin(); it != m.end(); ++it)
    if (it->second == 0)
      m.erase(it);
}
void erases_well(Map &m) {
  for (auto it = m.begin(); it != m.end();)
    it = it->second == 0 ? m.erase(it) : std::next(it);
}

int first(bool add) {
  std::list<int> l;
  if (add)
    l.push_back(1);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::list::front' breaks its precondition when add = false
  return l.front();
}

int second() {
  std::deque<int> d{1, 2};
  d.pop_front();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: index 1 is outside a 'std::deque' of 1 element
  return d[0] ^ d[1];
}

int top(bool pop) {
  std::stack<int> s;
  s.push(1);
  if (pop)
    s.pop();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::stack::top' breaks its precondition when pop = true
  return s.top();
}

int oldest(int x) {
  std::queue<int> q;
  q.push(x);
  q.push(1);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when x = 0
  return 5 / q.back() + 5 / q.front();
}

// No witness rests on the order of a hash table.
int unordered() {
  std::unordered_set<int> s{0, 1};
  return 1 / *s.begin();
}
