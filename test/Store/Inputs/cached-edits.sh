#!/usr/bin/env bash
# Makes edits that preprocessed text does not show, and fails unless each
# compile through the cache prints what a direct one does.
# usage: cached-edits.sh CACHE REFUTE
set -euo pipefail
cache=$1
"$2" --print-flags >flags

compile() { xargs "$@" clang -DNDEBUG -Wall -pedantic -c a.c <flags 2>&1; }
# expect WARNINGS
expect() {
  compile >direct
  compile "$cache" | diff direct -
  [[ $(grep -c warning: direct) == "$1" ]]
}

printf '#include <assert.h>\n#include "a.h"\n' >a.c
echo 'int f(int n) { assert(n != 0); return 1 / n; }' >>a.c
echo 'int g(int n) { return 2 / n; } // NOLINT' >a.h
expect 0
sed -i 's/NOLINT/remark/' a.h
expect 1
sed -i 's/!=/>=/' a.c
expect 2
sed -i 's/return/   return/' a.c
expect 2
expect 2
