"""How refute is invoked, and how what it prints is read."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from measure.process import ToolError

DIAGNOSTIC = re.compile(
    r"^(.+?):(\d+):(\d+): (warning|note|remark): (.*)$", re.MULTILINE
)
FINDING = re.compile(r"(.*) \[refute-([a-z-]+)\]")
VERDICT = re.compile(r"'(.*?)' is (verified within bounds|\w+)(?:: (.*))?")
STATISTICS = re.compile(r"^refute-statistics: (.*)$", re.MULTILINE)


def compiler_for(file: Path) -> str:
    return "clang-22" if file.suffix == ".c" else "clang++-22"


def write_database(directory: Path,
                   commands: Iterable[tuple[Path, Path, list[str]]]) -> None:
    """Each command is its working directory, its file and its words."""
    entries = [{"directory": str(cwd), "file": str(file), "arguments": words}
               for cwd, file, words in commands]
    (directory / "compile_commands.json").write_text(
        json.dumps(entries, indent=1) + "\n")


@dataclass(frozen=True)
class Product:
    """A build folder."""

    build: Path

    def _built(self, name: str) -> Path:
        if not (self.build / name).exists():
            raise ToolError(f"{self.build / name} is missing; build refute, "
                            "or name its build folder with --build")
        return self.build / name

    def plugin(self, *options: str) -> list[str]:
        """Flags for Clang, which then prints and leaves no more than needed.
        """
        return ["-fno-caret-diagnostics", "-fno-crash-diagnostics",
                f"-fplugin={self._built('lib/refute.so')}",
                *(f"-fplugin-arg-refute-{option}" for option in options)]

    def opt(self, passes: str) -> list[str]:
        return ["opt-22", "-disable-output", f"-passes={passes}",
                f"-load-pass-plugin={self._built('lib/refute-opt.so')}"]

    def command(self, *options: str) -> list[str]:
        return [str(self._built("bin/refute")),
                *(f"--{option}" for option in options)]


@dataclass(frozen=True, order=True)
class Place:
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass
class Finding:
    place: Place
    check: str
    message: str
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.place}: {self.message} [refute-{self.check}]"


@dataclass(frozen=True)
class Verdict:
    place: Place
    function: str
    result: str
    details: str

    def clauses(self, verb: str) -> list[str]:
        """The parts that begin with `requires`, or with `assuming`."""
        return [clause for clause in self.details.split("; ")
                if clause.startswith(f"{verb} ")]


@dataclass(frozen=True)
class Obligation:
    place: Place
    check: str
    outcome: str
    # That of its function.
    verdict: Verdict


@dataclass
class Output:
    """Refute's part of a compiler's diagnostics."""

    findings: list[Finding] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    # Only a JSON report lists them.
    obligations: list[Obligation] = field(default_factory=list)


def read_output(text: str) -> Output:
    output = Output()
    notes: list[str] = []
    for file, line, column, kind, message in DIAGNOSTIC.findall(text):
        place = Place(file, int(line), int(column))
        if kind == "note":
            notes.append(message)
            continue
        notes = []
        if match := FINDING.fullmatch(message):
            output.findings.append(Finding(place, match[2], match[1], notes))
        elif match := VERDICT.fullmatch(message):
            output.verdicts.append(
                Verdict(place, match[1], match[2], match[3] or "")
            )
    for counts in STATISTICS.findall(text):
        output.counts.update(json.loads(counts))
    return output


def read_report(text: str) -> Output:
    """Reads what the command prints with `--format=json`."""
    def place(item: dict[str, Any]) -> Place:
        return Place(*(item["location"][key]
                       for key in ("file", "line", "column")))

    output = Output()
    for function in json.loads(text)["functions"]:
        verdict = Verdict(place(function), function["name"],
                          function["verdict"], function["details"])
        output.verdicts.append(verdict)
        output.findings += [
            Finding(place(each), each["check"], each["message"],
                    [note["message"] for note in each["notes"]])
            for each in function["counterexamples"] + function["deadBranches"]]
        output.obligations += [
            Obligation(place(each), each["check"], each["outcome"], verdict)
            for each in function["obligations"]]
    return output
