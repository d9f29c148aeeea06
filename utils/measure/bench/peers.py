"""Runs other analysers, and checks that they get to the end of each file."""

import re
from dataclasses import dataclass
from pathlib import Path

from measure.bench.sources import Unit
from measure.process import Cost, capped, run

# Appended to a copy of each file. A peer that finds neither fault gave up, so
# its time says nothing.
CANARY = b"""
int canary_divide(void) { int zero = 0; return 1 / zero; }
int canary_null(void) { int *null = 0; return *null; }
"""
SECONDS_PER_FILE = 600
MATCHING_CHECKERS = ("core.DivideZero,core.BitwiseShift,security.ArrayBound,"
                     "alpha.deadcode.UnreachableCode")
CLANG_ANALYZER = ("clang-22", "--analyze", "--analyzer-output", "text")
CPPCHECK_TAKES = ("-D", "-I")


@dataclass(frozen=True)
class Peer:
    name: str
    # Each of these programs tells C from C++ by the file's name.
    command: tuple[str, ...]
    # Sets the analyser's findings apart from ordinary compiler warnings.
    signature: str
    # The flags of a compile command that it takes begin so.
    takes: tuple[str, ...] = ("-",)

    def version(self) -> str:
        text = run([self.command[0], "--version"]).expect(0).stdout
        return text.splitlines()[0]

    def analyse(self, unit: Unit, work: Path) -> tuple[Cost, bool]:
        """The cost, and whether the canary was found."""
        text = (unit.root / unit.file).read_bytes()
        copy = work / unit.file.name
        copy.write_bytes(text + CANARY)
        flags = [flag for flag in unit.flags if flag.startswith(self.takes)]
        done = run(capped([*self.command, f"-I{unit.file.parent}", *flags,
                           copy], SECONDS_PER_FILE), unit.root)
        lines = re.findall(
            rf"^{re.escape(str(copy))}:(\d+):.*{self.signature}", done.stderr,
            re.MULTILINE)
        end = text.count(b"\n") + 1
        return done.cost, any(int(line) > end for line in lines)


def cppcheck(directory: Path) -> tuple[str, ...]:
    """One configuration, as the compilers see, is its cheapest."""
    return (f"{directory}/bin/cppcheck", "--quiet", "--max-configs=1",
            "--library=posix", "--library=gnu", "-D__GNUC__=12")


def peers(directory: Path) -> list[Peer]:
    """Takes GCC and cppcheck from DIRECTORY/bin."""
    return [
        Peer("clang --analyze", CLANG_ANALYZER, r"\[core\."),
        Peer("clang --analyze, matching checkers",
             (*CLANG_ANALYZER, "--analyzer-no-default-checks", "-Xanalyzer",
              f"-analyzer-checker={MATCHING_CHECKERS}"), r"\[core\."),
        # A GCC with a sysroot of its own would miss the system's libraries.
        Peer("gcc -fanalyzer",
             (f"{directory}/bin/gcc", "-fanalyzer", "-S", "-o", "/dev/null",
              "-idirafter", "/usr/include"), r"\[-Wanalyzer-"),
        Peer("cppcheck", cppcheck(directory), r"\[(?:zerodiv|nullPointer)\]",
             CPPCHECK_TAKES),
    ]
