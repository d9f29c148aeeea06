"""The truth about a batch: what running every input does."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from measure.differential.program import Batch, Case
from measure.process import Command, capped, run
from measure.product import compiler_for

RUNTIME = Path(__file__).parent / "runtime"
# To pass or return a value that is not set is no fault.
MSAN = ["-fsanitize=memory", "-fno-sanitize-memory-param-retval"]


class Sanitizer(NamedTuple):
    # The part of the runtime that hears its reports.
    source: str
    # For the generated code, and for the runtime.
    flags: list[str]
    runtime_flags: list[str]


SANITIZERS = {
    "address": Sanitizer("asan.c", [
        "-fsanitize=address,integer-divide-by-zero,signed-integer-overflow,"
        "float-cast-overflow,shift-exponent,array-bounds",
        "-fsanitize-address-use-after-return=always",
        "-D_GLIBCXX_ASSERTIONS", "-D_GLIBCXX_SANITIZE_VECTOR",
        "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
    ], []),
    "memory": Sanitizer("msan.c", MSAN, MSAN),
}


class Site(NamedTuple):
    line: int
    check: str


class Probe(NamedTuple):
    """One run of one case."""

    case: int
    inputs: tuple[int, ...]
    # Which allocation fails, counted from 1.
    refused: int = 0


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
    call = f"{case.name}({passed});"
    if case.build.library:
        # To throw, as `at` does, is no failure.
        call = f"try {{ {call} }} catch (const std::exception &) {{}}"
    return (f"static void call_{case.name}(const int *Inputs) "
            f"{{ {' '.join(setups)} {call} }}\n")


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


def parse_site(text: str) -> Site:
    check, line = text.split(":")
    return Site(int(line), check)


def build_runtime(main: str, sanitizer: Sanitizer,
                  directory: Path) -> list[str]:
    """Returns what a program is linked with."""
    sources = [RUNTIME / name for name in
               (main, "harness.c", "heap.c", "library.c", sanitizer.source)]
    objects = [f"{directory / source.stem}.o" for source in sources]
    directory.mkdir()
    run(["clang-22", "-O2", "-w", *sanitizer.runtime_flags, "-c", *sources],
        directory).expect(0)
    symbols = run(["llvm-nm-22", "-j", *objects]).expect(0).stdout.split()
    # The runtime has its own `new` and `delete`.
    return [*objects, "-fno-sanitize-link-c++-runtime",
            *(f"-Wl,--wrap={name.removeprefix('__wrap_')}"
              for name in symbols if name.startswith("__wrap_"))]


def run_native(program: Path, *arguments: str | Path) -> list[str]:
    """Returns the lines that it prints."""
    # The harness relies on its own settings of the sanitizer.
    command: Command = ["env", "-u", "ASAN_OPTIONS", "-u", "MSAN_OPTIONS",
                        program, *arguments]
    return run(capped(command, 600)).expect(0).stdout.splitlines()


class Harness:
    def __init__(self, directory: Path, overflow_fails: bool = False) -> None:
        self._options = ["overflow-fails"] * overflow_fails
        self._runtimes = {
            name: build_runtime("inputs.c", sanitizer, directory / name)
            for name, sanitizer in SANITIZERS.items()}

    def run(self, batch: Batch, probes: Sequence[Probe], work: Path) -> Truth:
        source = work / f"native{batch.build.suffix}"
        source.write_text(_program(batch))
        sanitizer = batch.build.sanitizer
        # Unoptimised, so that no check is dropped and no fault is exploited.
        run([compiler_for(source), "-O0", "-w", *SANITIZERS[sanitizer].flags,
             *batch.build.flags, "-I", RUNTIME, source,
             *self._runtimes[sanitizer], "-o", work / "native"]).expect(0)
        (work / "probes").write_text("".join(
            " ".join(map(str, [probe.case, probe.refused, *probe.inputs]))
            + "\n" for probe in probes))
        truth, asked = Truth(), iter(probes)
        for record in run_native(work / "native", work / "probes",
                                 *self._options):
            match record.split():
                case ["reached", line]:
                    truth.reached.add(int(line))
                case ["failure", count, first, end, *overflows]:
                    truth.failures.append(Failure(
                        parse_site(end), frozenset(map(parse_site, overflows)),
                        int(count), int(first)))
                case ["probe", end, *_]:
                    truth.probes[next(asked)] = parse_site(end)
        return truth
