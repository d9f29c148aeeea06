"""The truth about a batch: what running every input does."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from measure.differential.program import Batch, Case
from measure.process import capped, run
from measure.product import compiler_for

HERE = Path(__file__).parent
SANITIZERS = [
    "-fsanitize=address,integer-divide-by-zero,signed-integer-overflow,"
    "shift-exponent,array-bounds",
    "-fno-sanitize-recover=all",
    "-fsanitize-address-use-after-return=never",
    "-D_GLIBCXX_ASSERTIONS",
]


class Site(NamedTuple):
    line: int
    check: str


class Probe(NamedTuple):
    """One input of one case."""

    case: int
    input: int


class Failures(NamedTuple):
    inputs: int
    first: int


@dataclass
class Truth:
    """A run ends at its first failure or signed overflow."""

    failures: dict[Site, Failures] = field(default_factory=dict)
    reached: set[int] = field(default_factory=set)
    probes: dict[Probe, Site] = field(default_factory=dict)


def _caller(case: Case) -> str:
    """The C counterpart of Case.describe."""
    arguments, stride = [], 1
    for parameter in case.parameters:
        size = len(parameter.values)
        arguments.append(f"n / {stride} % {size} + {parameter.values[0]}")
        stride *= size
    return (f"static void call_{case.name}(int n) "
            f"{{ {case.name}({', '.join(arguments)}); }}\n")


def _program(batch: Batch) -> str:
    lines = max(batch.lines) + 1
    cases = "".join(f"{{call_{case.name}, {case.input_count}}}, "
                    for case in batch.cases)
    return (
        f"char Reached[{lines}]; int LastLine; const int LineCount = {lines};"
        f"\n#line 1\n{batch.traced_text()}"
        + "".join(map(_caller, batch.cases))
        + f"const struct Case Cases[] = {{{cases}{{0, 0}}}};\n"
    )


class Harness:
    def __init__(self, directory: Path) -> None:
        self._object = directory / "harness.o"
        run(["clang-22", "-O2", "-c", HERE / "harness.c", "-o",
             self._object]).expect(0)
        symbols = run(["llvm-nm-22", "-j", self._object]).expect(0).stdout
        self._wraps = [f"-Wl,--wrap={name.removeprefix('__wrap_')}"
                       for name in symbols.split()
                       if name.startswith("__wrap_")]

    def run(self, batch: Batch, probes: Iterable[Probe], work: Path) -> Truth:
        source = work / f"native{batch.suffix}"
        source.write_text(_program(batch))
        # Unoptimised, so that no check is dropped and no fault is exploited.
        run([compiler_for(source), "-O0", "-w", *SANITIZERS, "-include",
             HERE / "harness.h", source, self._object, *self._wraps, "-o",
             work / "native"]).expect(0)
        asked = "".join(f"{probe.case} {probe.input}\n" for probe in probes)
        # The harness relies on its own settings of the sanitizer.
        command = ["env", "-u", "ASAN_OPTIONS", str(work / "native")]
        done = run(capped(command, 600), stdin=asked).expect(0)
        truth = Truth()
        for record in done.stdout.splitlines():
            match record.split():
                case ["reached", line]:
                    truth.reached.add(int(line))
                case ["failure", check, line, count, first]:
                    truth.failures[Site(int(line), check)] = Failures(
                        int(count), int(first))
                case ["probe", case, number, check, line]:
                    truth.probes[Probe(int(case), int(number))] = Site(
                        int(line), check)
        return truth
