// An enumerator counts the others if it sizes an array, whatever its name.
//
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <array>

int two[2];

enum Named { First, Second, NamedCount };
// CHECK: :[[@LINE+1]]:{{.*}} warning: index 2 {{.*}} when x = NamedCount
int of(Named x) { return two[x]; }
enum Signed { None = -1, Low, High };
// CHECK: :[[@LINE+1]]:{{.*}} warning: index -1 {{.*}} when x = None
int of(Signed x) { return two[x]; }
enum Last { Early, Middle, Late };
int all[Late + 1];
// CHECK: :[[@LINE+1]]:{{.*}} warning: index 2 {{.*}} when x = Late
int of(Last x) { return two[x]; }

enum Member { Left, Right, Sides };
struct Page { int margins[Sides]; };
int of(Member x) { return two[x]; }
enum class Scoped { Up, Down, Ways };
std::array<int, static_cast<int>(Scoped::Ways)> steps;
int of(Scoped x) { return two[static_cast<int>(x)]; }
enum Local { On, Off, Modes };
int of(Local x) { int seen[Modes] = {}; return seen[x]; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when x = Modes
int share(Local x) { return 8 / (x - 2); }
