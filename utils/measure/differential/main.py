"""Compares refute with exhaustive native runs of generated functions."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.differential.compare import (
    RARE, Comparison, Kind, Mismatch, Tally, boundary_probes, site_of, witness,
)
from measure.differential.generator import generate
from measure.differential.native import Harness
from measure.differential.program import HEADERS, Batch
from measure.process import Command, capped, run
from measure.product import Output, Product, compiler_for, read_output
from measure.tool import (
    add_build_option, add_sample_options, keep, percent, progress, table,
)

DEFAULT_CHECKS = ["div-zero", "require", "assert", "shift", "bounds"]
OVERFLOW_CHECKS = ["overflow", "div-overflow"]
# Cases whose C and C++ functions make one file each.
BATCH_SIZE = 300
SPLIT_FILES = 3
# Each row of the report: its title, a count, and the count it is part of.
RATES = [
    ("Failing sites that are refuted", "refuted", "failing"),
    ("Safe functions that are verified", "verified", "safe"),
    ("Planted dead branches that are reported", "dead reported", "dead"),
    ("Functions that are safe", "safe", "functions"),
    ("Failing sites that boundary values miss", "off boundary", "failing"),
    (f"Failing sites that under 1 in {RARE} inputs hit", "rare", "failing"),
]


class Crash(Exception):
    """Refute crashed, or ran out of time."""


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    add_sample_options(parser, count=300)
    parser.add_argument("--split", action="store_true",
                        help="also spread each program over several files, "
                        "and expect the same findings from the command")
    parser.add_argument("--overflow", action="store_true",
                        help="switch on the two overflow checks too")
    return parser.parse_args()


class Tester:
    def __init__(self, arguments: argparse.Namespace, work: Path) -> None:
        self._arguments = arguments
        self._product = Product(arguments.build)
        self._harness = Harness(work)
        self._checks = DEFAULT_CHECKS + OVERFLOW_CHECKS * arguments.overflow
        self._option = "checks=+" + ",+".join(self._checks)

    @staticmethod
    def _scan(command: Command, batch: Batch, work: Path,
              *statuses: int) -> Output:
        done = run(capped(command, 20 + len(batch.cases)), work)
        if done.status not in statuses:
            raise Crash(done.summary)
        return read_output(done.stdout + done.stderr)

    def _compile(self, batch: Batch, work: Path, *options: str) -> Output:
        source = work / f"batch{batch.suffix}"
        source.write_text(batch.text())
        return self._scan(
            [compiler_for(source), "-fsyntax-only",
             *self._product.plugin(self._option, *options), source],
            batch, work, 0)

    def _link(self, batch: Batch, work: Path, parts: int) -> Output:
        """Scans the batch as a program of so many files."""
        files = [work / f"part{index}of{parts}{batch.suffix}"
                 for index in range(parts)]
        for index, file in enumerate(files):
            file.write_text(batch.part(index, parts))
        entries = "entry=" + ",".join(case.name for case in batch.cases)
        return self._scan(
            [*self._product.command(self._option, entries), *files, "--"],
            batch, work, 0, 1)

    @staticmethod
    def _differences(whole: Output, split: Output) -> Iterator[Mismatch]:
        one, several = ({(site_of(finding), finding.message)
                         for finding in output.findings}
                        for output in (whole, split))
        for site, message in sorted(one ^ several):
            where = "one file" if (site, message) in one else "several files"
            yield Mismatch(Kind.SPLIT, site.line,
                           f"only in {where}: {message}")

    def _compare(self, batch: Batch, work: Path) -> Tally:
        # Asking for verdicts takes other paths through the engine.
        outputs = [self._compile(batch, work),
                   self._compile(batch, work, "verdicts")]
        tally = Tally()
        if self._arguments.split:
            outputs.append(self._link(batch, work, SPLIT_FILES))
            tally.mismatches += self._differences(self._link(batch, work, 1),
                                                  outputs[-1])
        witnesses = {probe for output in outputs for finding in output.findings
                     if (probe := witness(batch, finding))}
        truth = self._harness.run(
            batch, [*boundary_probes(batch), *witnesses], work)
        comparison = Comparison(batch, truth, self._checks)
        tally.mismatches += dict.fromkeys(
            fault for output in outputs for fault in comparison.faults(output))
        comparison.count_sites(outputs[0], tally)
        comparison.count_functions(outputs[1], tally)
        return tally

    def _save(self, batch: Batch, mismatches: Sequence[Mismatch]) -> None:
        comments: dict[tuple[Kind, int], dict[int, str]] = defaultdict(dict)
        for each in mismatches:
            index = batch.case_at(each.line)
            comments[each.kind, index][each.line] = each.text
            if each.kind.is_fault:
                progress(f"{each.kind.value} in {batch.cases[index].name}: "
                         + each.text)
        for (kind, index), lines in comments.items():
            keep(self._arguments.keep,
                 f"{kind.value}-{batch.cases[index].name}{batch.suffix}",
                 batch.excerpt(index, lines))

    def test(self, batch: Batch) -> Counter[str]:
        """After a crash, halves the batch until the cause stands alone."""
        try:
            with TemporaryDirectory() as work:
                tally = self._compare(batch, Path(work))
        except Crash as crash:
            if half := len(batch.cases) // 2:
                return (self.test(Batch(batch.cases[:half]))
                        + self.test(Batch(batch.cases[half:])))
            tally = Tally(mismatches=[
                Mismatch(Kind.CRASH, batch.extent(0)[-1], str(crash))])
        self._save(batch, tally.mismatches)
        return tally.counts + Counter(
            each.kind.value for each in tally.mismatches)

    def test_numbers(self, numbers: range) -> Counter[str]:
        cases = [generate(number) for number in numbers]
        counts: Counter[str] = Counter()
        for suffix in HEADERS:
            if chosen := [case for case in cases if case.suffix == suffix]:
                counts += self.test(Batch(chosen))
        progress(f"tested f{numbers[0]} to f{numbers[-1]}")
        return counts


def main() -> bool:
    arguments = _parse_arguments()
    numbers = range(arguments.seed, arguments.seed + arguments.count)
    chunks = [numbers[start:start + BATCH_SIZE]
              for start in range(0, len(numbers), BATCH_SIZE)]
    with TemporaryDirectory() as work:
        tester = Tester(arguments, Path(work))
        with ThreadPoolExecutor(arguments.jobs) as pool:
            counts = sum(pool.map(tester.test_numbers, chunks), Counter[str]())
    print(table(["Rate", "Count", "Of", "Share"], (
        [title, counts[part], counts[whole],
         percent(counts[part], counts[whole])]
        for title, part, whole in RATES)))
    faults = [kind.value for kind in Kind if kind.is_fault
              and (arguments.split or kind != Kind.SPLIT)]
    print(table(["Fault", "Count"], ([name, counts[name]] for name in faults)))
    return not any(counts[name] for name in faults)
