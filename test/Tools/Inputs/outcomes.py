"""Prints where the native runs of `f(unsigned char a)` fail.

The arguments are its file, the sanitizer, and perhaps a C++ library.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.differential.native import Harness
from measure.differential.program import (
    Argument, Batch, Build, Case, Definition, Input, Line,
)

source = Path(sys.argv[1])
build = Build(source.suffix, sanitizer=sys.argv[2],
              library="".join(sys.argv[3:]))
lines = [Line(text, traced=text.startswith(" "))
         for text in source.read_text().splitlines()]
a = Argument("a", "", "unsigned char a = {0};", [Input("a", range(256))])
batch = Batch([Case("f", "", build, [a], [Definition(lines)])])
with TemporaryDirectory() as work:
    truth = Harness(Path(work)).run(batch, [], Path(work))
for (line, check), _, runs, first in truth.failures:
    print(f"a = {first}, {runs} in all: {check} at",
          batch.lines[line].text.strip())
