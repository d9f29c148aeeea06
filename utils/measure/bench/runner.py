"""Takes the measurements."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from measure.bench import edits
from measure.bench.peers import Peer
from measure.bench.results import (
    AGAIN, COLD, EDITED, OPT, PARSED, PLAIN, PLUGIN, SAVED, VERDICTS,
    FileResult, LibraryResult,
)
from measure.bench.sources import Unit, list_commands
from measure.process import Command, Cost, Run, capped, run
from measure.product import Product, read_output

SECONDS_PER_FILE = 900
EMPTY_FILE_REPEATS = 30


def _median(runs: list[Run]) -> Run:
    """Or one that failed."""
    runs = sorted(runs, key=lambda done: done.cost.seconds)
    return next((done for done in runs if done.status),
                runs[(len(runs) - 1) // 2])


def medians(commands: Mapping[str, Command], cwd: Path,
            repeat: int) -> dict[str, Run]:
    """Takes turns, so that a change in load meets all commands alike."""
    rounds = [{way: run(capped(command, SECONDS_PER_FILE), cwd)
               for way, command in commands.items()} for _ in range(repeat)]
    return {way: _median([runs[way] for runs in rounds]) for way in commands}


@dataclass(frozen=True)
class Runner:
    product: Product
    # A folder for objects and other leavings.
    work: Path
    repeat: int
    # Whether to count outcomes, which takes a further run with `verdicts`.
    outcomes: bool
    # Whether to time the costliest options too.
    verdicts: bool
    # Whether the plugin searches as far as the command.
    thorough: bool
    # Whether to measure the opt pass and the command too.
    hosts: bool
    peers: Sequence[Peer]

    def empty_file_seconds(self) -> float:
        (self.work / "empty.c").touch()
        unit = Unit(self.work, Path("empty.c"), ())
        runs = medians({PLAIN: unit.compile(),
                        PLUGIN: unit.compile(*self.product.plugin())},
                       self.work, EMPTY_FILE_REPEATS)
        return (runs[PLUGIN].expect(0).cost.seconds
                - runs[PLAIN].expect(0).cost.seconds)

    def _object(self, way: str) -> Path:
        return self.work / f"{way}.o"

    def _commands(self, unit: Unit) -> dict[str, Command]:
        search = ["thorough"] if self.thorough else []
        flags: dict[str, list[str]] = {
            PLAIN: [], PLUGIN: self.product.plugin("statistics", *search)}
        if self.verdicts:
            flags[VERDICTS] = self.product.plugin("verdicts", "level=state")
        commands: dict[str, Command] = {
            way: unit.compile(*extra, "-MMD", "-MT", "object", "-o",
                              self._object(way))
            for way, extra in flags.items()
        }
        if self.hosts:
            module = self.work / "module.bc"
            run(unit.compile("-g", "-O0", "-Xclang", "-disable-O0-optnone",
                             "-emit-llvm", "-o", module), unit.root).expect(0)
            commands[OPT] = [
                *self.product.opt("function(sroa),refute-verify"), module]
        return commands

    def _check(self, unit: Unit, runs: Mapping[str, Run],
               result: LibraryResult) -> None:
        runs[PLAIN].expect(0)
        expected = self._object(PLAIN).read_bytes()
        for way, done in runs.items():
            if done.status:
                result.faults.append(f"{unit.file}: {way}: {done.summary}")
            elif (way in (PLUGIN, VERDICTS)
                  and self._object(way).read_bytes() != expected):
                result.faults.append(f"{unit.file}: {way}: the object differs")

    def _measure_file(self, unit: Unit, result: LibraryResult) -> None:
        runs = medians(self._commands(unit), unit.root, self.repeat)
        self._check(unit, runs, result)
        file = FileResult(str(unit.file),
                          {way: done.cost for way, done in runs.items()})
        result.files.append(file)
        output = read_output(runs[PLUGIN].stderr)
        result.counts.update(output.counts)
        for finding in output.findings:
            result.warnings.setdefault(str(finding), finding.notes)
        if self.outcomes:
            done = run(capped(unit.compile(
                "-fsyntax-only",
                *self.product.plugin("verdicts", "statistics"),
            ), SECONDS_PER_FILE), unit.root)
            result.verdict_counts.update(read_output(done.stderr).counts)
            if done.status:
                result.faults.append(f"{unit.file}: verdicts: {done.summary}")
        for peer in self.peers:
            file.costs[peer.name], finished = peer.analyse(unit, self.work)
            if not finished:
                file.unanalysed.append(peer.name)

    def _scan(self, way: str, database: Path, result: LibraryResult) -> Cost:
        done = run([*self.product.command(), "-p", database], database)
        if done.status not in (0, 1):
            result.faults.append(f"{way}: {done.summary}")
        return done.cost

    def _measure_command(self, units: list[Unit],
                         result: LibraryResult) -> None:
        with TemporaryDirectory() as name:
            fresh = Path(name)
            shutil.copytree(units[0].root, fresh / "source", symlinks=True)
            units = [replace(unit, root=fresh / "source") for unit in units]
            list_commands(units, fresh)
            for way in (COLD, AGAIN):
                result.whole[way] = self._scan(way, fresh, result)
            samples = edits.samples(units)
            costs: dict[str, list[Cost]] = {EDITED: [], SAVED: [], PARSED: []}
            for unit in samples:
                edits.edit(unit)
                costs[EDITED].append(self._scan(EDITED, fresh, result))
            for unit in samples:
                saved, parsed = edits.save(self.product, unit, fresh)
                costs[SAVED].append(saved)
                costs[PARSED].append(parsed)
            result.edits = {way: mean(cost.seconds for cost in each)
                            for way, each in costs.items() if each}

    def measure(self, units: list[Unit], result: LibraryResult) -> None:
        read: set[Path] = set()
        for unit in units:
            self._measure_file(unit, result)
            rule = self._object(PLAIN).with_suffix(".d").read_text().split()
            read.update((unit.root / word).resolve()
                        for word in rule[1:] if word != "\\")
        result.lines = sum(file.read_bytes().count(b"\n") for file in read)
        if self.hosts:
            self._measure_command(units, result)
