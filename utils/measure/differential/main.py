"""Compares refute with exhaustive native runs of generated functions."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.differential.compare import (
    RARE, Comparison, Counts, Flaw, Mismatch, Tally, boundary_probes,
    required_probes, site_of,
)
from measure.differential.generator import KINDS, generate, numbers_of
from measure.differential.native import Harness
from measure.differential.program import Batch, Build, Case
from measure.differential.reproducers import script_of, shortcoming
from measure.differential.witness import starts_elsewhere, witness_runs
from measure.process import Command, capped, run
from measure.product import Output, Product, compiler_for, read_output
from measure.tool import (
    add_build_option, add_sample_options, keep, percent, progress, table,
)

DEFAULT_CHECKS = ["div-zero", "require", "assert", "shift", "bounds", "null",
                  "lifetime", "uninit"]
OVERFLOW_CHECKS = ["overflow", "div-overflow"]
# The most cases in one file.
BATCH_SIZE = 250
# Each reproducer compiles the whole of its file.
REPRODUCER_BATCH_SIZE = 20
SPLIT_FILES = 3
# Each row of the report: its title, a count, and the count it is part of.
RATES = [
    ("Failing sites that are refuted", "refuted", "failing"),
    ("Safe functions that are verified", "verified", "safe"),
    ("Planted dead branches that are reported", "dead reported", "dead"),
    ("Functions that are safe", "safe", "functions"),
    ("Failing sites that boundary values miss", "off boundary", "failing"),
    (f"Failing sites that under 1 in {RARE} inputs hit", "rare", "failing"),
    ("Functions that fail only after an overflow", "wraps", "functions"),
    ("Warnings that have a reproducer", "reproducers", "warnings"),
    ("Reproducers that stop at their line", "reproduced", "reproducers"),
]


class Crash(Exception):
    """Refute crashed, or ran out of time."""


def _kinds(text: str) -> list[str]:
    if unknown := [name for name in text.split(",") if name not in KINDS]:
        raise argparse.ArgumentTypeError(
            f"'{unknown[0]}' is not one of {', '.join(KINDS)}")
    return text.split(",")


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    add_sample_options(parser, count=300)
    parser.add_argument("--kinds", type=_kinds, default=list(KINDS),
                        metavar="A,B", help="generate only these kinds of "
                        f"function, out of {', '.join(KINDS)}")
    parser.add_argument("--split", action="store_true",
                        help="also spread each program over several files, "
                        "and expect the same findings from the command")
    parser.add_argument("--repro", action="store_true",
                        help="also run the reproducer of each warning")
    parser.add_argument("--overflow", action="store_true",
                        help="switch on the two overflow checks too")
    return parser.parse_args()


class Tester:
    def __init__(self, arguments: argparse.Namespace, work: Path) -> None:
        self._arguments = arguments
        self._product = Product(arguments.build)
        self._harness = Harness(work, arguments.overflow)
        self._checks = DEFAULT_CHECKS + OVERFLOW_CHECKS * arguments.overflow
        self._options = (["checks=+" + ",+".join(OVERFLOW_CHECKS)]
                         * arguments.overflow)

    @staticmethod
    def _scan(command: Command, batch: Batch, work: Path,
              *statuses: int) -> Output:
        done = run(capped(command, 20 + len(batch.cases)), work)
        if done.status not in statuses:
            raise Crash(done.summary)
        return read_output(done.stdout + done.stderr)

    def _compile(self, batch: Batch, work: Path, *options: str) -> Output:
        source = work / f"batch{batch.build.suffix}"
        source.write_text(batch.text())
        return self._scan(
            [compiler_for(source), "-fsyntax-only", *batch.build.flags,
             *self._product.plugin(*self._options, *batch.build.options,
                                   *options), source],
            batch, work, 0)

    def _link(self, batch: Batch, work: Path, parts: int) -> Output:
        """Scans the batch as a program of so many files."""
        files = [work / f"part{index}of{parts}{batch.build.suffix}"
                 for index in range(parts)]
        for index, file in enumerate(files):
            file.write_text(batch.part(index, parts))
        entries = "entry=" + ",".join(case.name for case in batch.cases)
        return self._scan(
            [*self._product.command(*self._options, entries,
                                    *batch.build.options),
             *files, "--", *batch.build.flags],
            batch, work, 0, 1)

    @staticmethod
    def _differences(whole: Output, split: Output) -> Iterator[Mismatch]:
        one, several = ({(site_of(finding), finding.message)
                         for finding in output.findings}
                        for output in (whole, split))
        for site, message in sorted(one ^ several):
            where = "one file" if (site, message) in one else "several files"
            yield Mismatch(Flaw.SPLIT, site.line,
                           f"only in {where}: {message}")

    def _reproduce(self, batch: Batch, work: Path, tally: Tally) -> None:
        for finding in self._compile(batch, work, f"repro={work}").findings:
            if finding.check == "dead-branch":
                continue
            line, script = finding.place.line, script_of(finding)
            case = batch.cases[batch.case_at(line)]
            tally.count(case, "warnings")
            if not script:
                continue
            wrong = shortcoming(script, finding.place)
            tally.count(case, "reproducers")
            tally.count(case, "reproduced", not wrong)
            if wrong:
                tally.mismatches.append(Mismatch(
                    Flaw.REPRODUCER, line, f"{finding.message}; {wrong}"))

    def _set_aside(self, batch: Batch, work: Path, outputs: Sequence[Output],
                   tally: Tally) -> None:
        """Takes out the witnesses that the harness can't run, and holds them
        to their reproducers. They count as no site refuted."""
        aside = {site_of(each): each for output in outputs
                 for each in output.findings if starts_elsewhere(batch, each)}
        if not aside:
            return
        for output in outputs:
            output.findings = [each for each in output.findings
                               if not starts_elsewhere(batch, each)]
        confirmed = {
            site_of(each)
            for each in self._compile(batch, work, f"repro={work}").findings
            if site_of(each) in aside and starts_elsewhere(batch, each)
            and (script := script_of(each))
            and not shortcoming(script, each.place)}
        tally.mismatches += [
            Mismatch(Flaw.FALSE_WITNESS, site.line,
                     f"not reproduced: {finding.message}")
            for site, finding in aside.items() if site not in confirmed]

    def _compare(self, batch: Batch, work: Path) -> Tally:
        # Asking for verdicts takes other paths through the engine.
        outputs = [self._compile(batch, work),
                   self._compile(batch, work, "verdicts")]
        tally = Tally()
        if self._arguments.split:
            outputs.append(self._link(batch, work, SPLIT_FILES))
            tally.mismatches += self._differences(self._link(batch, work, 1),
                                                  outputs[-1])
        if self._arguments.repro:
            self._reproduce(batch, work, tally)
        self._set_aside(batch, work, outputs, tally)
        witnesses = {probe for output in outputs for finding in output.findings
                     for probe in witness_runs(batch, finding)}
        required = [probe for verdict in outputs[1].verdicts
                    for probe in required_probes(batch, verdict) or []]
        truth = self._harness.run(
            batch, [*boundary_probes(batch), *witnesses, *required], work)
        comparison = Comparison(batch, truth, self._checks)
        tally.mismatches += dict.fromkeys(
            fault for output in outputs for fault in comparison.faults(output))
        comparison.count_sites(outputs[0], tally)
        comparison.count_functions(outputs[1], tally)
        return tally

    def _save(self, batch: Batch, mismatches: Sequence[Mismatch]) -> None:
        comments: dict[tuple[Flaw, int], dict[int, str]] = defaultdict(dict)
        for each in mismatches:
            index = batch.case_at(each.line)
            comments[each.flaw, index][each.line] = each.text
            if each.flaw.is_fault:
                progress(f"{each.flaw.value} in {batch.cases[index].name}: "
                         + each.text)
        for (flaw, index), lines in comments.items():
            name = f"{flaw.value}-{batch.cases[index].name}"
            keep(self._arguments.keep, name + batch.build.suffix,
                 batch.excerpt(index, lines))

    def test(self, batch: Batch) -> Counts:
        """After a crash, halves the batch until the cause stands alone."""
        try:
            with TemporaryDirectory() as work:
                tally = self._compare(batch, Path(work))
        except Crash as crash:
            if half := len(batch.cases) // 2:
                return (self.test(Batch(batch.cases[:half]))
                        + self.test(Batch(batch.cases[half:])))
            tally = Tally(mismatches=[
                Mismatch(Flaw.CRASH, batch.extent(0)[-1], str(crash))])
        self._save(batch, tally.mismatches)
        progress(f"tested {len(batch.cases)} functions, from "
                 f"{batch.cases[0].name} to {batch.cases[-1].name}")
        return tally.counts + Counter(
            (batch.cases[batch.case_at(each.line)].kind, each.flaw.value)
            for each in tally.mismatches)


def _batches(cases: Iterable[Case], size: int) -> Iterator[Batch]:
    """As few as possible, since each pays for its headers and its link."""
    waiting: dict[Build, list[Case]] = defaultdict(list)
    for case in cases:
        waiting[case.build].append(case)
        if len(waiting[case.build]) == size:
            yield Batch(waiting.pop(case.build))
    yield from map(Batch, waiting.values())


def _report(counts: Counts, faults: Sequence[str]) -> None:
    def of(name: str, kinds: Iterable[str] = KINDS) -> int:
        return sum(counts[kind, name] for kind in kinds)

    def row(title: str, *kinds: str) -> list[object]:
        failing, safe = of("failing", kinds), of("safe", kinds)
        return [title, of("functions", kinds),
                failing, percent(of("refuted", kinds), failing),
                safe, percent(of("verified", kinds), safe),
                sum(of(name, kinds) for name in faults)]

    print(table(["Rate", "Count", "Of", "Share"], (
        [title, of(part), of(whole), percent(of(part), of(whole))]
        for title, part, whole in RATES if of(whole))))
    print(table(
        ["Kind", "Functions", "Failing sites", "Refuted", "Safe functions",
         "Verified", "Faults"],
        [*(row(kind, kind) for kind in KINDS if counts[kind, "functions"]),
         row("all", *KINDS)]))
    print(table(["Fault", "Count"], ([name, of(name)] for name in faults)))


def main() -> bool:
    arguments = _parse_arguments()
    numbers = islice(numbers_of(arguments.kinds, arguments.seed),
                     arguments.count)
    batches = _batches(map(generate, numbers), REPRODUCER_BATCH_SIZE
                       if arguments.repro else BATCH_SIZE)
    with TemporaryDirectory() as work:
        tester = Tester(arguments, Path(work))
        with ThreadPoolExecutor(arguments.jobs) as pool:
            counts = sum(pool.map(tester.test, batches), Counts())
    is_tested = {Flaw.SPLIT: arguments.split, Flaw.REPRODUCER: arguments.repro}
    faults = [flaw.value for flaw in Flaw
              if flaw.is_fault and is_tested.get(flaw, True)]
    _report(counts, faults)
    return not any(name in faults for _, name in counts)
