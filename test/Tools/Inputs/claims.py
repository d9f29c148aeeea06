"""Prints which of the diagnostics in a file the differential tester rejects.

They speak of the programs below, and name a line by its comment: `<divide>`.
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.differential.compare import Comparison
from measure.differential.main import DEFAULT_CHECKS
from measure.differential.native import Harness
from measure.differential.program import (
    Argument, Batch, Build, Case, Definition, Input, Line,
)
from measure.differential.witness import witness_runs
from measure.product import read_output

BYTE = range(256)
A = Argument("a", "", "unsigned char a = {0};", [Input("a", BYTE)])
PROGRAMS = {
    "f": ([A], """\
static int half(int x) { // half
  assert(x != 40);
  return x / 2;
}
int f(unsigned char a) { // f
  assert(a != 20);
  int items[4] = {0}, *p = items;
  int quotient = 9 / ((a - 10) * (a - 20)); // divide
  p[a == 30 ? 4 : 0] = 1; // store
  quotient = half(a); // call
  if (a == 50) { // live
    return 1 << (a - 18); // shift
  }
  if (a == 10) { // dead
    return 2;
  }
  return 0;
}"""),
    "wraps": ([A], """\
int wraps(unsigned char a) { // wraps
  int harmless = (a == 9) + 2147483647;
  int product = (a == 7 ? 65536 : 1) * 65536; // product
  int whole = (int)(a == 8 ? 1e10 : 1.0); // convert
  int first = 9 / product; // after-product
  return 9 / (whole > 0); // after-convert
}"""),
    "bytes": ([Argument(
        "d", "", "unsigned char d[2]; d[0] = {0}; d[1] = {1};",
        [Input("d[0]", BYTE), Input("d[1]", BYTE)])], """\
int bytes(const unsigned char *d) { // bytes
  return 9 / (d[0] != 176 || d[1] != 3); // contents
}"""),
    "reads": ([Argument(
        "", "", "putByte({0}); putWord({1});",
        [Input("getc()", BYTE), Input("strlen(line)", range(20))])], """\
int reads(void) { // reads
  char line[8];
  if (getc(stdin) == 5) {
    fgets(line, 16, stdin); // fgets
  }
  return 0;
}"""),
    "blocks": ([A], """\
static int last(const char *p, int n) { // last
  return p[n - 1]; // in-helper
}
int blocks(unsigned char a) { // blocks
  char text[4] = "abc", *p = realloc(calloc(9, 1), 5);
  struct { long id; char name[3]; char next; } item = {0};
  FENCE(fence, item, name);
  memset(item.name, 0, 3 + (a == 1)); // member
  p[4 + (a == 2)] = 0; // heap
  strcat(text, a == 3 ? "d" : ""); // strcat
  sprintf(text, "%d", a == 4 ? 1000 : 999); // sprintf
  div(1, a - 5); // div
  return last(p, 5 + (a == 6)); // pass
}"""),
}

cases, labels = [], []
for name, (arguments, source) in PROGRAMS.items():
    lines = []
    for text, _, label in (each.partition(" // ")
                           for each in source.splitlines()):
        labels.append(label)
        lines.append(Line(text, text.startswith(" ") and "assert" not in text
                          and text.strip() != "}"))
    cases.append(Case(name, "", Build(".c"), arguments, [Definition(lines)]))
batch = Batch(cases)
first = min(batch.lines)
output = read_output(re.sub(
    r"<([a-z-]+)>", lambda match: str(first + labels.index(match[1])),
    Path(sys.argv[1]).read_text()))
probes = [probe for each in output.findings
          for probe in witness_runs(batch, each)]
with TemporaryDirectory() as work:
    truth = Harness(Path(work)).run(batch, probes, Path(work))
for fault in Comparison(batch, truth, DEFAULT_CHECKS).faults(output):
    print(f"{fault.flaw.value} {labels[fault.line - first]}: {fault.text}")
