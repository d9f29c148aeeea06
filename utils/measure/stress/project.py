"""The command must scale with the number of files in a project."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measure.process import Cost, run
from measure.product import Product, read_output, write_database
from measure.stress.scale import MAX_GROWTH
from measure.tool import progress, table

MAX_MEGABYTES = 500
# One file in this many breaks a precondition in another.
FAULT_PERIOD = 50


def _source(index: int, count: int) -> str:
    """Calls reach all over the project, in long chains and in cycles."""
    random = Random(index)
    checked, anywhere = random.randrange(count), random.randrange(count)
    argument = "n - 10" if index % FAULT_PERIOD == 0 else "n + 1"
    return f"""#include <assert.h>
int reciprocal{checked}(int);
unsigned walk{anywhere}(unsigned), walk{index // 2}(unsigned);

static unsigned mix(unsigned x) {{ return x * {2 * index + 1}u >> 3; }}

int reciprocal{index}(int x) {{
  assert(x != 0);
  return {1000 + index} / x;
}}

int call{index}(unsigned char n) {{ return reciprocal{checked}({argument}); }}

unsigned walk{index}(unsigned x) {{
  if (x < 2)
    return 1;
  unsigned rest = x & 1 ? walk{anywhere}(x / 2) : walk{index // 2}(x / 4);
  return mix(x) % ((rest & 15) + 1);
}}
"""


@dataclass(frozen=True)
class Scan:
    cold: Cost
    again: Cost
    store_bytes: int
    # Whether both runs report the planted faults and nothing else.
    is_right: bool


def _scan(product: Product, count: int, root: Path) -> Scan:
    progress(f"scanning {count} files")
    names = [f"file{index}.c" for index in range(count)]
    for index, name in enumerate(names):
        (root / name).write_text(_source(index, count))
    write_database(root, ((root, Path(name), ["clang-22", "-c", name])
                          for name in names))
    given = set(root.iterdir())
    cold, again = (run([*product.command(), "-p", root], root).expect(0, 1)
                   for _ in range(2))
    stored = sum(file.stat().st_size for file in root.rglob("*")
                 if file.is_file() and file not in given)
    planted = sorted(names[::FAULT_PERIOD])
    is_right = all(
        planted == sorted(Path(finding.place.file).name for finding
                          in read_output(done.stdout + done.stderr).findings)
        for done in (cold, again))
    return Scan(cold.cost, again.cost, stored, is_right)


def measure_projects(arguments: argparse.Namespace) -> bool:
    scans = {}
    for count in (arguments.files, arguments.files * 10):
        with TemporaryDirectory() as root:
            scans[count] = _scan(Product(arguments.build), count, Path(root))
    print(table(
        ["Files", "Cold (s)", "Again (s)", "Store (KB)", "Peak (MB)",
         "Findings"],
        ([count, f"{scan.cold.seconds:.2f}", f"{scan.again.seconds:.2f}",
          scan.store_bytes // 1024, f"{scan.cold.megabytes:.0f}",
          "as planted" if scan.is_right else "wrong"]
         for count, scan in scans.items())))
    small, large = scans.values()
    time = large.cold.seconds / small.cold.seconds
    size = large.store_bytes / max(small.store_bytes, 1)
    print(f"Ten times the files take {time:.1f} times the CPU time and "
          f"{size:.1f} times the store.")
    return (small.is_right and large.is_right and max(time, size) <= MAX_GROWTH
            and large.cold.megabytes <= MAX_MEGABYTES)
