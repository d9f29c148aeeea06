"""Fetches a library into the cache, and lists its compile commands."""

import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from measure.bench.libraries import Library
from measure.process import ToolError, run
from measure.product import compiler_for, write_database
from measure.tool import progress

# The folders of a package's sources, with and without Debian's patches.
PATCHED = "source"
UNPATCHED = "unpatched"


@dataclass(frozen=True)
class Unit:
    """One file of a library; `file` and `flags` are relative to `root`."""

    root: Path
    file: Path
    flags: tuple[str, ...]

    def compile(self, *extra: str | Path) -> list[str]:
        return [compiler_for(self.file), "-O2", *self.flags, "-c",
                str(self.file), *map(str, extra)]


@cache
def _apt(state: Path, suite: str) -> list[str]:
    """An apt-get that knows the sources of this machine's Debian mirror.

    Its lists are private, so it needs no root and changes nothing outside.
    """
    lines = run([
        "apt-get", "indextargets", "--format",
        f"deb-src $(REPO_URI) {suite or '$(RELEASE)'} main", "Label: Debian",
    ]).expect(0).stdout.splitlines()
    if not lines:
        raise ToolError("apt knows no Debian mirror; run apt-get update")
    (state / "lists/partial").mkdir(parents=True, exist_ok=True)
    (state / "sources.list").write_text("\n".join(sorted(set(lines))) + "\n")
    command = [
        "apt-get", f"-oDir::Etc::sourcelist={state}/sources.list",
        "-oDir::Etc::sourceparts=-", f"-oDir::State::lists={state}/lists",
        f"-oDir::Cache={state}",
    ]
    run([*command, "update"]).expect(0)
    return command


def _unpack(library: Library, home: Path) -> None:
    progress(f"fetching {library.package}")
    download = home / "download"
    for stale in (download, home / PATCHED, home / UNPATCHED):
        if stale.exists():
            shutil.rmtree(stale)
    download.mkdir(parents=True)
    pin = f"={library.version}" if library.version else ""
    run([*_apt(home.parent / "apt" / library.suite, library.suite), "source",
         "--download-only", "--only-source", library.package + pin],
        download).expect(0)
    description = max(download.glob("*.dsc"))
    run(["dpkg-source", "-x", description, home / PATCHED]).expect(0)
    run(["sh", "-c", library.prepare], home / PATCHED).expect(0)
    # Written last: its presence says that the rest is complete.
    (home / "version").write_text(
        library.version or description.stem.partition("_")[2])


def fetch(library: Library, directory: Path) -> str:
    """Fills DIRECTORY/PACKAGE unless that was done. Returns the version."""
    home = directory / library.package
    version = home / "version"
    if not version.exists() or library.version not in (
            "", version.read_text()):
        version.unlink(missing_ok=True)
        _unpack(library, home)
    list_commands(units(library, directory), home)
    return version.read_text()


def unpatch(library: Library, directory: Path) -> None:
    """Copies fetched sources and takes Debian's patches out of the copy, so
    that both trees have the same configuration."""
    home = directory / library.package
    if not (home / UNPATCHED).exists():
        with TemporaryDirectory(dir=home) as work:
            copy = Path(work, UNPATCHED)
            shutil.copytree(home / PATCHED, copy, symlinks=True)
            run(["dpkg-source", "--after-build", "--unapply-patches",
                 copy]).expect(0)
            copy.rename(home / UNPATCHED)
    list_commands(units(library, directory, tree=UNPATCHED), home / UNPATCHED)


def units(library: Library, directory: Path, *flags: str,
          tree: str = PATCHED) -> list[Unit]:
    root = directory / library.package / tree
    files = sorted(
        file.relative_to(root)
        for pattern in library.sources.split() for file in root.glob(pattern)
        if not any(map(file.match, library.exclude.split()))
    )
    if not files:
        raise ToolError(f"nothing in {root} matches {library.sources}")
    return [Unit(root, file, (*library.flags.split(), *flags))
            for file in files]


def list_commands(files: list[Unit], directory: Path) -> None:
    write_database(directory, ((unit.root, unit.file, unit.compile())
                               for unit in files))
