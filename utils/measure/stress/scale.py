"""Oversized code must stay within the caps, and cost in step with its size."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.process import Run, capped, run
from measure.product import Product
from measure.stress.shapes import (
    MODULE_CHAINS, MODULES, SHAPE_NAMES, SHAPES, ek9_module,
)
from measure.tool import keep, progress, table

# What ten times the size may cost.
MAX_GROWTH = 12
# A smaller added time is noise, and counts as this.
RESOLUTION = 0.05
MODES: dict[str, list[str]] = {
    "default": [], "verdicts": ["verdicts", "level=state"],
}


def _time(arguments: argparse.Namespace, *words: str | Path) -> Run:
    """The faster of two runs."""
    command = capped(words, arguments.seconds, arguments.megabytes)
    first = run(command)
    if first.status:
        return first
    return min(first, run(command), key=lambda done: done.cost.seconds)


def _compile(arguments: argparse.Namespace, file: Path, *flags: str) -> Run:
    """Without optimisation, which would hide us."""
    return _time(arguments, "clang-22", "-S", "-emit-llvm", *flags, file, "-o",
                 "/dev/null")


def _write(arguments: argparse.Namespace, name: str, size: int,
           work: Path) -> Path:
    file = work / f"{name}-{size}{SHAPES[name].suffix}"
    file.write_text("\n".join(SHAPES[name].lines(size)) + "\n")
    keep(arguments.keep, file.name, file.read_text())
    return file


def _row(name: str, size: int, mode: str, plain: list[float],
         runs: list[Run]) -> list[str]:
    """Both lists are for a tenth of the size, and then for all of it."""
    small, large = (done.cost.seconds - base
                    for done, base in zip(runs, plain))
    growth = max(large, RESOLUTION) / max(small, RESOLUTION)
    faults = [done.summary for done in runs if done.status]
    if growth > MAX_GROWTH:
        faults.append("grows too fast")
    return [name, str(size), mode, f"{plain[1]:.2f}", f"{small:.2f}",
            f"{large:.2f}", f"{growth:.1f}", f"{runs[1].cost.megabytes:.0f}",
            faults[0] if faults else "ok"]


def _module_rows(arguments: argparse.Namespace, name: str,
                 work: Path) -> list[list[str]]:
    files = [work / f"{name}-{index}.ek9" for index in range(MODULES)]
    for index, file in enumerate(files):
        file.write_text(ek9_module(index, MODULE_CHAINS[name]))
        keep(arguments.keep, file.name, file.read_text())
    return [_row(name, MODULES, mode, [0, 0], [
        _time(arguments, *Product(arguments.build).command(*options), *some)
        for some in (files[:MODULES // 10], files)])
        for mode, options in MODES.items()]


def _rows(arguments: argparse.Namespace, name: str,
          work: Path) -> list[list[str]]:
    progress(f"measuring {name}")
    if name in MODULE_CHAINS:
        return _module_rows(arguments, name, work)
    size = SHAPES[name].full_size
    files = [_write(arguments, name, each, work)
             for each in (size // 10, size)]
    plain = [_compile(arguments, file).expect(0).cost.seconds
             for file in files]
    return [_row(name, size, mode, plain, [
        _compile(arguments, file, *Product(arguments.build).plugin(*options))
        for file in files]) for mode, options in MODES.items()]


def measure_shapes(arguments: argparse.Namespace) -> bool:
    with TemporaryDirectory() as work:
        rows = [row for name in arguments.shape or SHAPE_NAMES
                for row in _rows(arguments, name, Path(work))]
    print(table(["Shape", "Size", "Options", "Clang (s)",
                 "Added at a tenth (s)", "Added (s)", "Growth", "Peak (MB)",
                 "Result"], rows), end="")
    return all(row[-1] == "ok" for row in rows)
