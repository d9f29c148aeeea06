// clang-tidy can't show a plugin's diagnostics, so the plugin stays out of it.

// REQUIRES: clang-tidy
// UNSUPPORTED: sanitized
// RUN: clang-tidy-22 --load=%refute_plugin --config={} --checks='bugprone-*' %s -- 2>&1 | FileCheck %s

// CHECK: warning: refute: the plugin does not run in clang-tidy
int invert(int n) { return 1 / n; }
