#!/bin/sh
# usage: same-output.sh PLUGIN FOLDER COMMAND...
#
# Runs COMMAND in an empty FOLDER, without the plugin and then with it. Fails
# unless the status, the standard output and every written file are the same,
# and the compiler's own diagnostics come first. Prints what the plugin added.
set -eu
plugin=$1 folder=$2
shift 2
rm -rf "$folder"
mkdir -p "$folder"

run() {
  name=$1
  shift
  mkdir "$folder/work"
  status=0
  (cd "$folder/work" && "$@" -fno-caret-diagnostics <"${STDIN:-/dev/null}" >stdout 2>../"$name".log) ||
    status=$?
  echo "$status" >"$folder/work/status"
  mv "$folder/work" "$folder/$name"
}

run plain "$@"
run checked "$@" -fplugin="$plugin"
diff -r "$folder/plain" "$folder/checked" >&2
own=$(wc -l <"$folder/plain.log")
head -n "$own" "$folder/checked.log" | diff "$folder/plain.log" - >&2
echo "status $status"
tail -n +$((own + 1)) "$folder/checked.log"
