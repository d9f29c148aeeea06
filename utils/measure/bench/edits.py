"""What a user waits for after editing one function."""

import json
import os
import re
import subprocess
from pathlib import Path
from statistics import mean
from typing import IO

from measure.bench.sources import Unit
from measure.process import Cost, ToolError, run
from measure.product import Product

# A `return` that is a statement of a function's outermost block.
RETURN = re.compile(rb"(?<=[;}])\s*\n(?:\t| {2,4})return\b")
STATEMENT = b" { volatile int edited = 0; (void)edited; }"
SAVES = 10


def samples(units: list[Unit]) -> list[Unit]:
    """The files at the quartiles of size, among those that can be edited."""
    fit = sorted((unit for unit in units
                  if RETURN.search((unit.root / unit.file).read_bytes())),
                 key=lambda unit: (unit.root / unit.file).stat().st_size)
    return [fit[len(fit) * quarter // 4] for quarter in (1, 2, 3) if fit]


def edit(unit: Unit) -> None:
    """Adds a statement to a function in the middle of the file."""
    text = (unit.root / unit.file).read_bytes()
    places = [match.start() for match in RETURN.finditer(text)]
    at = places[len(places) // 2]
    (unit.root / unit.file).write_bytes(text[:at] + STATEMENT + text[at:])


def _notify(server: IO[bytes], method: str, **document: object) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": f"textDocument/{method}",
                       "params": {"textDocument": document}}).encode()
    server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.flush()


def _await_warnings(server: IO[bytes]) -> None:
    """They are all that the server sends unasked."""
    header = server.readline()
    if not header:
        raise ToolError("the language server ended early")
    server.readline()
    server.read(int(header.split()[1]))


def _session(product: Product, unit: Unit, database: Path,
             saves: int) -> float:
    """The CPU time of a server that opens the file, and sees so many edits."""
    file = unit.root / unit.file
    with subprocess.Popen([*product.command("lsp"), "-p", database],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as server:
        assert server.stdin and server.stdout
        _notify(server.stdin, "didOpen", uri=file.as_uri(), languageId="c",
                version=1, text=file.read_text(errors="replace"))
        _await_warnings(server.stdout)
        for _ in range(saves):
            edit(unit)
            _notify(server.stdin, "didSave", uri=file.as_uri())
            _await_warnings(server.stdout)
        server.stdin.close()
        usage = os.wait4(server.pid, 0)[2]
    return float(usage.ru_utime + usage.ru_stime)


def save(product: Product, unit: Unit, database: Path) -> tuple[Cost, Cost]:
    """What an edit costs the language server from the save to the warnings,
    and what it costs Clang to parse the file.

    The time of a running process is only told in hundredths of a second, so
    this compares whole sessions. The first brings the store up to date.
    """
    _, idle, busy = (_session(product, unit, database, saves)
                     for saves in (0, 0, SAVES))
    parses = [run(unit.compile("-fsyntax-only"), unit.root).expect(0)
              for _ in range(SAVES)]
    return (Cost((busy - idle) / SAVES),
            Cost(mean(done.cost.seconds for done in parses)))
