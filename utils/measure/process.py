"""Runs a command and accounts for what it used."""

import os
import re
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

Command = Sequence[str | Path]
SURVIVED_CRASH = "refute: this file is not checked: its analysis crashed"


class ToolError(Exception):
    """A measurement could not be made. The text is for the user."""


@dataclass(frozen=True)
class Cost:
    """CPU seconds of all processes, and the peak memory of the largest."""

    seconds: float = 0.0
    megabytes: float = 0.0


def total(costs: Iterable[Cost]) -> Cost:
    """The cost of running one after the other."""
    result = Cost()
    for cost in costs:
        result = Cost(
            result.seconds + cost.seconds,
            max(result.megabytes, cost.megabytes),
        )
    return result


@dataclass(frozen=True)
class Run:
    command: str
    status: int
    stdout: str
    stderr: str
    cost: Cost

    @property
    def summary(self) -> str:
        """One line on how a failed command ended."""
        if self.status in (-signal.SIGKILL, -signal.SIGXCPU):
            return "out of time"
        errors = re.findall(r"^.*(?:error|Assertion|crashed).*$", self.stderr,
                            re.MULTILINE | re.IGNORECASE)
        return "; ".join([f"exit status {self.status}", *errors[:1]])[:300]

    def expect(self, *statuses: int) -> "Run":
        """Raises a ToolError unless the exit status is one of these."""
        if self.status not in statuses:
            raise ToolError(
                f"exit status {self.status} from {self.command[:500]}\n"
                + self.stderr[-2000:]
            )
        return self


def _buffer() -> IO[str]:
    return tempfile.TemporaryFile("w+", errors="replace")


def run(command: Command, cwd: Path | None = None) -> Run:
    """Runs to the end. A signal gives a negative status, and so does a crash
    that the plugin survived."""
    words = [str(word) for word in command]
    with _buffer() as out, _buffer() as err:
        child = subprocess.Popen(words, cwd=cwd, stdin=subprocess.DEVNULL,
                                 stdout=out, stderr=err)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        errors = err.read()
        return Run(
            shlex.join(words),
            -signal.SIGABRT if SURVIVED_CRASH in errors else child.returncode,
            out.read(), errors,
            Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024),
        )


def capped(command: Command, seconds: int, megabytes: int = 0) -> Command:
    """Limits CPU time, which load doesn't change, and the heap if given."""
    heap = [f"--data={megabytes << 20}"] if megabytes else []
    return ["prlimit", f"--cpu={seconds}", "--core=0", *heap, *command]
