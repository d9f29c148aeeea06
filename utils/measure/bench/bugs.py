"""Reads a list of real bugs that Debian's patches fix."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from measure.bench.libraries import Library
from measure.process import ToolError

KNOWN = Path(__file__).resolve().with_name("bugs.toml")


@dataclass(frozen=True)
class Bug:
    patch: str
    # A warning of any of these counts.
    checks: list[str]
    file: str
    # Where the program fails, in the file without the patches.
    lines: list[int]
    function: str
    # If `file` is a header, a source file that includes it.
    includer: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.lines[0]}"


@dataclass(frozen=True)
class Package:
    library: Library
    bugs: list[Bug]


def read(file: Path) -> list[Package]:
    """Each table has the fields of a Library, and an array `bugs`."""
    packages = []
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        for name, fields in tables.items():
            bugs = [Bug(**bug) for bug in fields.pop("bugs")]
            packages.append(Package(Library(name, **fields), bugs))
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ToolError(f"{file} is not a list of bugs: {error}") from None
    if not packages:
        raise ToolError(f"{file} lists no package")
    return packages
