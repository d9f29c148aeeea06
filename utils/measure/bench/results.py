"""What the benchmark finds out. `--json` writes these as they are."""

from collections import Counter
from dataclasses import dataclass, field

from measure.process import Cost, total

# Ways to run over a file. The first three compile it.
PLAIN = "-O2"
PLUGIN = "plugin"
VERDICTS = "plugin with verdicts and level=state"
OPT = "opt pass"
# Ways to run over a whole library.
COLD = "refute -p"
AGAIN = "refute -p, again"
# Ways to run after an edit of one function.
EDITED = "refute -p"
SAVED = "refute --lsp"
PARSED = "-fsyntax-only"


@dataclass
class FileResult:
    name: str
    costs: dict[str, Cost] = field(default_factory=dict)
    # The peers that gave up on this file.
    unanalysed: list[str] = field(default_factory=list)


@dataclass
class LibraryResult:
    package: str
    version: str
    # Of the sources and of the library's own headers that they include.
    lines: int = 0
    files: list[FileResult] = field(default_factory=list)
    whole: dict[str, Cost] = field(default_factory=dict)
    # The mean cost of each way after an edit.
    edits: dict[str, float] = field(default_factory=dict)
    # The plugin's statistics with default options, and with `verdicts`.
    counts: Counter[str] = field(default_factory=Counter)
    verdict_counts: Counter[str] = field(default_factory=Counter)
    # By first line, since a header's warning comes once for each includer.
    warnings: dict[str, list[str]] = field(default_factory=dict)
    # Crashes and changed objects.
    faults: list[str] = field(default_factory=list)

    def cost(self, way: str) -> Cost:
        return self.whole.get(way) or total(
            file.costs[way] for file in self.files)


@dataclass
class Results:
    libraries: list[LibraryResult]
    # What the plugin adds to compiling an empty file.
    empty_file_seconds: float
    # The version of each peer.
    peers: dict[str, str]

    @property
    def ways(self) -> list[str]:
        """All that was measured besides the plain build."""
        first = self.libraries[0]
        return [way for way in (*first.files[0].costs, *first.whole)
                if way != PLAIN]


def added_seconds(libraries: list[LibraryResult], way: str) -> float:
    """The CPU time that this way of analysing costs on top of the build."""
    seconds = sum(library.cost(way).seconds for library in libraries)
    if way in (PLUGIN, VERDICTS):
        seconds -= build_seconds(libraries)
    return seconds


def build_seconds(libraries: list[LibraryResult]) -> float:
    return sum(library.cost(PLAIN).seconds for library in libraries)
