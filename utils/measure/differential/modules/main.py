"""Compares refute with native searches of all states of generated modules."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.differential.compare import Flaw, Mismatch
from measure.differential.main import Crash
from measure.differential.modules.compare import Comparison
from measure.differential.modules.generator import generate
from measure.differential.modules.module import Module
from measure.differential.modules.native import Explorer
from measure.differential.modules.witness import read_calls, sequence_of
from measure.differential.native import Site
from measure.process import Command, Run, capped, run
from measure.product import Output, Place, Product, read_output, read_report
from measure.tool import (
    add_build_option, add_sample_options, folder, keep, percent, progress,
    table,
)

BATCH_SIZE = 100
FAULTS = [Flaw.FALSE_WITNESS, Flaw.FALSE_VERIFIED, Flaw.FALSE_DEAD, Flaw.CRASH]
# Each row of the report: its title, a count, and the count it is part of.
RATES = [
    ("Failing modules that are refuted", "refuted", "failing"),
    ("The same, by a sequence of calls", "by sequence", "failing"),
    ("Those with an index or a count that nothing tests", "untested refuted",
     "untested"),
    ("Failing sites that are refuted", "refuted sites", "failing sites"),
    ("Safe modules that are verified", "verified", "safe"),
    ("Modules that only unseen code makes fail", "unseen", "modules"),
    ("Modules with no failure in too many states", "too large", "modules"),
]
Result = tuple[Module, Counter[str]]


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    add_sample_options(parser, count=300)
    parser.add_argument("--cache", type=folder, metavar="DIR",
                        help="keep the native programs and their results here")
    return parser.parse_args()


def _part(output: Output, module: Module) -> Output:
    def is_in(place: Place) -> bool:
        return Path(place.file).stem == module.name

    return Output(
        [each for each in output.findings if is_in(each.place)],
        [each for each in output.verdicts if is_in(each.place)],
        obligations=[each for each in output.obligations if is_in(each.place)])


class Tester:
    def __init__(self, arguments: argparse.Namespace, work: Path) -> None:
        self._keep = arguments.keep
        self._work = work
        self._product = Product(arguments.build)
        self._explorer = Explorer(arguments.cache or work, work)

    def _run(self, command: Command, seconds: int, *statuses: int) -> Run:
        done = run(capped(command, seconds), self._work)
        if done.status not in statuses:
            raise Crash(done.summary)
        return done

    def _scan(self, modules: Sequence[Module]
              ) -> list[tuple[Output, Output] | Crash]:
        """The plugin's warnings and the command's verdicts for each. After a
        crash, halves the batch until the cause stands alone."""
        files, seconds = [each.file for each in modules], 20 + len(modules)
        try:
            warned = read_output(self._run(
                ["clang-22", "-fsyntax-only", *self._product.plugin(), *files],
                seconds, 0).stderr)
            judged = read_report(self._run(
                [*self._product.command("verdicts", "format=json", "jobs=1"),
                 *files, "--"], seconds, 0, 1).stdout)
        except Crash as crash:
            if half := len(modules) // 2:
                return self._scan(modules[:half]) + self._scan(modules[half:])
            return [crash]
        return [(_part(warned, each), _part(judged, each)) for each in modules]

    def _save(self, module: Module, mismatches: Iterable[Mismatch]) -> None:
        comments: dict[Flaw, dict[int, str]] = defaultdict(dict)
        for each in mismatches:
            comments[each.flaw][each.line] = each.text
            if each.flaw.is_fault:
                progress(f"{each.flaw.value} in {module.name}, line "
                         f"{each.line}: {each.text}")
        for flaw, lines in comments.items():
            for name, text in module.files(lines).items():
                keep(self._keep and self._keep / flaw.value, name, text)

    def test(self, numbers: range) -> list[Result]:
        modules = list(map(generate, numbers))
        for module in modules:
            for name, text in module.files({}).items():
                (self._work / name).write_text(text)
        program = self._explorer.build(modules)
        scans = self._scan(modules)
        probes = {(index, sequence): calls for index, scan in enumerate(scans)
                  if not isinstance(scan, Crash)
                  for output in scan for finding in output.findings
                  if (sequence := sequence_of(finding))
                  and (calls := read_calls(modules[index], sequence))}
        replays: list[dict[str, Site]] = [{} for _ in modules]
        for (index, sequence), end in zip(probes, self._explorer.replay(
                program, [(key[0], calls) for key, calls in probes.items()])):
            replays[index][sequence] = end
        results = []
        for module, truth, replayed, scan in zip(
                modules, self._explorer.truths(program, modules), replays,
                scans):
            counts: Counter[str] = Counter()
            if isinstance(scan, Crash):
                mismatches = [Mismatch(Flaw.CRASH, 1, str(scan))]
            else:
                comparison = Comparison(module, truth, replayed)
                mismatches = [*dict.fromkeys(fault for output in scan for fault
                                             in comparison.faults(output)),
                              *comparison.count(*scan, counts)]
            self._save(module, mismatches)
            counts.update(each.flaw.value for each in mismatches)
            results.append((module, counts))
        progress(f"tested modules {numbers[0]} to {numbers[-1]}")
        return results


def _report(results: Sequence[Result]) -> bool:
    """Returns whether there was no fault."""
    groups: dict[str, dict[str, Counter[str]]] = defaultdict(
        lambda: defaultdict(Counter))
    for module, counts in results:
        groups["Shape"][module.shape] += counts
        groups["Opening"][module.opening or "none"] += counts
        groups["Language"]["C++" if module.class_name else "C"] += counts
    total = sum(groups["Language"].values(), Counter[str]())
    print(table(["Rate", "Count", "Of", "Share"], (
        [title, total[part], total[whole], percent(total[part], total[whole])]
        for title, part, whole in RATES)))
    for title, rows in groups.items():
        print(table(
            [title, "Modules", "States", "Failing", "Refuted", "Safe",
             "Verified", "Faults"],
            ([name, of["modules"], of["states"],
              of["failing"], percent(of["refuted"], of["failing"]),
              of["safe"], percent(of["verified"], of["safe"]),
              sum(of[each.value] for each in FAULTS)]
             for name, of in sorted(rows.items()))))
    print(table(["Fault", "Count"],
                ([each.value, total[each.value]] for each in FAULTS)))
    return not any(total[each.value] for each in FAULTS)


def main() -> bool:
    arguments = _parse_arguments()
    numbers = range(arguments.seed, arguments.seed + arguments.count)
    batches = [numbers[start:start + BATCH_SIZE]
               for start in range(0, len(numbers), BATCH_SIZE)]
    with TemporaryDirectory() as work:
        tester = Tester(arguments, Path(work))
        with ThreadPoolExecutor(arguments.jobs) as pool:
            return _report([result for batch in pool.map(tester.test, batches)
                            for result in batch])
