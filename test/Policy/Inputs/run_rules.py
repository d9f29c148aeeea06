"""Run each rule's two examples in levels.md.

usage: run_rules.py PAGE FOLDER REFUTE CLANG...

The first example must get no warning, and `why` must name the rule for one of
its lines. The second must get a warning.
"""

import re
import subprocess
import sys
from pathlib import Path


def scan(language: str, source: str, explain: bool) -> str:
    folder, refute, clang = Path(sys.argv[2]), sys.argv[3], sys.argv[4:]
    name = f"example.{language}"
    (folder / name).write_text(source)
    given = re.match(r"// With: (.*)", source)
    words = given[1].split() if given else []
    options = [word for word in words if not word.startswith("-")]
    if explain:
        options += [f"why={name}:{n + 1}" for n in range(source.count("\n"))]
    if language == "ek9":
        command = [refute, *(f"--{option}" for option in options)]
    else:
        command = [*clang, "-fsyntax-only"]
        command += [word for word in words if word.startswith("-")]
        command += [f"-fplugin-arg-refute-{option}" for option in options]
    done = subprocess.run(
        [*command, name], cwd=folder, capture_output=True, text=True
    )
    return done.stdout + done.stderr


def warns(output: str) -> bool:
    return bool(re.search(r"warning: .*\[refute-", output))


def main() -> None:
    for section in Path(sys.argv[1]).read_text().split("\n### ")[1:]:
        rule = section.split()[0]
        silent, reported = re.findall(r"```(\w+)\n(.*?)```", section, re.S)
        quiet = scan(silent[0], silent[1], explain=False)
        reasons = scan(silent[0], silent[1], explain=True)
        loud = scan(reported[0], reported[1], explain=False)
        if not warns(quiet) and f"rule '{rule}'" in reasons and warns(loud):
            print(rule, "holds")
        else:
            print(rule, "is broken:", quiet, reasons, loud, sep="\n")


main()
