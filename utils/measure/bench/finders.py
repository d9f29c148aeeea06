"""Runs refute or a peer over a tree, and collects the lines that it names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from measure.bench.peers import (
    CLANG_ANALYZER, CPPCHECK_TAKES, SECONDS_PER_FILE, cppcheck,
)
from measure.bench.sources import Unit, list_commands
from measure.process import Run, capped, run
from measure.product import DIAGNOSTIC, Product

# What ends a warning in all three programs: its name in brackets.
WARNING_NAME = re.compile(r"\[([\w.-]+)\]$")

# For each of refute's checks, a pattern of the peer's names for such warnings.
CLANG_NAMES = {
    "div-zero": r"core\.DivideZero|optin\.taint\.TaintedDiv",
    "shift": r"core\.BitwiseShift",
    "bounds": r"security\.ArrayBound|.*\.cstring\.OutOfBounds"
              r"|optin\.taint\.GenericTaint|unix\.StdCLibraryFunctions",
    "null": r"core\.(Null.*|NonNullParamChecker|CallAndMessage)"
            r"|unix\.cstring\.NullArg",
    "lifetime": r"unix\.Malloc|cplusplus\.(NewDelete|InnerPointer)"
                r"|core\.StackAddressEscape",
    "uninit": r"core\.(uninitialized\..*|UndefinedBinaryOperatorResult"
              r"|CallAndMessage)",
}
CPPCHECK_NAMES = {
    "div-zero": r"zerodiv.*",
    "shift": r"shift.*",
    "bounds": r".*OutOfBounds.*|negative.*Index|arrayIndexThenCheck"
              r"|invalidScanfFormatWidth|invalidFunctionArg",
    "null": r"nullPointer.*|ctunullpointer",
    "lifetime": r"dealloc.*|doubleFree|.*[dD]angling.*|invalidLifetime",
    "uninit": r".*[uU]ninit(var|data|StructMember)",
}


@dataclass
class Scan:
    # The names of the warnings that are on a line, or have a note there.
    names: dict[tuple[Path, int], set[str]] = field(default_factory=dict)
    seconds: float = 0.0
    # How each run ended that did not get through its files.
    failures: list[str] = field(default_factory=list)

    def add(self, done: Run, root: Path, *good_statuses: int) -> None:
        self.seconds += done.cost.seconds
        if done.status not in good_statuses:
            self.failures.append(done.summary)
        name = ""
        for file, line, _, kind, message in DIAGNOSTIC.findall(
                f"{done.stdout}\n{done.stderr}"):
            if kind != "note":
                match = WARNING_NAME.search(message)
                name = match[1] if match else ""
            place = ((root / file).resolve(), int(line))
            self.names.setdefault(place, set()).add(name)


class Finder(Protocol):
    @property
    def name(self) -> str:
        ...

    def scan(self, units: list[Unit], with_bugs: list[Unit]) -> Scan:
        """Scans a package's files, or only those of them that hold bugs."""

    def is_of(self, check: str, warning: str) -> bool:
        """Whether the warning of this name is about what the check is."""


@dataclass(frozen=True)
class Refute:
    product: Product
    name: str = "refute -p"

    def scan(self, units: list[Unit], with_bugs: list[Unit]) -> Scan:
        scan, root = Scan(), units[0].root
        # The summary store goes beside the database, so each scan is cold.
        with TemporaryDirectory() as fresh:
            list_commands(units, Path(fresh))
            scan.add(run([*self.product.command(), "-p", fresh], root), root,
                     0, 1)
        return scan

    def is_of(self, check: str, warning: str) -> bool:
        return warning == f"refute-{check}"


@dataclass(frozen=True)
class PeerFinder:
    """Sees one file at a time, so it needs only those that hold bugs."""

    name: str
    command: tuple[str, ...]
    names: Mapping[str, str]
    # The flags of a compile command that it takes begin so.
    takes: tuple[str, ...] = ("-",)

    def scan(self, units: list[Unit], with_bugs: list[Unit]) -> Scan:
        scan = Scan()
        for unit in with_bugs:
            flags = [flag for flag in unit.flags
                     if flag.startswith(self.takes)]
            scan.add(run(capped([*self.command, *flags, unit.file],
                                SECONDS_PER_FILE), unit.root), unit.root, 0)
        return scan

    def is_of(self, check: str, warning: str) -> bool:
        return check in self.names and bool(
            re.fullmatch(self.names[check], warning))


def peer_finders(directory: Path) -> list[Finder]:
    """With the optional checkers that match refute's. Takes cppcheck from
    DIRECTORY/bin."""
    return [
        PeerFinder("clang --analyze", (
            *CLANG_ANALYZER, "-Xanalyzer", "-analyzer-opt-analyze-headers",
            "-Xanalyzer", "-analyzer-checker=security.ArrayBound,optin.taint,"
            "alpha.unix.cstring.OutOfBounds"), CLANG_NAMES),
        PeerFinder("cppcheck", (
            *cppcheck(directory), "--enable=warning,portability",
            "--template={file}:{line}:{column}: warning: {message} [{id}]",
            "--template-location={file}:{line}:{column}: note: {info}",
        ), CPPCHECK_NAMES, CPPCHECK_TAKES),
    ]
