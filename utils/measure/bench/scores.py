"""Counts the known bugs that each analyser finds."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from measure.bench.bugs import Bug, Package
from measure.bench.finders import Finder, Scan
from measure.bench.sources import PATCHED, UNPATCHED, units
from measure.process import run
from measure.tool import progress, table

FOUND = "found"
MISSED = "missed"
# Reported with the patches too, so the warning is about something else.
STAYS = "stays"


@dataclass
class Score:
    package: Package
    build_seconds: float
    # By the finder's name. The times are those without the patches.
    outcomes: dict[str, list[str]] = field(default_factory=dict)
    seconds: dict[str, float] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def _moved(lines: Sequence[int], old: Path, new: Path) -> Iterator[int]:
    """Where the lines of one file are in the other. A changed line stands for
    all that replaced its block."""
    matcher = SequenceMatcher(a=old.read_bytes().split(b"\n"),
                              b=new.read_bytes().split(b"\n"), autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        for line in lines:
            if start < line <= end:
                yield from ([new_start + line - start] if tag == "equal"
                            else range(new_start + 1, new_end + 1))


def _outcome(bug: Bug, home: Path, finder: Finder, before: Scan,
             after: Scan) -> str:
    def reported(scan: Scan, file: Path, lines: Iterable[int]) -> bool:
        return any(finder.is_of(check, name) for line in lines
                   for name in scan.names.get((file.resolve(), line), ())
                   for check in bug.checks)

    old, new = home / UNPATCHED / bug.file, home / PATCHED / bug.file
    if not reported(before, old, bug.lines):
        return MISSED
    stays = reported(after, new, _moved(bug.lines, old, new))
    return STAYS if stays else FOUND


def measure(package: Package, cache: Path, finders: Sequence[Finder]) -> Score:
    library = package.library
    progress(f"scanning {library.package} {library.version}")
    trees = [units(library, cache, tree=tree) for tree in (UNPATCHED, PATCHED)]
    score = Score(package, sum(
        run(unit.compile("-o", os.devnull), unit.root).expect(0).cost.seconds
        for unit in trees[0]))
    files = {Path(bug.includer or bug.file) for bug in package.bugs}
    for finder in finders:
        before, after = (
            finder.scan(tree, [unit for unit in tree if unit.file in files])
            for tree in trees)
        score.outcomes[finder.name] = [
            _outcome(bug, cache / library.package, finder, before, after)
            for bug in package.bugs]
        score.seconds[finder.name] = before.seconds
        score.faults += [f"{library.package}: {finder.name}: {failure}"
                         for failure in before.failures + after.failures]
    return score


def _total_row(name: str, scores: Sequence[Score]) -> Sequence[object]:
    outcomes = [each for score in scores for each in score.outcomes[name]]
    return [name, f"{outcomes.count(FOUND)}/{len(outcomes)}",
            f"{sum(score.seconds[name] for score in scores):.1f}"]


def markdown(scores: Sequence[Score]) -> str:
    names = list(scores[0].outcomes)
    build = sum(score.build_seconds for score in scores)
    return "\n".join([
        "## Known bugs\n",
        table(["Package", "Place", "Function", "Check", *names], (
            [score.package.library.package, bug, bug.function,
             ", ".join(bug.checks), *outcomes]
            for score in scores for bug, *outcomes
            in zip(score.package.bugs, *score.outcomes.values()))),
        table(["", "Found", "CPU time (s)"],
              [*(_total_row(name, scores) for name in names),
               ["-O2 build", "-", f"{build:.1f}"]]),
        *(f"- {fault}" for score in scores for fault in score.faults), "",
    ]).rstrip() + "\n"
