"""Oversized code must stay within the caps, and cost in step with its size."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.process import Run, capped, run
from measure.product import Product
from measure.stress.shapes import SHAPES
from measure.tool import keep, progress, table

# What ten times the size may cost.
MAX_GROWTH = 12
# A smaller added time is noise, and counts as this.
RESOLUTION = 0.05
MODES: dict[str, list[str]] = {
    "default": [], "verdicts": ["verdicts", "level=state"],
}


def _compile(arguments: argparse.Namespace, file: Path, *flags: str) -> Run:
    """The faster of two runs. Without optimisation, which would hide us."""
    command = capped(
        ["clang-22", "-S", "-emit-llvm", *flags, file, "-o", "/dev/null"],
        arguments.seconds, arguments.megabytes)
    first = run(command)
    if first.status:
        return first
    return min(first, run(command), key=lambda done: done.cost.seconds)


def _write(arguments: argparse.Namespace, name: str, size: int,
           work: Path) -> Path:
    file = work / f"{name}-{size}.c"
    file.write_text("\n".join(SHAPES[name].lines(size)) + "\n")
    keep(arguments.keep, file.name, file.read_text())
    return file


def _rows(arguments: argparse.Namespace, name: str,
          work: Path) -> list[list[str]]:
    progress(f"measuring {name}")
    size = SHAPES[name].full_size
    files = [_write(arguments, name, each, work)
             for each in (size // 10, size)]
    plain = [_compile(arguments, file).expect(0) for file in files]
    rows = []
    for mode, options in MODES.items():
        flags = Product(arguments.build).plugin(*options)
        runs = [_compile(arguments, file, *flags) for file in files]
        small, large = (done.cost.seconds - base.cost.seconds
                        for done, base in zip(runs, plain))
        growth = max(large, RESOLUTION) / max(small, RESOLUTION)
        faults = [done.summary for done in runs if done.status]
        if growth > MAX_GROWTH:
            faults.append("grows too fast")
        rows.append([
            name, str(size), mode, f"{plain[1].cost.seconds:.2f}",
            f"{small:.2f}", f"{large:.2f}", f"{growth:.1f}",
            f"{runs[1].cost.megabytes:.0f}", faults[0] if faults else "ok"])
    return rows


def measure_shapes(arguments: argparse.Namespace) -> bool:
    with TemporaryDirectory() as work:
        rows = [row for name in arguments.shape or SHAPES
                for row in _rows(arguments, name, Path(work))]
    print(table(["Shape", "Size", "Options", "Clang (s)",
                 "Added at a tenth (s)", "Added (s)", "Growth", "Peak (MB)",
                 "Result"], rows), end="")
    return all(row[-1] == "ok" for row in rows)
