"""Prints a file with the insertions that Clang's parseable fix-its ask for."""

import json
import re
import sys

FIX_IT = re.compile(r'^fix-it:".*":\{(\d+):(\d+)-.*\}:(".*")$', re.MULTILINE)

with open(sys.argv[1], encoding="ascii") as source:
    lines = source.readlines()
fixes = {
    (int(line) - 1, int(column) - 1, json.loads(text))
    for line, column, text in FIX_IT.findall(sys.stdin.read())
}
for row, offset, text in sorted(fixes, reverse=True):
    lines[row] = lines[row][:offset] + text + lines[row][offset:]
sys.stdout.writelines(lines)
