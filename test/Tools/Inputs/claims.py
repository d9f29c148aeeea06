"""Prints which of the diagnostics in a file the differential tester rejects.

They speak of the program below, whose first line is number 5.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.differential.compare import Comparison, witness
from measure.differential.main import DEFAULT_CHECKS
from measure.differential.native import Harness
from measure.differential.program import (
    Batch, Case, Definition, Line, Parameter,
)
from measure.product import read_output

HELPER = """\
static int half(int x) {
  assert(x != 40);
  return x / 2;
}"""
ENTRY = """\
int f(unsigned char a) {
  assert(a != 20);
  int items[4] = {0}, *p = items;
  int quotient = 9 / ((a - 10) * (a - 20));
  p[a == 30 ? 4 : 0] = 1;
  quotient = half(a);
  if (a == 50) {
    return 1 << (a - 18);
  }
  if (a == 10) {
    return 2;
  }
  return 0;
}"""


def definition(text: str) -> Definition:
    return Definition([
        Line(line, line.startswith(" ") and "assert" not in line
             and line.strip() != "}") for line in text.splitlines()])


batch = Batch([Case("f", ".c", [Parameter("a", "unsigned char", range(256))],
                    [definition(HELPER), definition(ENTRY)])])
output = read_output(Path(sys.argv[1]).read_text())
probes = [probe for each in output.findings if (probe := witness(batch, each))]
with TemporaryDirectory() as work:
    truth = Harness(Path(work)).run(batch, probes, Path(work))
for fault in Comparison(batch, truth, DEFAULT_CHECKS).faults(output):
    print(f"{fault.kind.value} {fault.line}: {fault.text}")
