"""Compile each check's two examples in checks.md with the given command.

The first must get that check's warning and no other, the second none.
"""

import re
import subprocess
import sys
from pathlib import Path


def warnings(check: str, source: str) -> list[str]:
    option = f"-fplugin-arg-refute-checks=+{check}"
    done = subprocess.run(
        [*sys.argv[2:], option, "-fsyntax-only", "-xc", "-"],
        input=source,
        stderr=subprocess.PIPE,
        text=True,
        check=True,
    )
    return re.findall(r"warning: .* \[(?:refute-)?(.*)\]$", done.stderr, re.M)


def main() -> None:
    for section in Path(sys.argv[1]).read_text().split("\n## ")[1:]:
        check = section.split()[0]
        examples = re.findall(r"```c\n(.*?)```", section, re.S)
        found = [warnings(check, example) for example in examples]
        print(check, "holds" if found == [[check], []] else f"gives {found}")


main()
