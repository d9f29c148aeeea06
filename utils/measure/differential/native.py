"""The truth about a batch: what running every input does."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from measure.differential.program import Batch, Case
from measure.process import capped, run
from measure.product import compiler_for

HERE = Path(__file__).parent
SANITIZERS = [
    "-fsanitize=address,integer-divide-by-zero,signed-integer-overflow,"
    "float-cast-overflow,shift-exponent,array-bounds",
    "-fsanitize-address-use-after-return=never",
    "-D_GLIBCXX_ASSERTIONS",
]


class Site(NamedTuple):
    line: int
    check: str


class Probe(NamedTuple):
    """One run of one case."""

    case: int
    inputs: tuple[int, ...]


class Failure(NamedTuple):
    """The runs that end at one site, after the same overflows."""

    site: Site
    # Signed overflows, and conversions out of range, that the runs survived.
    overflows: frozenset[Site]
    runs: int
    first: int


@dataclass
class Truth:
    """A run ends at its first failure."""

    failures: list[Failure] = field(default_factory=list)
    reached: set[int] = field(default_factory=set)
    probes: dict[Probe, Site] = field(default_factory=dict)


def _caller(case: Case) -> str:
    setups, start = [], 0
    for argument in case.arguments:
        count = len(argument.inputs)
        setups.append(argument.setup.format(
            *(f"Inputs[{start + index}]" for index in range(count))))
        start += count
    passed = ", ".join(each.name for each in case.arguments if each.name)
    return (f"static void call_{case.name}(const int *Inputs) "
            f"{{ {' '.join(setups)} {case.name}({passed}); }}\n")


def _record(case: Case) -> str:
    ranges = ", ".join(f"{{{each.values[0]}, {each.values[-1]}}}"
                       for each in case.inputs)
    return f"{{call_{case.name}, {len(case.inputs)}, {{{ranges}}}}},\n"


def _program(batch: Batch) -> str:
    lines = max(batch.lines) + 1
    return (
        f'{batch.head()}#define GENERATED_CODE\n#include "harness.h"\n'
        f"char Reached[{lines}]; int LastLine; const int LineCount = {lines};"
        f"\n#line {min(batch.lines)}\n{batch.native_text()}"
        + "".join(map(_caller, batch.cases))
        + "const struct Case Cases[] = {\n"
        + "".join(map(_record, batch.cases)) + "{0}};\n"
    )


def _site(text: str) -> Site:
    check, line = text.split(":")
    return Site(int(line), check)


class Harness:
    def __init__(self, directory: Path, overflow_fails: bool = False) -> None:
        self._options = ["overflow-fails"] * overflow_fails
        self._objects = [directory / "harness.o", directory / "library.o"]
        run(["clang-22", "-O2", "-w", "-c", HERE / "harness.c",
             HERE / "library.c"], directory).expect(0)
        symbols = run(["llvm-nm-22", "-j", *self._objects]).expect(0).stdout
        self._wraps = [f"-Wl,--wrap={name.removeprefix('__wrap_')}"
                       for name in symbols.split()
                       if name.startswith("__wrap_")]

    def run(self, batch: Batch, probes: Sequence[Probe], work: Path) -> Truth:
        source = work / f"native{batch.build.suffix}"
        source.write_text(_program(batch))
        # Unoptimised, so that no check is dropped and no fault is exploited.
        run([compiler_for(source), "-O0", "-w", *SANITIZERS,
             *batch.build.flags, "-I", HERE, source, *self._objects,
             *self._wraps, "-o", work / "native"]).expect(0)
        (work / "probes").write_text("".join(
            " ".join(map(str, [probe.case, *probe.inputs])) + "\n"
            for probe in probes))
        # The harness relies on its own settings of the sanitizer.
        command = ["env", "-u", "ASAN_OPTIONS", str(work / "native"),
                   str(work / "probes"), *self._options]
        done = run(capped(command, 600)).expect(0)
        truth, asked = Truth(), iter(probes)
        for record in done.stdout.splitlines():
            match record.split():
                case ["reached", line]:
                    truth.reached.add(int(line))
                case ["failure", count, first, end, *overflows]:
                    truth.failures.append(Failure(
                        _site(end), frozenset(map(_site, overflows)),
                        int(count), int(first)))
                case ["probe", end, *_]:
                    truth.probes[next(asked)] = _site(end)
        return truth
