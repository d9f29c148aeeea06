// Memory is named as the source names it, in either byte order.
// DEFINE: %{check} = %refute_cxx -fsyntax-only %arg-level=state %s
// RUN: %{check} --target=x86_64-linux-gnu 2>&1 | FileCheck %s
// RUN: %{check} --target=powerpc-linux-gnu 2>&1 | FileCheck %s

struct Config {
  unsigned mode : 3, rate : 7;
  short steps[4];
  Config *parent;
};
struct Base { int size; };
struct Pager : Base { int pages(int items) const; };
namespace limits { int table[2][3]; }

// CHECK: warning: division by zero when cfg->rate = 100 [
// CHECK: note: assuming cfg->mode = 5
int field(const Config *cfg) {
  return cfg->mode == 5 ? 1 / (cfg->rate - 100) : 0;
}

// CHECK: warning: division by zero when cfg.parent->steps[2] = -1 [
int chain(const Config &cfg) { return 1 / (cfg.parent->steps[2] + 1); }

// CHECK: warning: division by zero when all[2].steps[0] = 0 [
int element(const Config *all) { return 1 / all[2].steps[0]; }

// CHECK: warning: division by zero when this->size = 0 [
// CHECK: note: failing call: Pager::pages(items = 0)
int Pager::pages(int items) const { return items / size; }

// CHECK: warning: division by zero when limits::table[1][2] = 0 [
int global() { return 1 / limits::table[1][2]; }
