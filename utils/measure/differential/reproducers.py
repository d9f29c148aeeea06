"""Runs the reproducer of a warning, as a user would."""

import re
import shlex

from measure.process import capped, run
from measure.product import Finding, Place

SCRIPT = "to reproduce: "
# From the first report to the end of its stack trace. The traces after that
# tell where the object was made.
FIRST_REPORT = re.compile(r"(?:runtime error|: \w+Sanitizer:).*?\n\n",
                          re.DOTALL)


def script_of(finding: Finding) -> list[str]:
    """The command that a note gives; empty if none does."""
    return [word for note in finding.notes if note.startswith(SCRIPT)
            for word in shlex.split(note.removeprefix(SCRIPT))]


def shortcoming(script: list[str], place: Place) -> str | None:
    """None if a sanitizer stops the reproducer at the line of the warning, or
    in a call that is made there."""
    done = run(capped(script, 60))
    report = FIRST_REPORT.search(done.stderr)
    if not report:
        return f"no sanitizer stops it: {done.summary}"
    if not re.search(rf"{re.escape(place.file)}:{place.line}\b", report[0]):
        return "it stops elsewhere: " + " ".join(report[0].split())[:600]
    return None
