"""Run the examples of a page of the manual, in order, in the current folder.

A block fenced as `LANGUAGE file=NAME` is saved as NAME. In a `console` block
each `$ ` line is run, and must print the lines below it, where `...` stands
for any text. `$?` is the status of the command before.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", re.M | re.S)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.M)


def run(command: str, expected: str, last_status: int) -> int:
    done = subprocess.run(
        ["bash", "-c", f"(exit {last_status}); {command}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    parts = re.split(r"^\.\.\.\n|\.\.\.", expected, flags=re.M)
    if not re.fullmatch(".*".join(map(re.escape, parts)), done.stdout, re.S):
        sys.exit(f"$ {command}\n{done.stdout}--- expected:\n{expected}")
    return done.returncode


def main() -> None:
    status = commands = 0
    for language, name, text in BLOCK.findall(Path(sys.argv[1]).read_text()):
        if name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)
        elif language == "console":
            for command, expected in COMMAND.findall(text):
                status = run(command, expected, status)
                commands += 1
    if not commands:
        sys.exit("the page has no commands")


main()
