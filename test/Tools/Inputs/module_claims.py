"""Prints what the search finds in a stack whose `push` is off by one, and
whose `pop` calls back too early. Then prints which of the diagnostics in a
file the tester rejects. They name a line by a part of it: `<depth_++>`."""

import re
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measure.differential.modules.compare import Comparison
from measure.differential.modules.draft import Draft, among
from measure.differential.modules.layout import Layout
from measure.differential.modules.native import Explorer
from measure.differential.modules.witness import read_calls, sequence_of
from measure.product import read_output

d = Draft(Random(0), is_class=True)
d.data("int", "items", "[3]")
d.variable("int", "depth")
d.function("void", "push", [among("int", "item", [0, 7])], """
    if (item != 7 || $depth > 3) return;
    $items[$depth++] = item;""")
d.function("int", "pop", [], f"""
    if ($depth == 0) return 0;
    {d.hook("on_pop")}
    return $items[--$depth];""")
d.query("int", "size", [], "return $depth;")
module = Layout(d, "inline", "stack").finish("stack", "", "")


def line_of(match: re.Match[str]) -> str:
    return next(str(number) for number, line in module.listing.lines.items()
                if match[1] in line.text)


claims = Path(sys.argv[1]).read_text()
output = read_output(re.sub(r"<(.*?)>", line_of, claims))
probes = {sequence: calls for each in output.findings
          if (sequence := sequence_of(each))
          and (calls := read_calls(module, sequence))}
with TemporaryDirectory() as work:
    explorer = Explorer(Path(work), Path(work))
    program = explorer.build([module])
    [truth] = explorer.truths(program, [module])
    ends = explorer.replay(program, [(0, calls) for calls in probes.values()])
for failure in truth.failures:
    print("seen" if failure.is_seen else "unseen", failure.how)
for fault in Comparison(module, truth, dict(zip(probes, ends))).faults(output):
    print(f"{fault.flaw.value}: {fault.text}")
