// Each read of a node that a loop may have linked leads to reads of more nodes.
// The budget ends the search for unset bits among them.
// RUN: %refute_cxx -std=c++20 -stdlib=libc++ -fsyntax-only %s 2>&1 | count 0

#include <map>
#include <unordered_map>

static int *lookUp(std::map<int, int> &table, int key) {
  auto found = table.find(key);
  return found == table.end() ? nullptr : &found->second;
}

int choose(unsigned char a) {
  std::unordered_map<int, int> first = {{0, 1}, {6, 7}, {1, 2}};
  auto found = first.find((a % 108) & 7);
  if (found == first.end())
    return -1;
  int seen = found->second;
  std::map<int, int> second;
  for (int i = 0; i < (a & 3); i++)
    second[i] = 2;
  const int key = (a % 163 - 220) & 7;
  if (second.count(key))
    seen = *lookUp(second, key);
  return key ^ seen;
}
