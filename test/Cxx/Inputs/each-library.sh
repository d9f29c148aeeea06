#!/bin/sh
# each-library.sh FILE COMPILER...: compiles FILE with each library, hardened and
# not, and holds the output to the file's CHECK lines.
set -e
file=$1
shift
for flags in -stdlib=libstdc++ "-stdlib=libstdc++ -D_GLIBCXX_ASSERTIONS" \
  -stdlib=libc++ "-stdlib=libc++ -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"; do
  echo "with $flags"
  # shellcheck disable=SC2086
  "$@" $flags -fsyntax-only -fno-caret-diagnostics "$file" 2>&1 |
    FileCheck "$file" --implicit-check-not=warning: --implicit-check-not=error:
done
