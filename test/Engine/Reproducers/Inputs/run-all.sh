#!/bin/sh
# Runs each reproducer in a folder, and fails if one of them does not.
for script in "$1"/*.sh; do
  if sh "$script" 2>&1 </dev/null; then
    echo "$script did not fail"
    exit 1
  fi
done
