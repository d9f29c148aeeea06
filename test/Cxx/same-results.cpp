// The models compute what the libraries do. A native run gets to the end of each
// function, and so does a replay, which no member without a model would let pass.
//
// RUN: clang++ -std=c++17 -DNATIVE %s -o %t && %t
// RUN: clang++ -std=c++17 -DNATIVE -stdlib=libc++ %s -o %t && %t
// RUN: sh %S/Inputs/each-library.sh %s %refute_cxx -std=c++17
// RUN: %refute_cxx -std=c++20 -fsyntax-only %s 2>&1 | FileCheck %s
// RUN: %refute_cxx -std=c++20 -stdlib=libc++ -fsyntax-only %s 2>&1 | FileCheck %s

// CHECK-COUNT-13: warning: division by zero [refute-div-zero]

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>
using namespace std;

#define EXPECT(condition) if (!(condition)) exit(1)
#ifdef NATIVE
#define TEST(name) static void name(); int ran_##name = (name(), 0); void name()
int main() {}
#else
static int zero;
#define TEST(name) \
  static void name(); \
  int after_##name() { name(); return 1 / zero; } \
  void name()
#endif

TEST(vector_growth) {
  vector<int> v;
  for (int i = 0; i != 5; ++i)
    v.push_back(i);
  EXPECT(v.size() == 5 && v.capacity() == 8 && v.at(4) == 4);
  v.resize(7, 9);
  v.shrink_to_fit();
  EXPECT(v.capacity() == 7 && v.back() == 9 && *v.rbegin() == 9);
  v.reserve(10);
  v.resize(2);
  v.assign({7, 8, 9});
  EXPECT(v.capacity() == 10 && v.data()[2] == 9 && *v.cbegin() == 7);
  v.assign(2, 6);
  v.clear();
  EXPECT(v.empty() && v.capacity() == 10);
}

TEST(vector_edits) {
  vector<int> v(2, 1), w{5, 6};
  v.insert(v.begin() + 1, 2);
  v.insert(v.end(), w.begin(), w.end());
  v.insert(v.begin(), 2, v.back());
  v.emplace(v.begin(), 0);
  EXPECT(*v.erase(v.begin() + 1) == 6 && v.size() == 7);
  v.erase(v.begin(), v.begin() + 2);
  w = v;
  v = {3};
  v.swap(w);
  EXPECT(v.size() == 5 && v[1] == 2 && v[4] == 6 && w.front() == 3);
}

struct Counted {
  int *alive;
  explicit Counted(int *count) : alive(count) { ++*alive; }
  Counted(const Counted &other) : Counted(other.alive) {}
  Counted &operator=(const Counted &) = default;
  ~Counted() { --*alive; }
};

TEST(vector_of_objects) {
  int alive = 0;
  {
    vector<Counted> v;
    v.emplace_back(&alive);
    v.push_back(v[0]);
    v.insert(v.begin(), Counted(&alive));
    v.erase(v.begin());
    EXPECT(alive == 2);
  }
  vector<unique_ptr<int>> owners(1);
  owners.push_back(make_unique<int>(4));
  vector<vector<string>> rows(2, {"a", "b"});
  EXPECT(alive == 0 && !owners[0] && *owners[1] == 4 && rows[1][1] == "b");
}

TEST(string_making) {
  string a("abc"), b(a, 1), c(2, 'x'), d(a.begin(), a.end()), e{'p', 'q'};
  string f(string_view("view")), g("long", 2), h(a, 1, 1);
  EXPECT(b == "bc" && c == "xx" && d == a && e != a && f.length() == 4);
  EXPECT(g + h == "lob" && "<" + a + '>' == "<abc>" && a.substr(1, 1) == h);
}

TEST(string_edits) {
  string s;
  s = "abc";
  s += s;
  s.append(2, '!').append("xyz", 1).push_back('.');
  EXPECT(s == "abcabc!!x.");
  s.erase(1, 3).insert(1, "--").replace(0, 1, string("long enough to be moved"));
  s.erase(s.begin());
  s.pop_back();
  EXPECT(s == "ong enough to be moved--bc!!x");
  s.resize(3);
  s.insert(s.begin(), 'l');
  s.reserve(100);
  EXPECT(string_view(s) == "long" && s.c_str()[4] == 0);
  s.assign(s, 1, 2);
  EXPECT(s == "on");
}

TEST(string_searches) {
  string s = " a=b=c ";
  EXPECT(s.find('=') == 2 && s.rfind('=') == 4 && s.find("b=") == 3);
  EXPECT(s.find('z') == string::npos && s.find(string("="), 3) == 4);
  EXPECT(s.find_first_not_of(' ') == 1 && s.find_last_not_of(" \t") == 5);
  EXPECT(s.find_first_of("cb") == 3 && s.find_last_of("ab") == 3);
  EXPECT(s.compare(1, 1, "a") == 0 && s.compare("b") < 0 && string("b") > s);
}

TEST(lists) {
  list<int> l{1, 2};
  l.push_front(0);
  l.emplace_back(4);
  l.insert(--l.erase(++l.begin()), 7);
  list<int> copy = l;
  l.pop_front();
  l.pop_back();
  EXPECT(l.size() == 2 && l.front() == 0 && l.back() == 2 && copy.front() == 7);
  l.swap(copy);
  l.resize(1);
  EXPECT(l.back() == 7 && copy.size() == 2);
}

TEST(deques) {
  deque<string> d(1);
  d.push_back("b");
  d.emplace_front("a");
  size_t characters = 0;
  for (const string &s : d)
    characters += s.size();
  EXPECT(characters == 2 && d[2] == "b" && d.at(1).empty());
}

TEST(maps) {
  map<string, int> m{{"b", 2}};
  m["a"] = 1;
  EXPECT(!m.emplace("b", 5).second && m.insert({"c", 3}).second);
  EXPECT(m.begin()->second == 1 && m.at("b") == 2 && m.count("z") == 0);
  EXPECT(m.lower_bound("bb")->first == "c" && m.upper_bound("c") == m.end());
}

TEST(map_edits) {
  map<int, int> m;
  m.insert(make_pair(2, 20));
  m.try_emplace(1, 10);
  m.insert_or_assign(2, 21);
  const map<int, int> copy = m;
  EXPECT(m.erase(1) == 1 && m.erase(1) == 0 && m.erase(m.find(2)) == m.end());
  EXPECT(m.empty() && copy.find(2)->second == 21);
}

TEST(sets) {
  set<int, greater<int>> s{1, 3, 2, 3};
  multiset<int> twice{1, 1};
  vector<int> in_order(s.begin(), s.end());
  EXPECT(in_order.size() == 3 && in_order[0] == 3 && twice.count(1) == 2);
}

TEST(hash_tables) {
  unordered_map<int, string> m;
  m.reserve(10);
  m[4] = "four";
  m.emplace(5, "five");
  EXPECT(m.size() == 2 && m.find(5)->second == "five" && m.erase(4) == 1);
  EXPECT(m.begin()->first == 5 && m.find(4) == m.end());
}

TEST(algorithms) {
  vector<int> v{3, 1, 2, 1};
  v.erase(remove_if(v.begin(), v.end(), [](int x) { return x == 1; }), v.end());
  reverse(v.begin(), v.end());
  EXPECT(v.size() == 2 && v[0] == 2 && *max_element(v.begin(), v.end()) == 3);
}
